"""People, by any name that they have had."""

from bisect import bisect_left, insort
from collections.abc import Collection, Iterator, Mapping

from bot.engine.people import Person, PlayerId


class NameIndex(Mapping[str, Collection[PlayerId]]):
    def __init__(self) -> None:
        self._ids: dict[str, set[PlayerId]] = {}
        self._names: dict[PlayerId, set[str]] = {}
        self._sorted: list[str] = []

    def add(self, person: Person) -> None:
        for name in person.known_as:
            if name not in self._ids:
                insort(self._sorted, name)
            self._ids.setdefault(name, set()).add(person.id)
            self._names.setdefault(person.id, set()).add(name)

    def names_of(self, player: PlayerId) -> Collection[str]:
        return self._names.get(player, ())

    def starting_with(self, start: str) -> Iterator[PlayerId]:
        """Somebody comes once for each such name."""
        for at in range(bisect_left(self._sorted, start), len(self._sorted)):
            if not self._sorted[at].startswith(start):
                return
            yield from sorted(self._ids[self._sorted[at]])

    def __getitem__(self, name: str) -> Collection[PlayerId]:
        return self._ids[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __len__(self) -> int:
        return len(self._ids)
