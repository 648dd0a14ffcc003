"""Asking at the keyboard, or of a pipe, until the answer will do. Each may raise EOFError."""

import re
import shutil
import textwrap
from collections.abc import Callable, Mapping
from typing import TextIO

from rich.console import Console
from rich.prompt import InvalidResponse, Prompt
from rich.text import Text, TextType

from bot.chat.clean import printable
from bot.cli.terminal.streams import at_a_keyboard, read_answer

WIDEST = 96
_GLUE = "\u00a0"  # A space at which no line is broken.


def tell(text: str, label: str = "") -> None:
    """A paragraph that hangs from its label. Unlike rich, it breaks no address or `command`."""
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


class _Prompt(Prompt):
    why_not: Callable[[str], str]

    @classmethod
    def get_input(
        cls, console: Console, prompt: TextType, password: bool, stream: TextIO | None = None
    ) -> str:
        if at_a_keyboard():
            line = super().get_input(console, prompt, password)
        else:
            line = read_answer(str(prompt))
            print("" if password else printable(line))
        return line if password else line.strip().strip("\"'“”")

    def process_response(self, value: str) -> str:
        if "\ufffd" in value or not value.replace("\t", "").isprintable():
            raise InvalidResponse("That has a character that cannot be read. Type it again.")
        if why := self.why_not(value):
            raise InvalidResponse(why)
        return value

    def on_validate_error(self, value: str, error: InvalidResponse) -> None:
        tell(str(error.message), "  ! ")


def ask(
    question: str, why_not: Callable[[str], str], default: str = "", *, password: bool = False
) -> str:
    """`why_not` says what to type instead, or nothing if the answer will do."""
    prompt = _Prompt(Text(printable(question)), password=password)
    prompt.why_not = why_not
    return prompt(default=default) if default else prompt()


def choose(question: str, options: Mapping[str, str]) -> str:
    """One of the keys, given by name or by number. The first is the default."""
    print()
    tell(question)
    names = {name.lower(): name for name in options}
    for number, (name, meaning) in enumerate(options.items(), 1):
        tell(meaning, f"  {number}. ")
        names |= {f"{number}": name, f"{number}.": name}
    why = f"Type a number from 1 to {len(options)}, then press Enter."
    return names[ask("Your choice", lambda it: "" if it.lower() in names else why, "1").lower()]


def agrees(question: str, *, usually: bool) -> bool:
    def why_not(answer: str) -> str:
        return "" if answer.lower() in ("y", "yes", "n", "no") else "Type yes or no."

    return ask(question, why_not, "yes" if usually else "no").lower().startswith("y")
