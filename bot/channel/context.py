"""All that the readers of a channel's logs may go by: what is committed, and the present."""

from dataclasses import dataclass, field

from bot.channel.inputs import Now, Overlay
from bot.channel.room_events import CONNECTING, Traits
from bot.channel.settings import Settings
from bot.chat.renderer import Renderer
from bot.engine.lines import Line, Reason
from bot.engine.match import Match
from bot.projections.audience import Audience, HiddenNames
from bot.storage.channel.channel_state import ChannelState
from bot.storage.game.past_game import PastGame


@dataclass(slots=True)
class Context:
    """Only the core changes it."""

    name: str
    settings: Settings
    traits: Traits
    now: Now = field(default_factory=lambda: Now(0, 0))
    offline: str | None = CONNECTING  # Why the bot cannot hear or speak here,
    remedy: str = ""  # and what the streamer can do about that.
    overlay: Overlay = field(default_factory=Overlay)
    chat_delay: float = 0.0  # Seconds by which viewers see chat late.
    no_follower_check: Reason | None = None  # Why the platform cannot tell who follows.
    number: int = 0  # Of the latest game.
    match: Match | None = None
    head: str = ""  # The hash of its last record.
    previous: PastGame | None = None  # The last before it that got as far as starting.
    confirmed: bool = True  # False while its log has been read, but could not be synced.
    unreadable: bool = False  # Whether that is why there is no match.
    is_saving: bool = False  # Nothing may be decided for the channel until that is known to hold.
    prunings: int = 0
    state: ChannelState = field(default_factory=ChannelState)

    @property
    def is_final(self) -> bool:
        """Whether the end of a night has closed the latest game to rewinds."""
        return self.state.is_final(self.number)

    def audience(self, at: float | None = None) -> Audience:
        state, now = self.state, at or self.now.wall
        return Audience(self.settings.theme, state.bans, now, state.blocks, nights=state.nights)

    def hidden(self, at: float | None = None) -> HiddenNames:
        return self.audience(at).hidden(self.match)

    def for_a_page(self, line: Line) -> str:
        """As an answer to the control room, which is in English."""
        return self.renderer().for_streamer().render(line)

    def renderer(self, repeated: str | None = None) -> Renderer:
        variety = len(self.match.records) if self.match else 0
        return self.audience().renderer(self.match, variety, repeated)
