"""All that is known of a channel outside its driver. Any thread may keep a view, and none changes.

A view shares with the one before it whatever has not changed, so two compare equal, and cheaply,
unless something has happened.
"""

import dataclasses
from collections.abc import Hashable, Mapping
from math import inf
from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from bot.channel.context import Context
from bot.channel.core import Channel
from bot.channel.moderation.rewind_limits import RewindLimits
from bot.channel.replies.overlay_replies import OverlayReplies
from bot.channel.room_events import Traits
from bot.channel.series.auto_play import NextGame
from bot.channel.settings import Settings
from bot.chat.renderer import Renderer
from bot.engine.match import Match
from bot.engine.people import PlayerId
from bot.projections.audience import Audience, HiddenNames
from bot.projections.stats.standings import Leaders
from bot.storage.channel.channel_events import AutoStarted, Tried
from bot.storage.channel.channel_state import Night


class ClockView(NamedTuple):
    turn: Hashable
    deadline: float | None  # On the steady clock, while it runs.
    held_at: float  # Seconds left, while it does not.

    def left(self, now: float) -> float:
        return self.held_at if self.deadline is None else max(0, self.deadline - now)


class OverlayTexts(NamedTuple):
    refusals: tuple[str, ...]
    answers: tuple[str, ...]


class LastingView(Struct, frozen=True):
    """What outlives a game. It grows with the channel, so it is copied only when it changes."""

    audience: Audience
    banned: frozenset[PlayerId]  # Or timed out, or blocked.
    until: float  # The Unix time at which the next of those timeouts runs out.
    blocked: tuple[str, ...]
    promised: tuple[str, ...]
    unranked: tuple[str, ...]  # Less the names that are hidden.
    nights: tuple[Night, ...]
    auto: AutoStarted | None
    tries: Mapping[int, tuple[Tried, ...]]  # By game.
    changes: int  # Grows with the channel's log.

    @classmethod
    def of(cls, context: Context, now: float) -> Self:
        state, nights = context.state, tuple(context.state.nights)
        bans = {player: ban for player, ban in state.bans.items() if ban and ban.holds(now)}
        theme, blocked = context.settings.theme, tuple(state.blocks)
        return cls(
            audience=Audience(theme, dict(state.bans), now, blocked, nights=nights),
            banned=frozenset(bans),
            until=min((ban.until for ban in bans.values() if ban.until), default=inf),
            blocked=blocked,
            promised=tuple(promise.shown for promise in state.promises.values()),
            unranked=tuple(
                name
                for name, players in state.unranks.items()
                if name not in state.blocks and players.isdisjoint(bans)
            ),
            nights=nights,
            auto=state.auto,
            tries=state.tries,
            changes=state.changes,
        )


class Source:
    """The same for all views of one core. A channel that is renamed or read afresh gets another."""


class ChannelView(Struct, frozen=True):
    source: Source
    settings: Settings
    traits: Traits
    offline: str | None
    remedy: str  # For being offline.
    trouble: str | None
    unheard: str  # Whom the clock waits for and why, in words.
    has_overlay: bool
    replies: OverlayTexts | None  # Where the bot only listens.

    number: int
    match: Match | None  # A copy of the latest game as it is saved, which is only to be read.
    mark: str
    confirmed: bool
    unreadable: bool
    previous: int | None
    clock: ClockView
    repeated: str | None  # A verb that the player on turn must vary, or their chat will drop it.
    rewind_limits: RewindLimits

    lasting: LastingView
    next_game: NextGame | None
    leaders: Leaders | None

    @property
    def audience(self) -> Audience:
        return self.lasting.audience

    @property
    def for_streamer(self) -> Self:
        """In English, whatever the viewers' language."""
        theme = self.settings.theme.for_streamer
        if theme is self.settings.theme:
            return self
        lasting = replace(self.lasting, audience=replace(self.audience, theme=theme))
        return replace(
            self, settings=dataclasses.replace(self.settings, theme=theme), lasting=lasting
        )

    def audience_of(self, number: int) -> Audience:
        """For one game. It sees every hand once no rewind can reopen that game."""
        is_final = number < self.number or self.rewind_limits.is_final
        return replace(self.audience, hands="all" if is_final else "opened", game=number)

    def hidden(self) -> HiddenNames:
        return self.audience.hidden(self.match)

    def renderer(self) -> Renderer:
        return self.audience.renderer(self.match, len(self.match.records) if self.match else 0)


class Publisher:
    """Makes a core's views. It must not be asked while that core is at work on another thread."""

    def __init__(self, core: Channel) -> None:
        self._core, self._source = core, Source()
        self._match: Match | None = None
        self._lasting: LastingView | None = None
        self._match_version: object = None
        self._lasting_version: object = None

    def view(self, now: float) -> ChannelView:
        core, context, clock = self._core, self._core.context, self._core.clock
        replies, unheard = core.replies, core.prompter.hearing.lines()
        return ChannelView(
            source=self._source,
            settings=context.settings,
            traits=context.traits,
            offline=context.offline,
            remedy=context.remedy,
            trouble=core.trouble,
            unheard=context.renderer().render_all(unheard) if unheard else "",
            has_overlay=context.overlay.is_open,
            replies=OverlayTexts(replies.refusals.texts(context), replies.answers.texts(context))
            if isinstance(replies, OverlayReplies)
            else None,
            number=context.number,
            match=self._copy_of(context.match),
            mark=core.mark,
            confirmed=context.confirmed,
            unreadable=context.unreadable,
            previous=context.previous.number if context.previous else None,
            clock=ClockView(clock.turn, clock.deadline, 0 if clock.running else clock.left(0)),
            repeated=core.prompter.repeated,
            rewind_limits=RewindLimits.of(context),
            lasting=self._lasting_at(context, now),
            next_game=core.auto.next,
            leaders=core.leaderboards.latest,
        )

    def _copy_of(self, match: Match | None) -> Match | None:
        if (version := (match, match and len(match.records))) != self._match_version:
            self._match_version, self._match = version, match and match.copy()
        return self._match

    def _lasting_at(self, context: Context, now: float) -> LastingView:
        version, old = (context.state, context.state.changes, context.settings), self._lasting
        if old and version == self._lasting_version and old.audience.now <= now < old.until:
            return old
        self._lasting_version, self._lasting = version, LastingView.of(context, now)
        return self._lasting
