"""One line of the doctor's report."""

from typing import Literal

from msgspec import Struct


class Finding(Struct, frozen=True):
    level: Literal["ok", "warning", "failed"]
    what: str
    remedy: str = ""  # Every warning and failure has one, in words a non-programmer can follow.
