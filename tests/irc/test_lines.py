import re
from unittest.mock import Mock

import pytest
from hypothesis import HealthCheck, given
from hypothesis import settings as effort
from hypothesis import strategies as st

from bot.platforms.irc.channel import IrcChannel
from bot.platforms.irc.connection import wire
from bot.platforms.irc.connection.session import Session
from bot.platforms.irc.network import IrcTiming, Network
from bot.platforms.protocol import Person, Refused, Said
from tests.support.irc import until
from tests.support.irc_bot import command, running, settings, staged
from tests.support.irc_script import scripted

COMMANDS = "PRIVMSG JOIN PART QUIT NICK KICK MODE ACCOUNT CHGHOST INVITE PING PONG NOTICE"
NUMERICS = "004 005 315 324 348 352 353 354 366 367 368 396 401 404 474 482 716 728 900 901"
SOURCES = ["", ":", ":!@", ":al!a@h", ":AL!b@h", ":bo!a@h", ":sixshot!s@h", "@account=al :bo!a@h"]
WORDS = (
    st.sampled_from(
        [
            "#games",
            "#games",
            "sixshot",
            "al",
            "bo",
            "@al",
            "*",
            "66",
            "+b",
            "-b",
            "+mov",
            "*!*@*",
            ":",
        ]
    )
    | st.sampled_from(
        [":!pull", ":a.b c.d", "PREFIX=(", "CASEMAPPING=ascii", "CHANMODES=,", "[", "0"]
    )
    | st.sampled_from(["+eqM", "-e", "q", "m:R:al", "$~a", "*!*@1/8", "EXTBAN=$,a", "BOT=B"])
)
PLAUSIBLE = st.builds(
    lambda source, verb, words: " ".join([source, verb, *words]).lstrip().encode(),
    st.sampled_from(SOURCES),
    st.sampled_from(f"{COMMANDS} {NUMERICS}".split()),
    st.lists(WORDS, max_size=6),
)


@effort(deadline=None, suppress_health_check=[HealthCheck.too_slow], max_examples=150)
@given(st.lists(PLAUSIBLE | st.binary(max_size=30), min_size=5, max_size=25))
async def test_no_garbage_from_the_server_breaks_the_session(lines):
    network = Network(settings(1), IrcTiming())
    network.listener = listener = Mock()
    session = Session(network, Mock(), [IrcChannel(network, "#games")])
    enter = [
        b":sixshot!s@h JOIN #games",
        b"PONG :joined",
        b":al!a@h JOIN #games",
        b":al!a@h PRIVMSG #games :!join",
    ]
    session.take(wire.LineBuffer().feed(b"\r\n".join([*enter, *lines, b""])))
    nick = network.me.nick
    session.take([f":{nick} JOIN #games", "PONG :joined", ":zed!z@h PRIVMSG #games :!last"])
    assert listener.hear.call_args.args[1].text == "!last"


@effort(deadline=None, suppress_health_check=[HealthCheck.too_slow])
@given(st.text(st.sampled_from("/.! \r\n\0aé猫🎲"), max_size=200), st.integers(16, 64))
def test_pieces_fit_lose_nothing_and_are_never_commands(text, limit):
    pieces = list(wire.pieces(text, limit))
    for piece in pieces:
        assert 0 < len(piece.encode()) <= limit
        assert piece[0] not in "/.! "
        assert not set(piece) & set("\r\n\0")
    blanks = str.maketrans("", "", " \r\n\0»")
    assert "".join(pieces).translate(blanks) == text.translate(blanks)


def test_a_stream_gives_the_same_lines_however_it_is_cut():
    stream = "one é\r\ntwo\n".encode() + b"x" * 20_000 + b"\r\nthree\r\n"
    for size in (1, 7, 9000, len(stream)):
        buffer = wire.LineBuffer()
        chunks = (stream[at : at + size] for at in range(0, len(stream), size))
        assert [line for chunk in chunks for line in buffer.feed(chunk)] == [
            "one é",
            "two",
            "three",
        ]


async def test_a_broken_character_spoils_only_itself():
    async with staged(caps="message-tags") as (server, bot):
        await server.play(b"", b"@msgid=m1;x=\xff :al!a@h PRIVMSG #GAMES :!steal \xc3\xa9 \xc3")
        said = await bot.next(Said)
        assert (said.text, said.id) == ("!steal é \ufffd", "m1")


async def test_chatter_history_and_private_messages_do_not_reach_the_table():
    async with staged() as (server, bot):
        await server.play(
            ":al!a@h PRIVMSG #games :hello",
            ":al!a@h PRIVMSG #games hello",
            "@batch=1 :al!a@h PRIVMSG #games :!pull",
            ":al!a@h PRIVMSG sixshot :!pull",
            ":al!a@h NOTICE #games :!pull",
        )
        assert bot.heard == []


@pytest.mark.parametrize("ignored", [set(), {"PING"}])
async def test_history_that_no_batch_marks_is_not_obeyed(ignored):
    async with scripted() as server:
        server.after_join = [":op!o@h PRIVMSG #games :!rr open", ":al!a@h PRIVMSG #games :!join"]
        server.ignores = ignored
        async with running(server.port, ready=False) as bot:
            await until(lambda: bot.heard)
            await server.play(":al!a@h PRIVMSG #games :!new")
            assert [said.text for said in bot.take(Said)] == ["!new"]


async def test_version_requests_are_answered_but_cannot_use_up_the_flood_limit():
    async with staged() as (server, bot):
        await server.play(*[":scan!s@h PRIVMSG sixshot :\x01VERSION\x01"] * 50)
        assert (await server.hear("NOTICE")).params[0] == "scan"
        assert re.fullmatch("\x01VERSION Sixshot.*\x01", server.texts("NOTICE")[0])
        assert (len(server.texts("NOTICE")), bot.heard) == (3, [])


async def test_parting_words_cannot_pass_for_chatter():
    async with staged(members=["al!a@h"]) as (server, bot):
        al = await command(server, bot, "al!a@h")
        await server.play(":al!a@h QUIT :bye PRIVMSG #games :all")
        assert isinstance(await bot.room.tell(al, "red 5"), Refused)


async def test_a_stranger_is_told_nothing():
    async with staged() as (_, bot):
        assert isinstance(await bot.room.tell(Person("x", "x", "x"), "red 5"), Refused)
