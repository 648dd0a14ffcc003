"""Whom a game is told to: in which words, and with which names and hands kept from them."""

import time
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from bot.chat.renderer import Renderer
from bot.chat.theme import Theme
from bot.engine.commands import Kick, Rewind
from bot.engine.match import Match
from bot.engine.people import PlayerId
from bot.projections.stats.champions import reigning
from bot.storage.channel.channel_events import Banned
from bot.storage.channel.channel_log import read_state
from bot.storage.channel.channel_state import Night
from bot.storage.folders import folder_of, is_superseded, number_of

Bans: TypeAlias = Mapping[PlayerId, Banned | None]


class Audience(Struct, frozen=True):
    theme: Theme
    # Chat's audience has the channel's own, so that a message that waits sees a later ban too.
    bans: Bans = {}
    now: float = 0.0
    blocked: Collection[str] = ()  # Names. They are taken out of anybody's own words.
    # "all" is only for a game that is final. What a public event told must not change when a hand
    # is opened later, so those have "opened_by_then".
    hands: Literal["opened", "opened_by_then", "all"] = "opened"
    nights: Sequence[Night] = ()
    game: int = 0  # The number of the one that is told. With none, nobody is shown as champion.

    @classmethod
    def beside(cls, log: Path, theme: Theme) -> Self:
        """By the channel's log in the same folder. Blocks on the disk, and raises LogError."""
        if (folder := folder_of(log)) is None:  # A copy, which no channel will play on from.
            return cls(theme, hands="all")
        state = read_state(folder)
        is_final = is_superseded(log) or any(map(state.is_final, folder.numbers()[-1:]))
        audience = cls(theme, state.bans, time.time(), state.blocks, nights=state.nights)
        return replace(audience, hands="all" if is_final else "opened", game=number_of(log))

    def hidden(self, match: Match | None = None) -> "HiddenNames":
        return HiddenNames(self.bans, match, self.now, self.blocked)

    def champion(self, game: int, n: int) -> PlayerId | None:
        """Who reigned at that record of that game. A crown would give a hidden name away."""
        player = reigning(self.nights, game, n)
        return None if player in self.hidden() else player

    def with_bans(self, match: Match, rewind: Rewind) -> Rewind:
        """Whoever is hidden and still playing has only had their messages cleared."""
        banned = (each for each in self.hidden(match).players() if each in self.bans)
        gone = (each for each in banned if match.over or not match.plays(each))
        return replace(rewind, kept_out=tuple(sorted(match.joined.keys() & gone)))

    def private(self, whole: Match, then: Match) -> Collection[PlayerId]:
        """The players whose hands must not show, at an earlier point of the `whole` game."""
        if self.hands == "all" and whole.over:
            return ()
        return (then if self.hands == "opened_by_then" else whole).private_hands

    def renderer(
        self, match: Match | None = None, variety: int = 0, repeated: str | None = None
    ) -> Renderer:
        return Renderer(self.theme, match, variety, self.hidden(match), repeated)


class HiddenNames:
    """Whose name must not be said or shown: anyone under a mod's ban or timeout, in any game."""

    def __init__(
        self, bans: Bans, match: Match | None, now: float, blocked: Collection[str] = ()
    ) -> None:
        self._bans, self._match, self._now, self._blocked = bans, match, now, blocked

    def __contains__(self, player: object) -> bool:
        if isinstance(player, str) and player in self._bans:
            ban = self._bans[player]
            return ban is not None and ban.holds(self._now)
        return player in self._removed_by_ban

    def players(self) -> set[PlayerId]:
        """Those of them who have a part in this game."""
        people = self._match.people if self._match else {}
        fewer = min(people.keys(), self._bans.keys(), key=len)
        return {each for each in (*fewer, *self._removed_by_ban) if each in people and each in self}

    def names(self) -> Collection[str]:
        """Every name that those players have had in it, and every one that is blocked."""
        players = self.players()
        records = self._match.records if self._match and players else ()
        people = {each.by for each in records if each.by and each.by.id in players}
        return {*self._blocked, *(name for it in people for name in (it.name, *it.known_as))}

    def masked(self, value: Any) -> Any:
        """An id, or plain data that holds some. Each game has its own stand-in for a hidden one."""
        if isinstance(value, dict):
            return {self.masked(key): self.masked(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [*map(self.masked, value)]
        if self._match and isinstance(value, str) and value in self and value in self._match.people:
            digest = sha256(f"{self._match.records[0].at}{value}".encode()).hexdigest()
            return f"hidden-{digest[:8]}"
        return value

    def unmasked(self, shown: str) -> PlayerId:
        return next((player for player in self.players() if self.masked(player) == shown), shown)

    @cached_property
    def _removed_by_ban(self) -> set[PlayerId]:
        """All that there is to go by for a game from before its channel had a log."""
        if (match := self._match) is None:
            return set()
        banned = {player for player, event in match.board.out.items() if event.why == "banned"}
        if barred := match.board.barred:
            kicks = (record.command for record in match.records if isinstance(record.command, Kick))
            banned |= {kick.player for kick in kicks if kick.why == "banned"} & barred.keys()
        return banned
