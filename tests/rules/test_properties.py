"""What holds after every command, for every mix of house rules, whatever people type."""

from collections import Counter
from itertools import product

import msgspec
import pytest

from bot.engine import commands as cmd
from bot.engine.dice import commitment
from bot.engine.events import Committed, Eliminated, Lasting, Restored, Revealed, Rewound, Won
from bot.engine.match import Match
from bot.engine.refusals import Refusal
from bot.engine.state.board import Board
from bot.engine.view import view
from bot.games import ban, russian, uno
from bot.games.russian.model import Aim, Pass, Pull, Steal
from bot.games.uno.cards import deck
from bot.games.uno.model import Draw, DrawBegun, Play, Refilled, Skip
from eventstore import standing
from tests.support.rules import CLOCK, MOD, Table, everything
from tests.support.rules_play import Session

SWITCH = False, True
COMMANDS = 60


def mixes(rules, **choices):
    return [rules(**dict(zip(choices, mix, strict=True))) for mix in product(*choices.values())]


RUSSIAN = mixes(
    russian.Rules,
    chambers=(2, 6),
    live=(3, 12),
    pull_on_one=SWITCH,
    finals_reload=SWITCH,
    thieves=SWITCH,
    quick_draw=SWITCH,
    loose_trigger=SWITCH,
)
BAN = mixes(
    ban.Rules,
    seats=(4, 12),
    live=(3, 12),
    forced_fire=SWITCH,
    roll_order=SWITCH,
    referee=("strict", "table"),
    doomed=((), ("p0", "P1")),
)
UNO = mixes(
    uno.Rules,
    seats=(30,),
    hand=(1, 2, 7, 10),
    hands=("private", "open"),
    penalty_skips=SWITCH,
    few_specials=SWITCH,
    silent_catch=SWITCH,
    must_draw=SWITCH,
)


class Checked(Session):
    """Keeps a twin that knows the game only from its encoded records."""

    twin = None

    def execute(self, who, command, message=""):
        before, draws = everything(self.match), self.match.draws
        try:
            record = super().execute(who, command, message)
        except Refusal:
            assert everything(self.match) == before
            return None
        assert record.draws >= draws
        self.twin = self.twin or Match(self.match.game, self.match.rules)
        line = msgspec.json.encode(record)
        self.twin.replay([msgspec.json.decode(line, type=self.match.game.record)])
        assert everything(self.twin) == everything(self.match)
        if self.match.state:
            check_the_table(self.match)
            check_the_leavers(record, before)
        if record.rewinds:
            check_the_rewind(self.match)
        return record

    def finish(self):
        if self.match.board.stopped:
            self.execute(MOD, cmd.Rewind(self.match.board.moves()[-1]))
        self.execute(MOD, cmd.Resume())
        for _ in range(2000):
            if self.match.over:
                return
            assert self.execute(CLOCK, cmd.Next())
        pytest.fail("the game does not end")


def check_the_table(match):
    assert sorted([*match.alive, *match.board.out]) == sorted(match.board.seated)
    shown = view(match, match.private_hands)
    if match.phase == "playing" and not match.crowded:
        assert len(match.alive) > 1
        assert shown["awaited"]
        assert set(shown["awaited"]) <= set(match.alive)
        assert shown["moves"]
    if match.game.name == "uno":
        state = match.state
        held = [card for hand in state.hands.values() for card in hand]
        cards = sorted([*state.pile, *state.discards, state.top, *held])
        hand, few = match.rules.hand, match.rules.few_specials
        assert tuple(cards) == deck(len(state.seats), hand, few_specials=few)
        assert list(state.pile) == sorted(state.pile)


def check_the_leavers(record, before):
    """A rewind brings back nobody who left after its target."""
    if isinstance(record.command, cmd.Rewind):
        later = [event for n, event in before["events"] if n > record.command.to]
        left = [event for event in later if isinstance(event, Eliminated) and event.departed]
        assert set(left) <= set(record.events)


def check_the_rewind(match):
    """It leaves just what the plain fold of the events that stand would."""
    events = []
    for record in match.records:
        for event in record.events:
            if isinstance(event, Restored):
                events = [(n, earlier) for n, earlier in events if n < event.rewind]
            events.append((record.n, event))
    plain = Board(match.game, match.rules, match.revision)
    for n, event in standing((n, event) for n, event in events if not isinstance(event, Lasting)):
        plain.apply(n, [event])
    board = match.board
    assert (board.events, board.moves()) == (plain.events, plain.moves())
    assert vars(board) | {"_last": None} == vars(plain) | {"_last": None}


def check_the_ending(match):
    wins = [event for _, event in match.board.events if isinstance(event, Won)]
    assert wins == [Won(match.board.winner)]
    doomed = getattr(match.state, "doomed", ())
    if match.board.winner is None:
        assert match.finishing_order()[0] in doomed
    else:
        assert match.finishing_order()[0] == match.board.winner not in doomed


def check_the_secrets(match):
    """Each is committed to, then revealed, and never used again."""
    events = [event for record in match.records for event in record.events]
    seals = [event for event in events if isinstance(event, Committed | Revealed)]
    promised = [event.commitment for event in seals[::2]]
    assert promised == [commitment(bytes.fromhex(event.secret)) for event in seals[1::2]]
    assert len(set(promised)) == len(promised)


def play_wildly(rules, players, seed):
    session = Checked(rules, players, seed)
    for _ in range(COMMANDS):
        session.execute(*session.wild_command())
    session.finish()
    check_the_ending(session.match)
    check_the_secrets(session.match)
    return Counter(type(event) for record in session.match.records for event in record.events)


@pytest.mark.parametrize("mix", [RUSSIAN, BAN * 2, UNO], ids=["russian", "ban", "uno"])
def test_wild_games_end_with_one_winner_and_always_equal_their_replay(mix):
    seen = Counter()
    for seed, rules in enumerate(mix):
        seen += play_wildly(rules, players=2 + seed % 5, seed=seed)
    assert seen[Rewound] > len(mix)
    assert seen[Restored]


def test_every_uno_card_is_in_one_place_at_tables_of_two_to_thirty():
    for players in range(2, 31):
        session = Checked(UNO[players * 7 % len(UNO)], players, seed=players)
        for _ in range(COMMANDS):
            session.execute(*session.wild_command())


@pytest.mark.parametrize("players", [10, 20, 30])
def test_every_uno_card_is_in_one_place_when_the_pile_runs_out(players):
    """The dealing leaves only a few cards, and these dice never fire."""
    game = Table(uno.Rules(seats=30, hand=10), *map(str, range(players)))
    game.start(*[1] * (players * 10 + 2))
    match, seen = game.match, Counter()
    for turn in range(150):
        state = match.state
        move = match.game.default_move(state, match.turn) if turn % 3 == 0 else Draw()
        pulls = state.owed or 1
        cards = min(pulls, len(state.pile) + len(state.discards))
        dice = {Draw: pulls + cards, Skip: 1, Play: 0}[type(move)]
        game.given(match.turn, move, *[1] * dice)
        check_the_table(match)
        seen.update(type(event) for event in match.records[-1].events)
        seen["no card"] += DrawBegun in map(type, match.records[-1].events) and cards < pulls
    assert seen[Refilled]
    assert seen["no card"]


def test_the_russian_moves_on_offer_are_exactly_those_that_are_accepted():
    for seed, rules in enumerate(rules for rules in RUSSIAN if rules.live == 12):
        session = Session(rules, 4, seed)
        while turn := session.match.turn:
            other = next(player for player in session.match.alive if player != turn)
            moves = {"pull": Pull(), "pass": Pass(), "steal": Steal(), "aim": Aim(other)}
            name = session.random.choice(list(moves))
            if name in view(session.match, ())["moves"]:
                session.execute(turn, moves[name])
            else:
                with pytest.raises(Refusal):
                    session.execute(turn, moves[name])
