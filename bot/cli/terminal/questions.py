"""Asking at the keyboard, or of a pipe, until the answer will do. Each may raise EOFError."""

import getpass
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Mapping
from typing import TypeVar

from bot.chat.clean import printable

T = TypeVar("T")

WIDEST = 96
_GLUE = "\u00a0"  # A space at which no line is broken.


def tell(text: str, label: str = "") -> None:
    """A paragraph that hangs from its label. Addresses and `commands` are never broken."""
    width = min(shutil.get_terminal_size((WIDEST, 0)).columns, WIDEST) - 1
    wrapped = textwrap.fill(
        re.sub("`[^`]*`", lambda quoted: quoted[0].replace(" ", _GLUE), printable(text)),
        width,
        initial_indent=label,
        subsequent_indent=" " * len(label),
        break_long_words=False,
        break_on_hyphens=False,
    )
    print(wrapped.replace(_GLUE, " "), flush=True)


def ask(question: str, read: Callable[[str], T], default: str = "") -> T:
    """`read` raises ValueError, saying what to type instead."""
    prompt = f"{question} [{default}]: " if default else f"{question}: "
    while True:
        try:
            return read(_typed(prompt).strip().strip("\"'“”") or default)
        except ValueError as error:
            tell(str(error), "  ! ")


def choose(question: str, options: Mapping[str, str]) -> str:
    """One of the keys, given by name or by number. The first is the default."""
    print()
    tell(question)
    widest = max(map(len, options))
    for number, (name, meaning) in enumerate(options.items(), 1):
        tell(meaning, f"  {number}. {name:{widest}}  ")

    def read(answer: str) -> str:
        for number, name in enumerate(options, 1):
            if answer.lower().rstrip(".") in (str(number), name.lower()):
                return name
        raise ValueError(f"Type a number from 1 to {len(options)}, then press Enter.")

    return ask("Your choice", read, "1")


def agrees(question: str, *, usually: bool) -> bool:
    def read(answer: str) -> bool:
        if answer.lower() not in ("y", "yes", "n", "no"):
            raise ValueError("Type yes or no.")
        return answer.lower().startswith("y")

    return ask(question, read, "yes" if usually else "no")


def whole_number(answer: str, least: int, most: int) -> int:
    if not (answer.isdecimal() and len(answer) < 10 and least <= int(answer) <= most):
        raise ValueError(f"Type a whole number from {least} to {most}.")
    return int(answer)


def number(question: str, least: int, most: int, default: int) -> int:
    return ask(question, lambda answer: whole_number(answer, least, most), str(default))


def password(question: str) -> str:
    while True:
        try:
            return _typed(f"{question} (not shown; Enter for none): ", hidden=True)
        except ValueError as error:
            tell(str(error), "  ! ")


def _typed(prompt: str, *, hidden: bool = False) -> str:
    if sys.stdin is None:
        raise EOFError
    if sys.stdin.isatty():
        line = getpass.getpass(prompt) if hidden else input(prompt)
    else:
        line = input(prompt).rstrip("\r")  # As PowerShell pipes it.
        print("" if hidden else printable(line))
    if not line.replace("\t", "").isprintable():
        raise ValueError("That has an invisible character in it. Type it again, by hand.")
    return line
