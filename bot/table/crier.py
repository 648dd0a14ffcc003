"""The table's mouth. All it is given is held until the disk has confirmed what it speaks of."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial

from bot.archive.series import Series
from bot.chat.lines import Line
from bot.chat.theme import Theme
from bot.chat.voice import Voice
from bot.table.letters import Kind, Part
from bot.table.mailbox import Mailbox
from bot.table.ration import Ration
from bot.table.room import Person
from bot.table.settings import Clock

REPLY_LIFE = 20.0  # Seconds after which a reply is no longer worth sending.


class Crier:
    def __init__(self, mailbox: Mailbox, theme: Theme, series: Series, clock: Clock) -> None:
        self._mailbox = mailbox
        self._theme = theme
        self._series = series
        self._clock = clock
        self._ration = Ration()
        self._held: list[Callable[[], None]] = []

    def voice(self, repeated: str | None = None) -> Voice:
        match = self._series.match
        return Voice(self._theme, match, len(match.records) if match else 0, repeated)

    def announce(self, lines: Iterable[Line]) -> None:
        self._hold(Part(Kind.RESULT), lines)

    def prompt(self, lines: Iterable[Line], turn: Hashable, repeated: str | None = None) -> None:
        self._hold(Part(Kind.PROMPT, turn=turn), lines, repeated)

    def mention(self, lines: Iterable[Line]) -> None:
        """Something that can be missed, and that is stale once the game moves."""
        self._hold(Part(Kind.HINT, expires=self._expiry(), fleeting=True), lines)

    def update(self, lines: Iterable[Line]) -> None:
        """As `mention`, in place of the same lines if those are still waiting."""
        fresh = list(lines)
        keys = {line.key for line in fresh}
        self._drop(lambda part: part.source is not None and part.source[1].key in keys)
        self.mention(fresh)

    def show_hand(self, person: Person, lines: Iterable[Line], *, urgent: bool) -> None:
        self._hold(Part(Kind.HAND if urgent else Kind.DEALT, to=person), lines)

    def may_answer(self, person: Person, topic: Hashable, *, private: bool = False) -> bool:
        return self._ration.allows(
            person, topic, self._clock.now(), on_turn=self._on_turn(person), private=private
        )

    def answer(
        self,
        person: Person,
        lines: Iterable[Line],
        *,
        fleeting: bool = False,
        pressing: bool = False,
    ) -> None:
        kind = Kind.ANSWER if pressing or person.mod or self._on_turn(person) else Kind.HINT
        self._hold(Part(kind, expires=self._expiry(), fleeting=fleeting), lines)

    def confide(self, person: Person, lines: Iterable[Line]) -> None:
        self._hold(Part(Kind.HAND, person, expires=self._expiry(), fleeting=True), lines)

    def moved_on(self) -> None:
        """What waits to be said about the turn before is now stale."""
        self._ration.renew()
        self._drop(lambda part: part.fleeting or part.kind is Kind.PROMPT)

    def release(self) -> None:
        held, self._held = self._held, []
        for post in held:
            post()

    def discard(self) -> None:
        self._held.clear()

    def _drop(self, stale: Callable[[Part], bool]) -> None:
        self._held.append(partial(self._mailbox.drop, stale))

    def _hold(self, model: Part, lines: Iterable[Line], repeated: str | None = None) -> None:
        self._held.append(partial(self._mailbox.post, model, self.voice(repeated), list(lines)))

    def _on_turn(self, person: Person) -> bool:
        match = self._series.match
        return bool(match and match.turn == person.id)

    def _expiry(self) -> float:
        return self._clock.now() + REPLY_LIFE


def to(person: Person, *lines: Line) -> list[Line]:
    """Lines addressed to somebody by name."""
    return [Line("word.reply", quote=person.name[:32]), *lines]
