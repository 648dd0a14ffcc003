"""Writing to a console that may stop reading: on Windows, selecting text in it is enough."""

import logging
import queue
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from bot.chat.clean import printable

BACKLOG = 10_000  # Lines. Beyond that they are dropped, and the game goes on.
LAST_CHANCE = 1.0  # Seconds that the console gets to catch up at exit.


class Printer:
    """Prints from a thread of its own."""

    def __init__(self, stream: TextIO) -> None:
        # Below Python's buffer, whose lock a stuck thread would still hold at exit.
        self._write = getattr(stream.buffer, "raw", stream.buffer).write
        self._lines: queue.Queue[str | None] = queue.Queue(BACKLOG)
        self._thread = threading.Thread(target=self._drain, daemon=True)
        self._thread.start()

    def __call__(self, line: str) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(line)

    def close(self) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(None)
        self._thread.join(LAST_CHANCE)

    def _drain(self) -> None:
        with suppress(OSError, ValueError):  # The console has gone.
            while (line := self._lines.get()) is not None:
                data = f"{line}\n".encode(errors="replace")
                while data:
                    data = data[self._write(data) or 0 :]


class _Handler(logging.Handler):
    def __init__(
        self, news: Callable[[str], None], errors: Callable[[str], None], form: str
    ) -> None:
        super().__init__()
        self._news, self._errors = news, errors
        self.setFormatter(logging.Formatter(form, "%H:%M:%S"))

    def emit(self, record: logging.LogRecord) -> None:
        show = self._errors if record.levelno >= logging.ERROR else self._news
        show("\n".join(map(printable, self.format(record).split("\n"))))


def log_to(news: Callable[[str], None], errors: Callable[[str], None], *, chatty: bool) -> None:
    form = "%(asctime)s %(message)s" if chatty else "sixshot: %(message)s"
    logging.basicConfig(handlers=[_Handler(news, errors, form)], force=True)
    logging.getLogger("bot").setLevel(logging.INFO if chatty else logging.WARNING)


def log_plainly() -> None:
    """For commands whose standard output is their result."""

    def show(line: str) -> None:
        print(line, file=sys.stderr)

    log_to(show, show, chatty=False)


@contextmanager
def nonblocking(*, chatty: bool) -> Iterator[Printer]:
    """Within this, neither logging nor the printer it gives can ever block."""
    news, errors = Printer(sys.stdout), Printer(sys.stderr)
    log_to(news, errors, chatty=chatty)
    try:
        yield news
    finally:
        news.close()
        errors.close()
