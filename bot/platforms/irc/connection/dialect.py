"""How one server compares names and spells modes, as it says when the bot connects."""

import fnmatch
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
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
ACCOUNT_BAN = r"(?:[$~]a|R|~?account):"  # Solanum, UnrealIRCd and InspIRCd, old and new.

_CHARYBDIS_FAMILY = ("charybdis", "solanum", "ircd-seven")
_ACCOUNT_CAPS = frozenset({"account-notify", "account-tag", "extended-join", "sasl"})


class Dialect:
    def __init__(self, offered: Iterable[str] = (), enabled: Iterable[str] = ()) -> None:
        """Takes the capabilities that the server has, and those that it granted."""
        enabled = set(enabled)
        self.has_accounts = not _ACCOUNT_CAPS.isdisjoint(offered)
        self.tags_accounts = "account-tag" in enabled
        self.marks_history = "batch" in enabled
        self.echoes = "echo-message" in enabled
        self.bot_mode = ""
        self.list_modes = "b"
        self.whox = False
        self.joins_per_line = 50
        self._fold = _FOLDS["rfc1459"]
        self._ranks = {"@": "o", "+": "v"}  # Highest first.
        self._always_argued = "beIk"
        self._argued_when_set = "l"
        self._software = ""
        self._has_caller_id = False
        self._extban_prefix = self._extbans = self._account_extban = ""

    @property
    def registered_speech(self) -> str:
        """The mode that lets only accounts speak. Each family uses the other's for other ends."""
        is_charybdis = self._extban_prefix == "$" or self._software.startswith(_CHARYBDIS_FAMILY)
        return "R" if is_charybdis else "M"

    @property
    def rank_excuses_login(self) -> bool:
        """InspIRCd holds even operators to that mode, unless it is configured not to."""
        return not self._is_inspircd

    @property
    def private_command(self) -> str:
        """NOTICE, unless the server lets people refuse one (+g) and would give no sign of it."""
        is_silent = self._has_caller_id and not self.echoes and not self._is_inspircd
        return "PRIVMSG" if is_silent else "NOTICE"

    @property
    def account_ban(self) -> str | None:
        """What goes before an account's name to ban it."""
        name = self._account_extban or ("a" if self._extban_prefix else "R")
        is_offered = self._account_extban or name in self._extbans
        spelling = f"{self._extban_prefix}{name}:"
        return spelling if is_offered and re.fullmatch(ACCOUNT_BAN, spelling) else None

    @property
    def _is_inspircd(self) -> bool:
        return self._software.startswith("inspircd")

    def learn_software(self, version: str) -> None:
        self._software = version.lower()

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
                    self.list_modes = kinds[0]
                case "TARGMAX" if most := re.search(r"\bJOIN:([1-9][0-9]{0,3})", value):
                    self.joins_per_line = int(most[1])
                case "WHOX":
                    self.whox = True
                case "BOT" if len(value) == 1 and value.isalpha():
                    self.bot_mode = value
                case "CALLERID":
                    self._has_caller_id = True
                case "EXTBAN":
                    self._extban_prefix, _, self._extbans = value.rpartition(",")
                case "ACCOUNTEXTBAN":
                    self._account_extban = value.partition(",")[0]

    def fold(self, name: str) -> str:
        return name.translate(self._fold)

    def matches(self, mask: str, name: str) -> bool:
        return _matcher(self.fold(mask))(self.fold(name)) is not None

    def matching(self, mask: str, folded_names: Iterable[str]) -> Iterator[str]:
        return filter(_matcher(self.fold(mask)), folded_names)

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


@lru_cache(maxsize=8192)
def _matcher(mask: str) -> Callable[[str], re.Match[str] | None]:
    """Only `*` and `?` are wildcards: a bracket is a letter of a nick."""
    return re.compile(fnmatch.translate(mask.replace("[", "[[]"))).match
