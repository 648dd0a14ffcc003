"""How one server compares names and spells modes, as it says when the bot connects."""

import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from string import ascii_lowercase, ascii_uppercase

_FOLDS = {
    name: str.maketrans(ascii_uppercase + upper, ascii_lowercase + lower)
    for name, upper, lower in [
        ("ascii", "", ""),
        ("rfc1459", "[]\\~", "{}|^"),
        ("rfc1459-strict", "[]\\", "{}|"),
        ("strict-rfc1459", "[]\\", "{}|"),
    ]
}
_ACCOUNT_CAPS = frozenset({"account-notify", "account-tag", "extended-join", "sasl"})


class Dialect:
    def __init__(self, offered: Iterable[str] = ()) -> None:
        offered = set(offered)
        self.has_accounts = bool(offered & _ACCOUNT_CAPS)
        self.tags_accounts = "account-tag" in offered
        self.whox = False
        self.joins_per_line = 50
        self._fold = _FOLDS["rfc1459"]
        self._ranks = {"@": "o", "+": "v"}  # Highest first.
        self._always_argued = "beIk"
        self._argued_when_set = "l"

    def learn(self, tokens: Iterable[str]) -> None:
        """Take in a line of ISUPPORT."""
        for token in tokens:
            key, _, value = token.partition("=")
            match key:
                case "CASEMAPPING":
                    self._fold = _FOLDS.get(value, _FOLDS["ascii"])
                case "PREFIX":
                    modes, _, signs = value.removeprefix("(").partition(")")
                    self._ranks = dict(zip(signs, modes, strict=False))
                case "CHANMODES" if len(kinds := value.split(",")) >= 3:
                    self._always_argued, self._argued_when_set = kinds[0] + kinds[1], kinds[2]
                case "TARGMAX" if most := re.search(r"\bJOIN:([1-9][0-9]{0,3})", value):
                    self.joins_per_line = int(most[1])
                case "WHOX":
                    self.whox = True

    def fold(self, name: str) -> str:
        return name.translate(self._fold)

    def matches(self, mask: str, name: str) -> bool:
        return fnmatchcase(self.fold(name), self.fold(mask).replace("[", "[[]"))

    def is_rank(self, mode: str) -> bool:
        return mode in self._ranks.values()

    def is_op(self, ranks: str) -> bool:
        """Whether one of these is operator or above."""
        above, op, _ = "".join(self._ranks.values()).partition("o")
        return bool(op) and any(rank in above + op for rank in ranks)

    def unprefix(self, entry: str) -> tuple[str, str]:
        """`@+alice` from a list of names is `("ov", "alice")`."""
        name = entry.lstrip("".join(self._ranks))
        return "".join(self._ranks[sign] for sign in entry.removesuffix(name)), name

    def changes(self, modes: str, arguments: Iterable[str]) -> Iterator[tuple[bool, str, str]]:
        """Each change in a MODE line: whether it is set, its letter and its argument."""
        remaining, on = iter(arguments), True
        for mode in modes:
            if mode in "+-":
                on = mode == "+"
                continue
            argued = self._always_argued + (self._argued_when_set if on else "")
            yield on, mode, next(remaining, "") if mode in argued or self.is_rank(mode) else ""
