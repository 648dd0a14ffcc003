"""Whatever Twitch's IRC server sends, the reader stays up and the game stays sound."""

import asyncio
import logging

from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from bot.platforms.irc.connection import wire
from bot.platforms.irc.connection.pings import Pings
from bot.platforms.twitch.anonymous.reader import Reader
from bot.platforms.twitch.anonymous.room import AnonymousRoom
from bot.platforms.twitch.settings import TwitchSettings
from bot.storage.channel.channel_log import read_state
from bot.storage.game.reading import load
from tests.support.chat import Chat

TAGS = (
    *("user-id", "room-id", "source-room-id", "id", "badges", "display-name", "msg-id"),
    *("target-user-id", "ban-duration", "slow", "followers-only", "emote-only", "subs-only"),
    *("reply-parent-display-name", "reply-parent-user-login"),
)
LONG = "9" * 400
ODD = (
    "",
    "0",
    "-1",
    "1",
    "ann",
    "5000",
    LONG,
    "1e9",
    "٣",
    "\\s\\:\\",
    "moderator/1,,/",
    "{x}",
)
TEXTS = ("!join", "!pull", "!leave", "!rr", "@ann !back", "\x01ACTION !join", "!rr block ann", "")

odd = st.sampled_from(ODD) | st.text(st.characters(exclude_characters="\r\n; "), max_size=8)
tags = st.dictionaries(st.sampled_from(TAGS), odd, max_size=5).map(lambda d: {"user-id": "7"} | d)
lines = st.builds(
    "@{} :{} {} #streamer{}".format,
    tags.map(lambda tags: ";".join(f"{key}={value}" for key, value in tags.items())),
    st.sampled_from(("ann!a@a", "tmi.twitch.tv", "justinfan1!j@j", "!", "x" * 300)),
    st.sampled_from(("PRIVMSG", "PRIVMSG", "CLEARCHAT", "ROOMSTATE", "NOTICE", "PART", "WHAT")),
    (st.sampled_from(TEXTS) | odd).map(" :{}".format) | st.just(""),
).map(lambda line: line.encode("utf-8", "surrogatepass"))


class Listener:
    def __init__(self, chat):
        self._chat = chat

    def wants(self, text):
        return "!" in text

    def hear(self, _room, event):
        self._chat.driver.submit(event)


async def read(chat, raws):
    twitch = TwitchSettings(channels=["streamer"], login=False)
    room = AnonymousRoom("streamer", twitch, Pings())
    room.listener, room.id = Listener(chat), "5000"
    reader = Reader(twitch, [room])
    for line in filter(None, map(wire.parse, raws)):
        reader.read(line)
        await asyncio.sleep(0)


SHARED = [HealthCheck.function_scoped_fixture]
ANN_ASKS = b"@user-id=7 :a!a@a PRIVMSG #streamer :!rr"


@settings(max_examples=100, deadline=None, derandomize=True, suppress_health_check=SHARED)
@given(st.lists(lines | st.binary(max_size=40), max_size=8), st.booleans())
@example([f"@target-user-id=ann;ban-duration={LONG} :t CLEARCHAT #streamer".encode()], True)
@example([f"@room-id=5000;slow={LONG} :t ROOMSTATE #streamer".encode(), ANN_ASKS], True)
def test_no_line_stops_the_reader_or_the_game(caplog, raws, started):
    chat = Chat()
    chat.start() if started else chat.say("host: !rr open")
    caplog.clear()
    chat.virtual.loop.run_until_complete(read(chat, raws))
    chat.wait(1)
    assert [each.getMessage() for each in caplog.records if each.levelno >= logging.ERROR] == []
    assert load(chat.folder.game(1), chat.disk).records == chat.match.records
    assert read_state(chat.folder).bans == chat.core.context.state.bans
    chat.close()
