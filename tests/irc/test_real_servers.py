import asyncio
import math
from contextlib import AsyncExitStack, asynccontextmanager

import pytest
from msgspec.structs import replace

from bot.platforms.irc.setup.checkup import checkup
from bot.platforms.protocol import (
    Connected,
    Disconnected,
    Done,
    HearingChanged,
    Moderated,
    Quit,
    Refused,
    Renamed,
    Retry,
    Said,
    Unusable,
)
from tests.support.irc import chatter, inspircd, ngircd, until
from tests.support.irc_bot import EAGER, running, settings, settle


@pytest.fixture
def port():
    with ngircd() as port:
        yield port


@pytest.fixture(params=[ngircd, inspircd])
def any_port(request):
    with request.param() as port:
        yield port


@asynccontextmanager
async def channel(port, **keys):
    """An operator, a player and the bot, in #games."""
    async with AsyncExitStack() as stack:
        arrivals = (stack.enter_async_context(chatter(port, nick)) for nick in ("op", "al"))
        op, al = await asyncio.gather(*arrivals)
        await op.join("#games")
        await al.join("#games")
        yield op, al, await stack.enter_async_context(running(port, **keys))


async def test_a_player_is_heard_answered_timed_out_and_let_back_in(any_port):
    async with channel(any_port) as (op, al, bot):
        _, person = await settle(al, bot)
        _, host = await settle(op, bot)
        assert (person.mod, host.mod, bot.room.target(host)) == (False, True, None)

        al.send("NICK alf")
        assert (await bot.next(Renamed)).person.id == person.id
        assert await bot.room.tell(person, "red 5") == Done()
        assert (await al.hear("NOTICE", "red 5")).params == ["alf", "red 5"]

        long = "é" * 600
        assert not bot.room.fits(long)
        assert await bot.room.say(f"{long}\r\nQUIT") == Done()
        await op.hear("PRIVMSG", "QUIT")
        assert "".join(op.texts("PRIVMSG")).count("é") == 600

        mask = bot.room.target(person)
        assert isinstance(await bot.room.time_out(mask, 30, "out"), Refused)
        await settle(op, bot, "MODE #games +o sixshot")
        assert await bot.room.time_out(mask, 30, "out") == Done()
        al.send("NICK dodger")
        al.say("#games", "let me in")
        await al.hear("404")
        assert await bot.room.lift(mask) == Done()
        heard, back = await settle(al, bot)
        assert (back.id, {type(it) for it in heard} - {Renamed}) == (person.id, set())

        await settle(op, bot, "MODE #games +m-o sixshot")
        assert isinstance(await bot.room.say("hello"), Retry)


async def test_a_ban_is_lifted_after_a_restart_once_the_bot_has_ops_again(port):
    async with chatter(port, "op", "#games") as op, chatter(port, "al", "#games") as al:
        async with running(port) as bot:
            _, person = await settle(al, bot)
            await settle(op, bot, "MODE #games +ob sixshot other!*@*")
            mask = bot.room.target(person)
            await bot.room.time_out(mask, 30, "out")
        await op.hear("QUIT")
        async with running(port, seated=[person]) as bot:
            assert bot.room.target(person) is None
            assert isinstance(await bot.room.lift(mask), Retry)
            await settle(op, bot, "MODE #games +o sixshot")
            assert await bot.room.lift(mask) == Done()
            assert await bot.room.lift(mask) == Done()
            assert await bot.room.tell(person, "red 5") == Done()
            op.send("MODE #games +b")
            await op.hear("368")
            assert [line.params[2] for line in op.lines if line.command == "367"] == ["other!*@*"]


async def test_a_mods_ban_is_reported_and_left_alone(port):
    async with channel(port) as (op, al, bot):
        _, person = await settle(al, bot)
        mask = bot.room.target(person)
        heard, _ = await settle(op, bot, f"MODE #games +ob sixshot {mask}")
        assert heard[:2] == [Moderated(person.id, math.inf), HearingChanged()]
        assert isinstance(await bot.room.time_out(mask, 30, "out"), Refused)
        assert await bot.room.lift(mask) == Done()
        assert bot.room.target(person) is None
        heard, _ = await settle(op, bot, "MODE #games +b AL!*@*", f"MODE #games -b {mask}")
        assert set(heard) == {HearingChanged()}
        heard, _ = await settle(op, bot, "MODE #games -b al!*@*")
        assert heard == [Moderated(person.id, 0), HearingChanged()]


async def test_a_kicked_player_has_quit_and_can_still_be_timed_out(port):
    async with channel(port) as (op, al, bot):
        _, person = await settle(al, bot)
        assert (await settle(op, bot, "KICK #games al"))[0] == [Quit(person.id)]
        assert bot.room.target(person) == "*!~al@127.0.0.1"


@pytest.mark.parametrize(("gag", "cure"), [("+m", "+v sixshot"), ("+b six*!*@*", "-b six*!*@*")])
async def test_being_unable_to_speak_counts_as_disconnected(port, gag, cure):
    async with channel(port) as (op, _, bot):
        heard, _ = await settle(op, bot, f"MODE #games {gag}")
        assert [type(it) for it in heard] == [Disconnected, HearingChanged]
        assert (await settle(op, bot, f"MODE #games {cure}"))[0] == [Connected(), HearingChanged()]


async def test_a_kicked_bot_rejoins_as_soon_as_it_is_let_in(port, caplog):
    async with channel(port) as (op, _, bot):
        op.send("MODE #games +i")
        op.send("KICK #games sixshot")
        assert await bot.next(Disconnected) == Disconnected("op kicked the bot")
        await until(lambda: "cannot join" in caplog.text)
        op.send("MODE #games -i")
        assert await bot.next(Connected)


async def test_a_taken_nick_is_worked_around_and_then_reclaimed(port):
    async with chatter(port, "sixshot", "#games") as squatter, running(port) as bot:
        await bot.room.say("hello")
        assert (await squatter.hear("PRIVMSG")).hostmask.nickname == "sixshot_"
        squatter.send("NICK sorry")
        assert (await squatter.hear("NICK", "sixshot")).hostmask.nickname == "sixshot_"


@pytest.mark.parametrize("server", [ngircd, inspircd])
async def test_a_wrong_server_password_is_final_and_the_right_one_works(server):
    with server(password="sesame") as port:
        async with running(port, server_password="sesame"):
            with pytest.raises(Unusable, match="server_password"):
                async with running(port, nick="other", server_password="barley"):
                    pass


async def test_tls_to_a_plain_port_is_named_as_the_cause(any_port):
    timing = replace(EAGER, handshake=0.05)
    with pytest.raises(Unusable, match="does not speak TLS"):
        async with running(any_port, tls=True, timing=timing):
            pass


async def test_five_hundred_channels_are_joined_on_one_connection(any_port):
    channels = [f"#table-{number}" for number in range(500)]
    async with running(any_port, channels=channels, ready=False) as bot:
        await until(lambda: all(room.channel.bans.is_read for room in bot.irc.rooms))
        assert bot.heard == [Connected()] * 500
        assert set(await asyncio.gather(*(room.probe() for room in bot.irc.rooms))) == {Done()}


async def test_the_doctor_reports_on_each_channel(port):
    names = ["#empty", "#plain", "#locked", "#keyed", "#quiet"]
    async with chatter(port, "op", *names[1:]) as op:
        for mode in ("#locked +k one", "#keyed +k two", "#quiet +m"):
            op.send(f"MODE {mode}")
        await op.sync()
        findings = await checkup(settings(port, channels=names, channel_keys={"keyed": "two"}))
    assert [[it.level for it in findings if name in it.what] for name in names] == [
        ["ok"],
        ["warning"],
        ["failed"],
        ["warning"],
        ["failed"],
    ]
    assert all(it.remedy for it in findings if it.level != "ok")


async def test_the_doctor_finds_the_bot_mute_under_registered_only_speech(port):
    async with chatter(port, "op", "#games") as op:
        op.send("MODE #games +M")
        await op.sync()
        for test_line in ("", "Testing"):
            *_, finding = await checkup(settings(port), test_line=test_line)
            assert (finding.level, "nickserv_password" in finding.remedy) == ("failed", True)


async def test_a_nick_is_found_under_the_id_that_it_plays_by_and_voice_is_seen(any_port):
    async with channel(any_port) as (op, al, bot):
        found = await bot.room.find("AL")
        assert await bot.room.find("absent") is None
        assert (await settle(al, bot))[1] == found
        await settle(op, bot, "MODE #games +v al")
        al.say("#games", "!join")
        assert (await bot.next(Said)).groups == ("voiced",)
