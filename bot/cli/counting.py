"""A question for a channel's index, from a command that may run beside the bot."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import TypeVar

from bot.cli.terminal.progress import with_progress
from bot.projections.stats.index import Index, Scope
from bot.projections.stats.tables import Tables
from bot.storage.folders import ChannelFolder

T = TypeVar("T")


def read_index(folder: ChannelFolder, query: Callable[[Tables], T]) -> T:
    progress = partial(with_progress, what=f"Reading the games of {folder.key}")
    with closing(Index(folder, progress)) as index:
        return index.read(Scope(), query)
