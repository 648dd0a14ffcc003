"""A channel's index, for a command that may run beside the bot."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import TypeVar

from bot.projections.stats.index import Index
from bot.storage.folders import ChannelFolder

T = TypeVar("T")

SHOWN_AFTER = 1.0  # Seconds, after which there is a progress bar.


def open_index(folder: ChannelFolder) -> closing[Index]:
    return closing(Index(folder, partial(with_progress, what=f"Reading the games of {folder.key}")))


def with_progress(items: Sequence[T], what: str) -> Iterator[T]:
    """It goes to stderr, so that what is printed can still be piped."""
    began = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - began > SHOWN_AFTER:
            yield from _shown(items, done, what)
            return
        yield item


def _shown(items: Sequence[T], done: int, what: str) -> Iterator[T]:
    from rich.console import Console
    from rich.progress import Progress

    if not sys.stderr.isatty():
        print(f"{what}: {len(items) - done:,} of {len(items):,} to go...", file=sys.stderr)
        yield from items[done:]
        return
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        yield from bar.track(items[done:], len(items), done, description=what)
