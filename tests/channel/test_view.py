"""What the driver publishes of a channel."""

from math import inf

import pytest

from bot.channel.core import LARGE, Channel
from bot.channel.room_events import Moderated, Said
from tests.support.chat import Chat
from tests.support.rules import everything


@pytest.mark.parametrize("game", ["russian", "ban", "uno", "party live=2"])
def test_a_view_stays_as_it_was_whatever_happens_next(game):
    chat = Chat()
    chat.start(game)
    chat.say("host: !rr next", "host: !rewind")
    view = chat.driver.view
    assert everything(view.match) == (before := everything(chat.match))
    chat.say("host: !rr undo", "fan: !back ann", "host: !rr block bob", "host: !rr night start")
    chat.hear(Moderated("cy", inf))
    chat.finish()
    assert everything(view.match) == before != everything(chat.driver.view.match)
    assert (view.hidden().players(), view.lasting.blocked, view.lasting.nights) == (set(), (), ())
    assert chat.driver.view.hidden().players() == {"bob", "cy"}


def test_views_are_equal_until_something_happens():
    chat = Chat()
    chat.start()
    view = chat.driver.view
    chat.say("val: nice weather")
    chat.wait(1)
    assert chat.driver.view == view
    chat.move("!pass")
    assert chat.driver.view != view
    assert chat.driver.view.lasting is view.lasting


def test_a_timeout_that_runs_out_shows_in_the_next_view_with_no_input():
    chat = Chat()
    chat.hear(Moderated("troll", 60))
    during = chat.driver.view
    chat.sleep(61)
    assert ("troll" in during.hidden(), "troll" in chat.driver.view.hidden()) == (True, False)


def test_no_view_is_made_of_a_core_that_is_at_work_on_a_thread(monkeypatch):
    chat, seen = Chat(), []
    chat.start(f"russian seats={LARGE + 2}", " ".join(f"p{n}" for n in range(LARGE + 2)))

    def handle(core, item, now, as_usual=Channel.handle):
        effects = as_usual(core, item, now)
        if isinstance(item, Said):
            core.context.offline = "half way through"
            seen.append(chat.driver.view.offline)
            core.context.offline = None
        return effects

    monkeypatch.setattr(Channel, "handle", handle)
    chat.say("val: !rr log")
    assert seen == [None]
