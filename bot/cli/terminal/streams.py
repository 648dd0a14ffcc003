"""Standard input and output, made to behave on Windows as they do elsewhere."""

import errno
import io
import json
import os
import stat
import sys
from collections.abc import Iterator
from functools import cache
from typing import BinaryIO

MAX_LINE = 10_000


def use_utf8() -> None:
    """On Windows a pipe or file is otherwise in the local code page, which has no emoji."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def read_lines(source: BinaryIO) -> Iterator[str]:
    """Of standard input or a script, each as soon as it has arrived. A huge one is cut short."""
    assert isinstance(source, io.BufferedReader)
    # A file may have any line ends. A program on a pipe counts on one answer for each "\n".
    newline = None if source.seekable() else "\n"
    text = io.TextIOWrapper(source, json.detect_encoding(source.peek(4)), "replace", newline)
    while line := text.readline(MAX_LINE):
        rest = line
        while len(rest) == MAX_LINE and not rest.endswith("\n"):
            rest = text.readline(MAX_LINE)
        yield line.lstrip("\ufeff").rstrip("\r\n")  # Joined files have a mark each.


_piped = cache(read_lines)  # One reader for all the answers, as it reads ahead.


def at_a_keyboard() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def read_answer(prompt: str) -> str:
    """As `input`, but a pipe is decoded as a script is."""
    if at_a_keyboard():
        return input(prompt)
    print(prompt, end="", flush=True)
    if sys.stdin is None or (line := next(_piped(sys.stdin.buffer), None)) is None:
        raise EOFError
    return line


def reader_has_gone(error: OSError) -> bool:
    """Whether this came of printing to a closed pipe, as in `sixshot games | more`."""
    if sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def discard_output() -> None:
    """Or Python would try again at exit to write what is left, and end with status 120."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
