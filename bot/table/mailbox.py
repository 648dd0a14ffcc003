"""What one room has yet to be told.

Invariants:
- A part stays until the platform has answered for it.
- A result is dropped only if the platform refuses it twice, the second time in plain words.
- There is at most one prompt, and it follows every result.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf

from msgspec.structs import replace

from bot.chat.lines import Line
from bot.chat.voice import Voice
from bot.table.inputs import Feedback, Prompted, Rejected, Stuck, Unreachable
from bot.table.letters import Kind, Part, cut, pack
from bot.table.room import REPEAT_WINDOW, Done, Outcome, Person, Refused, Retry, Room

MOST_WAITING = 200  # Parts, beyond which answers and hints are turned away.
PRIVATE_TRIES = 3


@dataclass(frozen=True, slots=True)
class Letter:
    mailbox: "Mailbox"
    text: str
    parts: list[Part]

    @property
    def to(self) -> Person | None:
        return self.parts[0].to

    async def send(self) -> Outcome:
        room = self.mailbox.room
        return await (room.tell(self.to, self.text) if self.to else room.say(self.text))


class Mailbox:
    def __init__(
        self, room: Room, report: Callable[[Feedback], None], notify: Callable[["Mailbox"], None]
    ) -> None:
        self.room = room
        self.not_before = {False: -inf, True: -inf}  # For public and for private messages.
        self._report = report
        self._notify = notify
        self._is_open = False
        self._stuck = False
        self._parts: list[Part] = []
        self._recent: dict[str, float] = {}
        self._private_failures = 0

    def set_open(self, is_open: bool) -> None:
        self._is_open = is_open
        self._notify(self)

    def post(self, model: Part, voice: Voice, lines: Sequence[Line]) -> None:
        """Queue lines as parts like `model`. A prompt or a hand replaces the one before it."""
        if model.kind is Kind.PROMPT:
            self.drop(lambda part: part.kind is Kind.PROMPT)
        elif model.to and not model.fleeting:
            self.drop(lambda part: part.to == model.to and not part.fleeting)
        elif model.kind is not Kind.RESULT and len(self._parts) >= MOST_WAITING:
            return
        self._parts += cut(self.room, model, voice, lines)
        self._parts.sort(key=lambda part: part.kind)
        self._notify(self)

    def drop(self, stale: Callable[[Part], bool]) -> None:
        self._parts = [part for part in self._parts if not stale(part)]

    def heads(self, now: float) -> list[Part]:
        """The first public part and the first private one, the more pressing first."""
        if not self._is_open:
            return []
        self.drop(lambda part: part.expires < now)
        firsts: dict[str, Part] = {}
        for part in self._parts:
            if part.text:
                firsts.setdefault("private" if part.to else "public", part)
        if self._parts and not self._parts[0].text and not (self._stuck and "public" in firsts):
            self._sent(self._parts[:1])  # All that this turn was waiting for has gone.
        return list(firsts.values())

    def compose(self, head: Part, now: float) -> Letter:
        text, parts = pack(self.room, self._parts[self._parts.index(head) :])
        if self.room.traits.drops_repeats and not head.to:
            self._recent = {
                said: at for said, at in self._recent.items() if now - at < REPEAT_WINDOW
            }
            variants = (text + suffix for suffix in ("", *(f" {'·' * n}" for n in range(1, 9))))
            text = min(variants, key=lambda variant: self._recent.get(variant, -inf))
            self._recent[text] = now
        return Letter(self, text, parts)

    def settle(self, letter: Letter, outcome: Outcome, now: float) -> None:
        if isinstance(outcome, Retry):
            self.not_before[letter.to is not None] = now + outcome.after
        if letter.to:
            self._settle_private(letter, letter.to, outcome)
            return
        self._stuck = isinstance(outcome, Retry)
        if isinstance(outcome, Done):
            self._sent(letter.parts)
        elif isinstance(outcome, Refused):
            self._say_plainly(letter.parts, outcome.why)
        else:
            self._report(Stuck())

    def _settle_private(self, letter: Letter, person: Person, outcome: Outcome) -> None:
        self._private_failures += 1
        if isinstance(outcome, Retry) and self._private_failures < PRIVATE_TRIES:
            return
        self._private_failures = 0
        if isinstance(outcome, Done):
            self._sent(letter.parts)
        else:
            self.drop(lambda part: part.to == person)
            self._report(Unreachable(person))

    def _sent(self, parts: list[Part]) -> None:
        self.drop(parts.__contains__)
        for part in parts:
            if part.turn is not None:
                self._report(Prompted(part.turn))

    def _say_plainly(self, refused: list[Part], why: str) -> None:
        if all(part.plain or not part.text for part in refused):
            self.drop(refused.__contains__)
            if refused[0].kind <= Kind.PROMPT:
                self._report(Rejected(why))
            return
        # Every piece of a line goes with it, since the whole line is said again.
        again = {id(part.source): False for part in refused if part.source and not part.plain}
        parts: list[Part] = []
        for part in self._parts:
            if not part.source or id(part.source) not in again:
                parts.append(part)
            elif not again[id(part.source)]:
                again[id(part.source)] = True
                voice, line = part.source
                parts += cut(self.room, replace(part, plain=True), voice.plainly(), [line])
        self._parts = parts
