"""Whose name must not be said or shown: anyone under a mod's ban or timeout, in any game."""

import time
from collections.abc import Collection, Mapping
from functools import cached_property
from pathlib import Path

from bot.engine.commands import Kick
from bot.engine.match import Match
from bot.engine.people import PlayerId
from bot.storage.channel_events import Banned
from bot.storage.channel_log import read_state
from bot.storage.folders import folder_of


class HiddenNames:
    """It follows `bans`, so a message that is waiting to be sent sees a later ban too."""

    def __init__(
        self, bans: Mapping[PlayerId, Banned | None], match: Match | None, now: float
    ) -> None:
        self._bans = bans
        self._match = match
        self._now = now

    @classmethod
    def beside(cls, log: Path, match: Match) -> "HiddenNames":
        """By the channel's log in the same folder. Blocks on the disk, and raises LogError."""
        folder = folder_of(log)
        return cls(read_state(folder).bans if folder else {}, match, time.time())

    def __contains__(self, player: object) -> bool:
        if isinstance(player, str) and player in self._bans:
            ban = self._bans[player]
            return ban is not None and ban.holds(self._now)
        return player in self._removed_by_ban

    def players(self) -> list[PlayerId]:
        """Those of them who have a part in this game."""
        people = self._match.people if self._match else {}
        fewer = min(people.keys(), self._bans.keys(), key=len)
        return sorted(
            {
                player
                for player in (*fewer, *self._removed_by_ban)
                if player in people and player in self
            }
        )

    def names(self) -> Collection[str]:
        if not (self._match and (players := set(self.players()))):
            return ()
        latest = {self._match.people[player].name for player in players}
        return latest | {
            name for name, ids in self._match.named.items() if players.intersection(ids)
        }

    @cached_property
    def _removed_by_ban(self) -> set[PlayerId]:
        """All that there is to go by for a game from before its channel had a log."""
        if (match := self._match) is None:
            return set()
        banned = {player for player, event in match.board.out.items() if event.why == "banned"}
        if barred := match.board.barred:
            kicks = (record.command for record in match.records if isinstance(record.command, Kick))
            banned |= {kick.player for kick in kicks if kick.why == "banned"} & barred
        return banned
