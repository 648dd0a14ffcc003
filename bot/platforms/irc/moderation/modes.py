"""The modes of one channel that decide who may speak in it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from bot.platforms.irc.moderation.masks import Mask, list_key
from bot.platforms.irc.network import Network
from bot.platforms.irc.people.identity import User

BANS, QUIETS, EXCEPTIONS = "b", "q", "e"

_MOST = 5000  # Entries of a list. Far more than any server keeps.

# "unknown" was in the list when the bot came, and may be its own under another name.
Owner: TypeAlias = Literal["bot", "mod", "unknown"]
BarrierKind: TypeAlias = Literal["moderated", "unregistered", "banned", "muted"]


class Entry(NamedTuple):
    key: str
    mask: Mask
    owner: Owner


class Barrier(NamedTuple):
    """One thing that keeps someone from speaking."""

    kind: BarrierKind
    mode: str
    entry: Entry | None = None


class ChannelModes:
    def __init__(self, network: Network, room: str) -> None:
        self.flags: set[str] = set()
        self.lists: dict[str, dict[str, Entry]] = {BANS: {}, QUIETS: {}, EXCEPTIONS: {}}
        self._network = network
        self._room = room

    @property
    def is_registered_only(self) -> bool:
        return self._network.dialect.registered_speech in self.flags

    @property
    def restricts_speech(self) -> bool:
        return "m" in self.flags or self.is_registered_only or any(self._restrictions())

    def add(self, mode: str, text: str, owner: Owner) -> Entry:
        entry = Entry(list_key(text, self._network.dialect), Mask.parse(text), owner)
        if len(self.lists[mode]) < _MOST:
            self.lists[mode][entry.key] = entry
        return entry

    def remove(self, mode: str, text: str) -> Entry | None:
        return self.lists[mode].pop(list_key(text, self._network.dialect), None)

    def clear(self) -> None:
        self.flags.clear()
        for entries in self.lists.values():
            entries.clear()

    def applies(self, entry: Entry, user: User) -> bool:
        return entry.mask.covers(user, self._network.dialect) and not self.excepts(entry, user)

    def excepts(self, entry: Entry, user: User) -> bool:
        return any(
            mask.mutes == entry.mask.mutes and mask.covers(user, self._network.dialect)
            for _, mask, _ in self.lists[EXCEPTIONS].values()
        )

    def barriers(self, user: User) -> Iterator[Barrier]:
        """All but the bot's own bans."""
        dialect, ranked = self._network.dialect, bool(user.ranks.get(self._room))
        if not ranked:
            if "m" in self.flags:
                yield Barrier("moderated", "m")
            yield from (it for it, entry in self._restrictions() if self.applies(entry, user))
        excused = ranked and dialect.rank_excuses_login
        if self.is_registered_only and user.account is None and not excused:
            yield Barrier("unregistered", dialect.registered_speech)

    def barrier_to_all(self) -> Barrier | None:
        """What stops everyone who has no rank."""
        if "m" in self.flags:
            return Barrier("moderated", "m")
        if self.lists[EXCEPTIONS]:
            return None
        dialect = self._network.dialect
        return next((it for it, e in self._restrictions() if e.mask.covers_everyone(dialect)), None)

    def _restrictions(self) -> Iterator[tuple[Barrier, Entry]]:
        for mode in (BANS, QUIETS):
            for entry in self.lists[mode].values():
                if entry.owner != "bot":
                    muted = mode == QUIETS or entry.mask.mutes
                    yield Barrier("muted" if muted else "banned", mode, entry), entry
