"""One place on the overlay, in which replies take turns.

Invariants:
- A reply is put into words each time that it is looked at, and goes once it has none.
- Until then nothing takes it away in under four seconds, but its own person's next command.
- Each person has one reply at most, so nobody can fill the place.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import inf

from bot.channel.context import Context
from bot.engine.lines import Line, Name, Pinged, Text
from bot.engine.people import PlayerId

LEAST_SECONDS = 4.0
LINGERS = 6.0  # Seconds beyond its reading, if nobody is waiting.
LONGEST_WAIT = 20.0
LETTERS_A_SECOND = 15
ROOM = 120  # Letters. A longer reply is shown alone, a page at a time.
MOST_LINES = 2
MOST_WAITING = 50

Say = Callable[[Context], Sequence[Line]]


@dataclass(eq=False)
class Reply:
    person: Name | None  # None for news.
    say: Say
    addressed: bool = True  # Whether it begins with their name.
    urgent: bool = False  # It goes to the head of the queue.
    on_turn: bool = False  # It has a line of its own, and waits for nobody.
    since: float = 0  # When it was queued; and then, when it was shown.
    seconds: float = 0  # That it takes to read.


class ReplyPlace:
    def __init__(self) -> None:
        self._shown: list[Reply] = []
        self._waiting: list[Reply] = []

    def add(self, context: Context, reply: Reply) -> None:
        reply.since = context.now.steady
        if reply.person:
            self.drop(reply.person.player)
        self._waiting.append(reply)
        self._waiting.sort(key=lambda each: (not each.on_turn, not each.urgent))
        del self._waiting[MOST_WAITING:]

    def drop(self, player: PlayerId) -> None:
        for replies in self._shown, self._waiting:
            replies[:] = [
                each for each in replies if (each.person and each.person.player) != player
            ]

    def texts(self, context: Context) -> tuple[str, ...]:
        return _texts(context, self._shown)

    def advance(self, context: Context) -> float:
        """Returns when it is next due."""
        now = context.now.steady
        self._waiting = [
            each
            for each in self._waiting
            if now < each.since + LONGEST_WAIT and _lines(context, each)
        ]
        self._shown = [
            each for each in self._shown if now < _ends(each, []) and _lines(context, each)
        ]
        self._admit(context)
        while read := [each for each in self._shown if _ends(each, self._waiting) <= now]:
            self._shown.remove(read[0])
            self._admit(context)
        return min((_ends(each, self._waiting) for each in self._shown), default=inf)

    def _admit(self, context: Context) -> None:
        """Strictly in turn, except that those who start together may be any that fit together."""
        is_fresh = all(each.on_turn for each in self._shown)
        for reply in [*self._waiting]:
            sharing = [each for each in self._shown if not each.on_turn]
            if reply.on_turn or not sharing or _fits(context, sharing, reply):
                letters = len("".join(_texts(context, [reply])))
                reply.since = context.now.steady
                reply.seconds = max(LEAST_SECONDS, letters / LETTERS_A_SECOND)
                self._waiting.remove(reply)
                self._shown.append(reply)
            elif not is_fresh:
                return


def _ends(reply: Reply, waiting: Sequence[Reply]) -> float:
    if reply.on_turn or not waiting:
        return reply.since + reply.seconds + LINGERS
    return reply.since + (LEAST_SECONDS if waiting[0].urgent else reply.seconds)


def _fits(context: Context, shown: list[Reply], reply: Reply) -> bool:
    before, after = _texts(context, shown), _texts(context, [*shown, reply])
    return before == after or (len(after) <= MOST_LINES and len("".join(after)) <= ROOM)


def _lines(context: Context, reply: Reply) -> Sequence[Line]:
    return () if reply.person and reply.person.player in context.hidden() else reply.say(context)


def _texts(context: Context, replies: Iterable[Reply]) -> tuple[str, ...]:
    """Those who are told the same share a line. The player on turn comes last, by the panel."""
    groups: dict[tuple[bool, str], tuple[Sequence[Line], list[Name]]] = {}
    for reply in sorted(replies, key=lambda each: each.on_turn):
        if lines := _lines(context, reply):
            unnamed = context.renderer().render_all(_to([], lines))
            _, people = groups.setdefault((reply.on_turn, unnamed), (lines, []))
            if reply.person and reply.addressed:
                people.append(reply.person)
    return tuple(context.renderer().render_all(_to(who, lines)) for lines, who in groups.values())


def _to(people: list[Name], lines: Sequence[Line]) -> list[Line]:
    """A line that is written for a group has its own place for their names."""
    first, *rest = lines
    if "people" in first.values:
        return [Line(first.key, **first.values | {"people": Pinged(people) if people else Text()})]
    return [*(Line("word.reply", quote=name) for name in people), first, *rest]
