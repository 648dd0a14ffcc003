"""A party, as chat and outside tools see it."""

from math import inf

import msgspec
import pytest

from bot.chat.languages.built_in import BUILT_IN
from bot.chat.theme import load_theme
from bot.engine.rules import ghosts
from bot.games import GAMES
from bot.platforms.protocol import Moderated, Person, Said
from bot.projections.pages.timeline import timeline
from bot.projections.public.public_schema import type_of
from bot.projections.transcript import transcript
from bot.runtime import robots
from bot.storage.forgetting.forget import forget
from bot.storage.game.verify import verify
from bot.web.api.routes import latest_game
from tests.channel.test_volleys import PLAYERS, close_volley
from tests.channel.test_who_plays import slow_to_tell
from tests.storage.folders import everything_in
from tests.support.chat import TWITCH, Chat
from tests.support.events import events_after

RAID = [f"raider{n}" for n in range(30)]


def party(rules="", **options):
    """The first volley is open, and its prompt has been read."""
    chat = Chat(TWITCH, **options)
    chat.opening = chat.start(f"party {rules}", " ".join(PLAYERS))
    chat.wait(2)
    return chat


def raid(chat):
    """They pull in this volley. Returns what is said until the next can be chosen in."""
    chat.say(*(f"{name}: !pull {chat.match.volley}" for name in RAID))
    return chat.say("host: !rr next") + chat.wait(2)


def to_the_live_table(chat):
    while chat.match.volley:
        said = raid(chat)
    return said


@pytest.fixture
def chat():
    """In the second volley, with runs among the raiders."""
    chat = party()
    chat.outcome = raid(chat)
    return chat


def a_ghost(chat):
    return next(iter(chat.match.board.out))


def test_party_is_short_for_six_house_rules_and_takes_others():
    chat = Chat()
    said = chat.say("host: !rr open party seats=500")
    assert said.has("signups.open", game="russian.party.title")
    assert said.has("russian.party.pitch")
    rules = chat.match.rules
    assert (chat.match.game.name, rules.crowd, rules.fresh_passes) == ("russian", "party", True)
    assert (rules.seats, rules.live, rules.misses, rules.volley) == (500, 4, 1, 15)


@pytest.mark.parametrize("theme", BUILT_IN)
def test_the_prompt_is_one_message_that_tells_ghosts_and_newcomers_what_to_type(theme):
    chat = party(theme=load_theme(GAMES, theme))
    chat.say("p0: !pass")
    prompt = raid(chat).messages[-1].line("russian.party.prompt")
    assert prompt.has("russian.party.prompt", number=2)
    assert all(prompt.has(f"russian.volley.{verb}") for verb in ("pull", "double", "pass", "steal"))
    assert len(prompt) < 350


def test_an_outcome_names_the_new_ghosts_and_the_leaders(chat):
    assert chat.outcome.has("ghost.new")
    assert chat.outcome.has("ghost.leaders", run=1)
    assert not chat.outcome.has("backing.invite")


def test_the_reminder_names_nobody(chat):
    assert close_volley(chat)[0].has("volley.reminder", players="volley.undecided")


@pytest.mark.parametrize("text", ["!pull", "!pull 2", "pull 2", "!PULL #2 LUL"])
def test_the_same_words_do_for_a_player_a_ghost_and_a_newcomer(chat, text):
    typists = [chat.match.alive[0], a_ghost(chat), "newcomer"]
    assert chat.say(*(f"{name}: {text}" for name in typists)) == ""
    assert [*chat.match.board.choices] == typists


def test_a_bare_word_does_not_draw_a_bystander_in(chat):
    chat.say("bystander: double", f"{a_ghost(chat)}: double")
    assert [*chat.match.board.choices] == [a_ghost(chat)]


def test_a_late_join_is_welcomed_with_what_to_type(chat):
    said = chat.say("ann: !join", "bob: !join", "cy: !join") + chat.wait(4)
    assert said.values("ghost.welcome", "players") == [["ann"], ["bob", "cy"]]
    assert said.has("volley.choice", command="!double", number=2)


def test_choices_that_are_not_open_are_explained_with_the_reminder(chat):
    ghost, holder = a_ghost(chat), chat.match.state.passes[0]
    assert chat.say(f"{ghost}: !pass 2", "newcomer: !steal", f"{holder}: !double") == ""
    assert close_volley(chat)[0].values("volley.wrong_choice", "why") == [
        "refusal.russian.not_for_ghosts",
        "refusal.russian.no_second_pass",
    ]


@pytest.mark.parametrize("text", ["!rr", "!join"])
def test_a_player_is_told_their_pass_and_a_ghost_their_run_and_the_best(text):
    chat = party()
    chat.say("p0: !pass")
    raid(chat)
    holder, leader = chat.match.state.passes[0], next(iter(chat.match.board.runs))
    chat.say(f"{holder}: !pass 2", f"{leader}: !double 2")
    said = chat.say(*(f"{name}: {text}" for name in ("p0", holder, leader, a_ghost(chat))))
    said += chat.wait(4)
    assert said.has("ghost.alive", holding="russian.party.no_pass", people=["@p0"])
    assert said.has("ghost.alive_and_noted", holding="russian.party.with_a_pass", command="!pass")
    assert said.has("ghost.run_and_noted", people=[f"@{leader}"], run=1, command="!double")
    assert said.has("ghost.run", people=[f"@{a_ghost(chat)}"], run=0)
    assert said.has("ghost.runs", run=1)


def test_help_tells_a_newcomer_that_they_can_play(chat):
    assert chat.say("newcomer: !rr help").has("help.ghost")


@pytest.mark.parametrize(
    ("text", "counts"), [("!pull", False), ("!pull 2", False), ("!pull 3", True)]
)
def test_a_ghosts_choice_that_crosses_with_the_close_risks_no_run(chat, text, counts):
    close_volley(chat)
    chat.say(f"{next(iter(chat.match.board.runs))}: {text}")
    assert bool(chat.match.board.choices) == counts


@pytest.mark.parametrize("text", ["!join", "!pull"])
def test_entry_and_blocks_apply_to_a_latecomer(text):
    chat = Chat(TWITCH)
    chat.say("host: !rr block troll", "host: !rr open party entry=subs")
    chat.hear(*(Said(Person(name, name, name), "!join", groups=("subs",)) for name in PLAYERS))
    chat.say("host: !rr start")
    said = chat.hear(
        *(Said(Person(name, name, name), text, groups=("subs",)) for name in ("sub", "troll")),
        Said(Person("other", "other", "other"), text),
    )
    assert [*chat.match.latecomers] == ["sub"]
    assert (said + chat.wait(4)).has("turned_away.subs", people=["@other"])


@pytest.mark.parametrize(("seconds", "chosen"), [(1, ["fan"]), (20, [])])
def test_a_followers_choice_waits_for_the_check_but_not_into_the_next_volley(seconds, chosen):
    chat = Chat(TWITCH)
    slow_to_tell(chat, PLAYERS, seconds=0)
    chat.start("party entry=followers", " ".join(PLAYERS))
    slow_to_tell(chat, ["fan"], seconds)
    chat.say("fan: !double", "other: !double")
    chat.wait(seconds + 1)
    assert ([*chat.match.latecomers], [*chat.match.board.choices]) == (["fan"], chosen)


def test_a_ghost_who_is_banned_blocked_or_kicked_is_one_no_more(chat):
    banned, blocked, kicked, *others = chat.match.board.runs
    chat.hear(Moderated(banned, inf))
    chat.say(f"host: !rr block {blocked}")
    assert chat.say(f"host: !rr kick {kicked}").has("out.kicked", player=kicked)
    assert [*chat.match.board.runs] == others
    assert chat.say("host: !rewind").has("ghost.again", players=[kicked])


def test_the_platform_is_told_of_latecomers(chat):
    assert {*RAID} <= {person.id for person in chat.room.seated}


def test_the_return_is_told_in_chat_in_the_log_and_to_outside_tools(chat):
    said = to_the_live_table(chat)
    back, move = chat.match.board.returned, chat.match.board.last_change
    assert said.has("ghost.returned", player=back.player, run=back.run)
    assert f"@{back.player}" in said.values("crowd.live_table", "players")[0]
    assert chat.say("host: !rr log").has("brief.returned", player=back.player)
    why = chat.say(f"host: !rr why {back.player}")
    assert why.has("why.chose", move="volley.move.pull")
    assert why.has("why.run", before=back.run - 1, run=back.run)
    *_, out, returned, _moment = events_after(chat)
    assert (type_of(out), out.left) == ("out", 4)
    assert (type_of(returned), returned.player.id, returned.move) == ("returned", back.player, move)
    assert latest_game(chat.driver).state.returned == back.player
    assert chat.say("host: !rewind").has("ghost.again", players=[back.player])


def test_only_a_defeat_at_the_live_table_is_a_timeout_and_a_rewind_to_the_volleys_lifts_it():
    chat = party("timeout=60")
    while volley := chat.match.volley:
        chat.say(*(f"{ghost}: !pull {volley}" for ghost in chat.match.board.out), "host: !rr next")
    back, last_volley = chat.match.board.returned.player, chat.match.board.last_change
    assert chat.room.timeouts == []
    while chat.match.is_in(back):
        chat.say(f"host: !rr {'rewind' if chat.match.over else 'next'}")
        if chat.match.over:
            chat.say(f"host: !rewind {chat.match.board.moves(since=last_volley + 1)[0]}")
    assert chat.room.timeouts[-1] == ("time_out", back, 60)
    chat.say(f"host: !rewind {last_volley}")
    chat.wait(5)
    assert [each[0] for each in chat.room.timeouts if each[1] == back][-1] == "lift"


def test_pages_and_the_api_show_ghosts_but_never_a_hidden_name(chat):
    state = latest_game(chat.driver).state
    assert [*state.ghosts] == ghosts.everyone(chat.match)
    assert not {*state.ghosts} & {*state.alive, *state.passes}
    to_the_live_table(chat)
    back = chat.match.board.returned.player
    *_, before, _, last = timeline(chat.match, chat.driver.view.audience)
    assert before.frame.ghosts.leaders[0].run >= 1
    assert last.moment.returned == last.frame.returned
    assert (last.frame.returned.name, last.frame.ghosts) == (back, None)
    chat.hear(Moderated(back, 5))
    shown = latest_game(chat.driver), timeline(chat.match, chat.driver.view.audience)
    assert f'"{back}"' not in msgspec.json.encode(shown).decode()


def test_a_party_verifies_after_a_rewind_a_restart_and_the_forgetting_of_a_ghost(tmp_path):
    chat = party(data=tmp_path)
    chat.say("zelda: !join", "zelda: !double")
    raid(chat)
    chat.say("host: !rewind", "host: !rr undo", f"{RAID[0]}: !leave", "zelda: !pull 2")
    chat.restart()
    to_the_live_table(chat)
    chat.finish()
    assert any("zelda" in str(row) for row in transcript(chat.match, chat.driver.view.audience))
    (log,) = tmp_path.rglob("*.jsonl")
    chat.close()
    assert verify(log).fault is None
    forget(tmp_path, "zelda")
    assert "zelda" not in everything_in(tmp_path)
    assert verify(log).fault is None


def test_robots_make_a_crowd_and_play_it_to_the_end_as_ghosts_too():
    chat = Chat()
    playing = chat.virtual.loop.create_task(robots.play_along(chat.driver))
    chat.say("host: !rr open party", "host: !rr start")
    chat.wait(600)
    playing.cancel()
    match = chat.match
    assert (len(match.board.seated), match.over, match.misses) == (len(robots.ROBOTS), True, {})
    assert match.board.volleys_survived
    assert match.board.keen_ghosts
