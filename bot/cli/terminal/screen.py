"""The practice game's terminal: coloured chat above, a line to type on, and the clock below.

It lives on a thread of its own, so a console that stops reading stops nothing else.
"""

import re
import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from math import ceil

from prompt_toolkit import PromptSession
from prompt_toolkit.patch_stdout import StdoutProxy
from prompt_toolkit.styles import Style
from prompt_toolkit.utils import get_cwidth

from bot.cli.terminal import output
from bot.cli.terminal.streams import read_lines

_DIM, _BOLD, _RED, _YELLOW, _MAGENTA, _CYAN = 2, 1, 91, 93, 95, 96
_STYLE = Style.from_dict({"bottom-toolbar": "noreverse bg:ansiblue fg:ansiwhite"})


class Screen:
    def __init__(self, write: Callable[[str], None], prefix: str, *, terminal: bool) -> None:
        self.status = ""
        self.deadline: float | None = None
        self._write = write
        self._terminal = terminal
        self._highlights = re.compile(
            rf"(?P<command>(?<!\S){re.escape(prefix)}\w+)|(?P<name>@\w+)"
            r"|(?P<aside>^#\d+|\([^()]*[0-9a-f]{16}[^()]*\))|(?P<shout>\b[A-Z]{4,}!)"
        )

    def chat(self, text: str) -> None:
        colours = {"command": _CYAN, "name": _YELLOW, "aside": _DIM, "shout": _RED}
        self._write(
            self._highlights.sub(
                lambda m: self._paint(m[0], colours[str(m.lastgroup)]), self._wrapped(text)
            )
        )

    def private(self, text: str) -> None:
        self._write(self._paint(self._wrapped(f"(only you) {text}"), _MAGENTA))

    def note(self, text: str) -> None:
        self._write(self._paint(self._wrapped(text), _BOLD))

    def toolbar(self) -> str:
        if self.deadline is None:
            return f" {self.status}"
        return f" {max(0, ceil(self.deadline - time.monotonic())):>2}s  {self.status}"

    def _wrapped(self, text: str) -> str:
        return wrapped(text, shutil.get_terminal_size().columns - 1) if self._terminal else text

    def _paint(self, text: str, code: int) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if self._terminal else text


def wrapped(text: str, width: int) -> str:
    """Broken at spaces. By columns rather than characters, since an emoji takes two."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and get_cwidth(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(f"  {word}" if lines else word)
    return "\n".join(lines)


def opened(prefix: str, typed: Callable[[str | None], None]) -> AbstractContextManager[Screen]:
    """`typed` is called from another thread with each line, and with None at the end."""
    interactive = sys.stdin.isatty() and sys.stdout.isatty()
    return (_terminal if interactive else _pipes)(prefix, typed)


@contextmanager
def _terminal(prefix: str, typed: Callable[[str | None], None]) -> Iterator[Screen]:
    def write(line: str) -> None:
        proxy.write(f"{line}\n")

    def listen() -> None:
        with suppress(EOFError, KeyboardInterrupt):
            while True:
                typed(session.prompt(handle_sigint=False, set_exception_handler=False))
        typed(None)

    screen = Screen(write, prefix, terminal=True)
    session: PromptSession[str] = PromptSession(
        "> ", bottom_toolbar=screen.toolbar, refresh_interval=0.25, style=_STYLE
    )
    with StdoutProxy(sleep_between_writes=0.05, raw=True) as proxy:
        output.log_to(write, write, chatty=False)
        thread = threading.Thread(target=listen, daemon=True)
        thread.start()
        try:
            yield screen
        finally:
            if session.app.is_running and session.app.loop:
                session.app.loop.call_soon_threadsafe(lambda: session.app.exit(exception=EOFError))
            thread.join(output.LAST_CHANCE)


@contextmanager
def _pipes(prefix: str, typed: Callable[[str | None], None]) -> Iterator[Screen]:
    def listen() -> None:
        # Opened anew, because a thread stuck in sys.stdin would hold its lock at exit.
        with open(sys.stdin.fileno(), "rb", closefd=False) as stdin:
            for line in read_lines(stdin):
                typed(line)
        typed(None)

    with output.nonblocking(chatty=False) as write:
        threading.Thread(target=listen, daemon=True).start()
        yield Screen(write, prefix, terminal=False)
