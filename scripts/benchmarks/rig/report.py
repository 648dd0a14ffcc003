"""Figures, and the Markdown table that shows them."""

import os
import platform
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass
from pathlib import Path
from statistics import median


@dataclass(frozen=True, kw_only=True)
class Row:
    work: str
    ours: str
    peer: str = ""
    ratio: str = ""
    target: str
    met: bool | None  # None if it is only for comparison.


def faster(
    work: str, ours: Sequence[float], peer: str, theirs: Sequence[float], unit: str, least: float
) -> Row:
    """Rates from the same rounds. Dividing within a round cancels most of the machine's moods."""
    ratios = [a / b for a, b in zip(ours, theirs, strict=True)]
    return Row(
        work=work,
        ours=f"{median(ours):,.0f} {unit}/s",
        peer=f"{peer}: {median(theirs):,.0f}",
        ratio=spread(ratios),
        target=f"at least {least:g}x",
        met=median(ratios) >= least,
    )


def spread(ratios: Sequence[float]) -> str:
    digits = 2 if median(ratios) < 5 else 1
    return f"{median(ratios):.{digits}f}x ({min(ratios):.{digits}f} to {max(ratios):.{digits}f})"


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{2 if seconds < 0.01 else 1 if seconds < 0.1 else 0}f} ms"


def table(rows: Sequence[Row]) -> str:
    lines = ["| Work | Sixshot | Compared with | Ratio | Target | Result |", "|---" * 6 + "|"]
    for row in rows:
        cells = [*astuple(row)[:-1], {True: "met", False: "**missed**", None: ""}[row.met]]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


def hardware() -> str:
    processor = platform.processor()
    with suppress(OSError):
        if found := re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text()):
            processor = found[1]
    return (
        f"{os.cpu_count()} cores of {processor or platform.machine()}; {platform.system()}; "
        f"{platform.python_implementation()} {platform.python_version()}."
    )
