"""The bot is killed after each thing that it does, in turn, in a whole game for stakes."""

from collections import Counter
from itertools import count

import pytest

from bot.platforms.protocol import Done
from bot.runtime.driver import Driver
from bot.storage.game.reading import load
from bot.storage.game.verify import verify
from tests.support.chat import IRC, TWITCH, Chat
from tests.support.disk import PowerCut
from tests.support.sent import Sent

SCRIPT = (
    "host: !rr open ban timeout=45 turn=600",
    *(f"{name}: !join" for name in ("ann", "bob", "cy")),
    "host: !rr start",
    "ann: !leave",
    "host: !rewind",
    "bob: !leave",
    "cy: !leave",
)


class Doomed(Chat):
    """It dies after its first `steps` effects, writes and calls to the platform."""

    def __init__(self, traits, steps, monkeypatch):
        super().__init__(traits)
        self.steps, self.was_killed = steps, False
        self.barred = {}  # Until when, by whom the platform holds timed out.
        self.disk.fault = self._step
        perform, room = Driver._perform, self.room

        def perform_and_count(driver, effect):
            perform(driver, effect)
            self._step()

        monkeypatch.setattr(Driver, "_perform", perform_and_count)
        room.say, room.time_out, room.lift = map(self._counted, (room.say, self._bar, self._lift))

    def type(self, line, message):
        """A platform sends a message again if the bot died before it could answer for it."""
        try:
            self.say(line, message=message)
        except PowerCut:
            self.steps, self.was_killed = None, True
            self.restart(killed=True, after=5)
            self.say(line, message=message)

    def _step(self, *_):
        if self.steps is not None:
            self.steps -= 1
            if self.steps < 0:
                raise PowerCut

    def _counted(self, call):
        async def counted(*arguments):
            if self.steps is not None and self.steps < 0:
                raise PowerCut
            outcome = await call(*arguments)
            self._step()
            return outcome

        return counted

    async def _bar(self, target, seconds, _reason):
        until = self.now + seconds
        assert self.barred.setdefault(target, until) == until, "a timeout was given afresh"
        return Done()

    async def _lift(self, target):
        self.barred.pop(target, None)
        return Done()


@pytest.mark.parametrize("traits", [TWITCH, IRC], ids=["twitch", "irc"])
def test_nothing_is_lost_or_done_twice_apart_from_a_recap(traits):
    for steps in count():
        with pytest.MonkeyPatch.context() as monkeypatch:
            chat = Doomed(traits, steps, monkeypatch)
            for number, line in enumerate(SCRIPT):
                chat.type(line, f"m{number}")
        if not chat.was_killed:
            break
        check(chat)
        chat.close()
    assert steps > 100


def check(chat):
    log = chat.folder.game(1)
    match = load(log, chat.disk)
    assert [record.message for record in match.records] == [f"m{n}" for n in range(len(SCRIPT))]
    assert (match.board.winner, verify(log, chat.disk).fault) == ("ann", None)
    assert chat.folder.numbers() == [1]

    said = chat.all_said
    news = Sent.joined([each for each in said.messages if not each.has("status.back")])
    assert max(Counter(news.values("word.move", "move")).values(), default=1) == 1
    assert news.times("rewind.done") <= 1
    assert {6, 8, 9} <= {*said.values("word.move", "move"), *said.values("brief.left", "move")}
    assert said.has("game.won", player="ann")
    assert [game.winner for game in chat.ask_index(lambda each: each.tables.games())] == ["ann"]

    assert chat.barred.keys() == {"bob", "cy"}
    chat.wait(46)
    assert chat.core.context.state.timeouts == {}
    assert chat.room.traits.timeouts_expire or chat.barred == {}
