from bot.channel.settings import Settings
from bot.chat.parser import ParsedCommand
from bot.cli.terminal.screen import wrapped
from bot.runtime.environment import Environment
from bot.runtime.practice import YOU, Practice
from bot.runtime.runtime import Runtime
from tests.support.chat import seeds
from tests.support.twitch import until


async def test_the_players_clock_runs_only_while_they_are_there(tmp_path):
    said = []
    async with Runtime(Environment(tmp_path, new_seed=seeds(1)), Settings()) as runtime:
        practice = await Practice.added_to(runtime, lambda text, _: said.append(text))
        channel, core = practice.channel, practice.channel._core

        async def is_held():
            await until(lambda: core.trouble, "the game to wait")
            return not core.clock.running

        await practice.begin()
        while core.context.match.turn != YOU.id:
            assert not await channel.request(ParsedCommand("next"))
        await until(lambda: any("@Player" in line for line in said), "the player's prompt")
        assert await is_held()
        with practice.attended():
            await until(lambda: core.clock.running, "the clock to run")
        assert await is_held()


async def test_practice_seats_a_table_for_a_game_and_a_crowd_for_a_party(tmp_path):
    async with Runtime(Environment(tmp_path), Settings()) as runtime:
        practice = await Practice.added_to(runtime, lambda *_: None)
        for game, players, volley in (("party", 12, 1), ("russian", 4, 0)):
            assert not await practice.begin(ParsedCommand("open", game), afresh=True)
            match = practice.channel.view.match
            assert (match.left, match.volley) == (players, volley)


async def test_practice_keeps_its_channel_unless_another_window_has_it(tmp_path):
    async def practise(runtime):
        practice = await Practice.added_to(runtime, lambda *_: None)
        await practice.begin()
        return practice.channel.name

    async with Runtime(Environment(tmp_path), Settings()) as first:
        names = [await practise(first)]
        async with Runtime(Environment(tmp_path), Settings()) as second:
            names.append(await practise(second))
    async with Runtime(Environment(tmp_path), Settings()) as later:
        names.append(await practise(later))
    assert names == ["practice", "practice1", "practice"]


def test_the_terminal_wraps_at_words_by_their_width_and_never_splits_an_address():
    address = "http://127.0.0.1:8766/overlay"
    assert wrapped(f"💥💥 out now see {address}", 11).split("\n") == [
        "💥💥 out",
        "  now see",
        f"  {address}",
    ]
