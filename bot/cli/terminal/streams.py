"""Standard input and output, made to behave on Windows as they do elsewhere."""

import errno
import io
import os
import stat
import sys


def use_utf8() -> None:
    """On Windows a pipe or file is otherwise in the local code page, which has no emoji."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        # PowerShell begins with a byte order mark. Bad bytes stay recognisable, to be refused.
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape")


def reader_has_gone(error: OSError) -> bool:
    """Whether this came of printing to a closed pipe, as in `sixshot games | more`."""
    if sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def discard_output() -> None:
    """Or Python would try again at exit to write what is left, and end with status 120."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
