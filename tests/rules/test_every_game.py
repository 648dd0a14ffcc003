"""What all three games share: turns, leaving, the clock, pausing and stopping."""

import msgspec
import pytest

from bot.engine import commands as cmd
from bot.engine import events as ev
from bot.engine.events import Eliminated, Picked, Rolled, Won
from bot.engine.people import Person
from bot.games import ban, russian, uno
from bot.games.ban.model import Roll
from bot.games.russian.model import FinalsStarted, Pass, Pull
from bot.games.uno.model import Skip
from tests.support.rules import ANN, BOB, CAT, CLOCK, MOD
from tests.support.rules_games import ban_table, russian_table, uno_table

MOVES = {"russian": Pull(), "ban": Roll(), "uno": Skip()}


@pytest.fixture(params=MOVES)
def game(request):
    """Four players, with Ann up."""
    if request.param == "uno":
        return uno_table("red 5", "blue 1", "blue 2", "blue 3", "blue 4")
    return russian_table(4) if request.param == "russian" else ban_table(4)


@pytest.fixture
def move(game):
    return MOVES[game.match.game.name]


def test_a_move_out_of_turn_changes_nothing(game, move):
    game.refuses(BOB, move, "not_your_turn", other=ANN)


def test_spectators_and_the_clock_cannot_play(game, move):
    for command in (
        move,
        cmd.Leave(),
        cmd.Wake(),
        cmd.OpenHand(),
    ):
        game.refuses("viewer", command, "spectator")
        game.refuses(CLOCK, command, "spectator")


def test_a_move_from_another_game_is_refused(game, move):
    for other in MOVES.values():
        if other != move:
            game.refuses(ANN, other, "other_game")


def test_only_mods_host(game):
    hosting = cmd.Start(), cmd.Pause(), cmd.Resume(), cmd.Stop(), cmd.Next(), cmd.Rewind(7)
    for command in (*hosting, cmd.Kick(BOB), cmd.Silence(BOB), cmd.Open(ban.Rules())):
        game.refuses(ANN, command, "mods_only")


def test_a_game_is_opened_and_started_once(game):
    game.refuses(MOD, cmd.Open(ban.Rules()), "game_on")
    game.refuses(MOD, cmd.Start(), "already_started")


def test_a_leaver_is_out_with_no_shot_for_good_and_the_turn_stays(game, move):
    game.when(BOB, cmd.Leave()).then(Eliminated(BOB, "left"))
    game.shows(turn=ANN, out={BOB: "left"})
    game.refuses(BOB, cmd.Join(), "next_game")
    game.refuses(BOB, move, "spectator")
    game.refuses(MOD, cmd.Kick(BOB), "not_playing", other=BOB)


@pytest.mark.parametrize("why", ["kicked", "banned"])
def test_the_turn_moves_on_from_a_player_who_is_removed(game, why):
    pick = [1] if game.view["game"] == "russian" else []
    game.given(MOD, cmd.Kick(ANN, why), *pick)
    game.shows(turn=BOB, out={ANN: why})


def test_finals_begin_and_the_last_one_standing_wins_when_the_others_leave():
    game = russian_table()
    game.when(CAT, cmd.Leave(), 2).then(
        Eliminated(CAT, "left"), FinalsStarted((ANN, BOB)), Picked(BOB)
    )
    game.when(ANN, cmd.Leave()).then(Eliminated(ANN, "left"), Won(BOB))


def test_a_pause_holds_moves_and_the_clock_until_it_is_lifted(game, move):
    game.refuses(MOD, cmd.Resume(), "not_paused")
    game.when(CLOCK, cmd.Pause("stale")).then(ev.Paused("stale"))
    game.shows(phase="playing", paused=True, turn=ANN)
    game.refuses(ANN, move, "paused")
    game.refuses(CLOCK, cmd.Next(), "paused")
    game.refuses(MOD, cmd.Pause(), "already_paused")
    game.when(MOD, cmd.Resume()).then(ev.Resumed())
    game.shows(paused=False)
    assert game.match.paused is None


def test_a_stopped_game_is_over_with_no_winner(game, move):
    game.shows(stopped=False, standings=[])
    game.given(MOD, cmd.Pause())
    game.when(MOD, cmd.Stop()).then(ev.Stopped())
    game.shows(phase="over", winner=None, turn=None, moves=[], stopped=True, paused=False)
    for who, command in ((ANN, move), (MOD, cmd.Stop()), (CLOCK, cmd.Next()), ("new", cmd.Join())):
        game.refuses(who, command, "no_game")


def ann_misses(game):
    """And Bob survives, so that she is up again."""
    game.when(CLOCK, cmd.Next(), 2).then(ev.Missed(ANN), Rolled(ANN, 3, 2, "lap"))
    game.given(BOB, Roll(), 2)


def test_two_missed_clocks_in_a_row_mean_autopilot_until_a_move():
    game = ban_table(2)
    ann_misses(game)
    game.shows(autopilot=[])
    ann_misses(game)
    game.shows(autopilot=[ANN])
    game.when(ANN, Roll(), 2).then(ev.Returned(ANN), Rolled(ANN, 3, 2, "lap"))
    game.shows(autopilot=[])


def test_a_move_between_two_misses_starts_the_count_again():
    game = ban_table(2)
    ann_misses(game)
    game.given(ANN, Roll(), 2)
    game.given(BOB, Roll(), 2)
    ann_misses(game)
    game.shows(autopilot=[])


def test_a_mods_next_is_not_a_miss():
    game = ban_table(2)
    for _ in range(4):
        game.given(MOD, cmd.Next(), 2)
    game.shows(autopilot=[])


def test_a_silenced_player_is_on_autopilot_until_a_sign_of_life_even_out_of_turn(game):
    game.refuses(BOB, cmd.Wake(), "unchanged")
    game.refuses(CLOCK, cmd.Silence("viewer"), "not_playing", other="viewer")
    game.when(CLOCK, cmd.Silence(BOB)).then(ev.Silenced(BOB))
    game.shows(autopilot=[BOB])
    game.when(BOB, cmd.Wake()).then(ev.Returned(BOB))
    game.shows(autopilot=[])
    assert game.match.silenced == {BOB}


def test_a_renamed_player_keeps_their_seat_and_answers_to_both_names():
    game, renamed = russian_table(), Person(ANN, "annie", "Ａｎｎａ")
    game.when(renamed, cmd.Rename()).then(ev.NameChanged(renamed))
    game.given(renamed, Pass(), 1)
    assert game.match.people[ANN] == renamed
    assert [game.match.named[name] for name in ("ann", "annie", "anna")] == [{ANN}] * 3


def test_house_rules_default_to_the_plain_game():
    shared = {"signup": 60, "turn": 30, "seats": 12, "timeout": 0, "prize": ""}
    shared |= {"misses": 2, "entry": "all"}
    off = dict.fromkeys(["pull_on_one", "finals_reload", "thieves", "quick_draw"], False)
    assert [msgspec.structs.asdict(each.Rules()) for each in (russian, ban, uno)] == [
        {**shared, "live": 12, "chambers": 6, **off, "loose_trigger": False}
        | {"crowd": "auto", "volley": 20, "fresh_passes": False},
        {**shared, "live": 12, "forced_fire": False, "referee": "strict", "doomed": ()}
        | {"roll_order": False},
        {**shared, "seats": 8, "hand": 7, "hands": "private", "penalty_skips": False}
        | {"few_specials": False, "silent_catch": False, "must_draw": False},
    ]


@pytest.mark.parametrize(
    ("rules", "name", "least", "most"),
    [
        (russian.Rules, "signup", 1, 3600),
        (russian.Rules, "turn", 1, 3600),
        (russian.Rules, "timeout", 0, 3600),
        (russian.Rules, "chambers", 2, 100),
        (ban.Rules, "seats", 2, 1000),
        (ban.Rules, "live", 2, 1000),
        (uno.Rules, "seats", 2, 30),
        (uno.Rules, "hand", 1, 10),
    ],
)
def test_house_rules_keep_to_their_ranges(rules, name, least, most):
    for value in (least, most):
        assert getattr(msgspec.convert({name: value}, rules), name) == value
    for value in (least - 1, most + 1):
        with pytest.raises(msgspec.ValidationError, match=name):
            msgspec.convert({name: value}, rules)


@pytest.mark.parametrize(
    ("name", "longest", "too_long"),
    [
        ("prize", "x" * 100, "x" * 101),
        ("doomed", ("x",) * 12, ("x",) * 13),
        ("doomed", ("x" * 32,), ("x" * 33,)),
    ],
    ids=["prize", "names", "name"],
)
def test_house_rules_in_words_keep_to_their_lengths(name, longest, too_long):
    assert getattr(msgspec.convert({name: longest}, ban.Rules), name) == longest
    with pytest.raises(msgspec.ValidationError, match=name):
        msgspec.convert({name: too_long}, ban.Rules)
