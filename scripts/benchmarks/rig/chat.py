"""What viewers say, and how they read the bot. Only names and commands are relied on."""

from collections.abc import Iterator
from random import Random

PROMPT = r"(?i:@(?P<player>viewer\d+))\b[^@]*?(?P<move>!(?:pull|pass|steal))\b"
OVER = r"[0-9a-f]{64}"  # The dice secret.

_WORDS = ("lol", "no way", "that was close", "gg", "KEKW", "who is next?", "hi chat", "é", "😂")


def viewers(count: int, first: int = 0) -> list[str]:
    return [f"viewer{number}" for number in range(first, first + count)]


def chatter(count: int) -> Iterator[tuple[str, str]]:
    """Pairs of name and text, from fifty viewers. It is the same every time, and no command."""
    random, names = Random(1), viewers(50)
    for _ in range(count):
        yield random.choice(names), " ".join(random.choices(_WORDS, k=random.randint(1, 10)))
