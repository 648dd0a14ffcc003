"""Findings, as `setup` and `doctor` show them."""

from collections.abc import Iterable
from pathlib import Path

from bot.cli.terminal.questions import tell
from bot.cli.terminal.spelling import respelt
from bot.platforms.description import Finding

_LABELS = {"ok": "  ok       ", "warning": "  warning  ", "failed": "  FAILED   "}


def report(findings: Iterable[Finding], config: Path | None) -> int:
    """Show each as it comes, and return how many failed."""
    failures = 0
    for finding in findings:
        label = _LABELS[finding.level]
        tell(finding.what.removesuffix("."), label)
        if finding.remedy:
            tell(respelt(finding.remedy, config), "-> ".rjust(len(label) + 3))
        failures += finding.level == "failed"
    return failures
