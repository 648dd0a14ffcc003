"""What the overlay is saying for a bot that cannot speak: results, answers, and the prompt.

Invariants:
- A caption keeps its lines and not their text, so a name that is banned later comes off it.
- Only a few are kept, and an answer never displaces a result or the prompt.
- Nothing private gets in.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, groupby
from math import inf
from typing import Literal, TypeAlias

from bot.chat.renderer import Renderer
from bot.engine.lines import Line
from bot.outbox.packing import Part, Priority

Kind: TypeAlias = Literal["result", "answer", "prompt"]

MOST_RESULTS = 2
MOST_ANSWERS = 2
LEAST_SECONDS = 4.0  # For which an answer is safe from the next, unless that one is urgent.
SECONDS_TO_NOTICE = 8.0
LETTERS_A_SECOND = 12

RECAP = "status.back"
OPENINGS = "signups.open", "auto.open"
LEFT_OUT = frozenset(
    {
        RECAP,
        "signups.joined",  # The table shows these two, and a raid's worth would bury every answer.
        "signups.count",
        "signups.stakes",  # Of a game that was opened with a login.
        "dice.committed",  # Nobody could copy these three from a video.
        "dice.fresh",
        "dice.revealed",
    }
)


@dataclass(eq=False)
class Caption:
    id: int
    kind: Kind
    renderer: Renderer
    lines: list[Line]
    expires: float  # If it has not been shown by then.
    urgent: bool
    shown_at: float = inf
    until: float = inf

    @property
    def text(self) -> str:
        return self.renderer.render_all(self.lines)

    def show(self, now: float) -> None:
        self.shown_at = now
        self.until = now + SECONDS_TO_NOTICE + len(self.text) / LETTERS_A_SECOND


class Captions:
    """It reads no clock."""

    def __init__(self) -> None:
        self.prompt: Caption | None = None
        self._results: list[Caption] = []
        self._answers: list[Caption] = []
        self._waiting: list[Caption] = []  # Answers for which there is no room yet.
        self._ids = count()

    @property
    def due(self) -> float:
        """When `current` may next answer otherwise."""
        ends = [caption.until for caption in (*self._results, *self._answers)]
        if self._waiting and self._answers:
            ends.append(self._answers[0].shown_at + LEAST_SECONDS)
        return min(ends, default=inf)

    def add(self, parts: Sequence[Part], now: float) -> None:
        self._advance(now)
        for first, renderer, lines in _posts(parts):
            if lines[0].key == RECAP:  # It sums up whatever was waiting for an overlay.
                self._results.clear()
            elif lines[0].key in OPENINGS:  # What was said of the last game would mislead.
                self._results, self._answers, self._waiting = [], [], []
            if kept := [line for line in lines if line.key not in LEFT_OUT]:
                kind = _kind(first.priority)
                urgent = first.priority.urgent
                self._place(
                    Caption(next(self._ids), kind, renderer, kept, first.expires, urgent), now
                )
        self._advance(now)

    def current(self, now: float) -> list[Caption]:
        """An overlay that is short of room keeps the last answer, so urgent ones come last."""
        self._advance(now)
        answers = sorted(self._answers, key=lambda caption: caption.urgent)
        return [*answers, *self._results, *filter(None, [self.prompt])]

    def _place(self, caption: Caption, now: float) -> None:
        if caption.kind == "prompt":
            self.prompt = caption
        elif caption.kind == "result":
            caption.show(now)
            self._results = [*self._results, caption][-MOST_RESULTS:]
        elif caption.urgent:
            self._show_answer(caption, now)
        elif all(caption.text != other.text for other in (*self._answers, *self._waiting)):
            self._waiting.append(caption)

    def _advance(self, now: float) -> None:
        self._results = [caption for caption in self._results if now < caption.until]
        self._answers = [caption for caption in self._answers if now < caption.until]
        self._waiting = [caption for caption in self._waiting if now < caption.expires]
        while self._waiting and (
            len(self._answers) < MOST_ANSWERS or self._answers[0].shown_at + LEAST_SECONDS <= now
        ):
            self._show_answer(self._waiting.pop(0), now)

    def _show_answer(self, caption: Caption, now: float) -> None:
        caption.show(now)
        self._answers = [*self._answers, caption][-MOST_ANSWERS:]


def _posts(parts: Sequence[Part]) -> Iterator[tuple[Part, Renderer, list[Line]]]:
    """The public parts, as they were before they were packed. Each post has its own renderer."""
    sourced = [(part, *part.source) for part in parts if part.source and not part.to]
    for renderer, group in groupby(sourced, key=lambda each: each[1]):
        post = list(group)
        yield post[0][0], renderer, [line for _, _, line in post]


def _kind(priority: Priority) -> Kind:
    if priority is Priority.RESULT:
        return "result"
    return "prompt" if priority is Priority.PROMPT else "answer"
