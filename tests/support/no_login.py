"""A channel where the bot only listens, on a virtual clock, with an overlay on stream."""

from bot.chat.theme import load_theme
from bot.games import GAMES
from bot.platforms.protocol import Traits
from bot.web.overlay.overlay_state import overlay_state
from tests.support.chat import Chat


class Stream(Chat):
    THEME = load_theme(GAMES, "plain")

    def __init__(self, **options):
        traits = Traits(listens_only=True, drops_repeats=True)
        super().__init__(traits, theme=self.THEME, **options)
        self.driver.gate.set_overlay(is_open=True)
        self.wait(0)

    @property
    def show(self):
        return overlay_state(self.driver.view, [], self.driver.now())

    @property
    def refusals(self):
        return list(self.show.replies.refusals)

    @property
    def answers(self):
        return list(self.show.replies.answers)

    def to(self, name, key, **values):
        return f"@{name} {self.words(key, **values)}"
