"""`sixshot verify`."""

from pathlib import Path

from bot.chat.clean import printable
from bot.cli.options import ConfigOption, DataOption, LogArgument
from bot.config.loading import load_config
from bot.storage.channel.channel_events import ChannelRecord
from bot.storage.folders import (
    CHANNEL_LOG,
    find_any,
)
from bot.storage.game import verify as verifying
from eventstore import Damaged, read


def verify(
    log: LogArgument = None, /, *, data: DataOption = None, config: ConfigOption = None
) -> None:
    """Check a log's chain, every roll, and every command against the rules."""
    path = find_any(load_config(config, data).data, log)
    if path.name == CHANNEL_LOG:
        _verify_channel_log(path)
        return
    verdict = verifying.verify(path)
    print(f"{path.stem} {'does not check' if verdict.fault else 'checks'}.")
    rules = f"revision {verdict.revision} of the rules of {verdict.game}"
    for name, check, passed in (
        ("Chain", verdict.chain, f"the chain holds over all {verdict.records} records"),
        ("Dice", verdict.dice, f"{verdict.draws} draws follow from the sealed secret"),
        ("Rules", verdict.rules, f"{verdict.rules.passed} records are as {rules} gives"),
    ):
        print(f"{name}: {printable(_finding(verdict, check, passed))}.")
    if verdict.fault:
        raise verdict.fault
    print(f"Compare with chat. Dice seal: {', '.join(verdict.seals)}")
    if verdict.edited:
        print("This log was edited to forget someone: the hash said in chat no longer applies.")
    elif verdict.hashes:
        print(f"Compare with chat. Log: {', '.join(verdict.hashes)}")


def _verify_channel_log(path: Path) -> None:
    contents = read(path, ChannelRecord)
    if contents.torn:
        raise Damaged(path, contents.torn_line, "it was never finished")
    print(f"{path} checks: the chain holds over all {len(contents.records)} records.")


def _finding(verdict: verifying.Verdict, check: verifying.Check, passed: str) -> str:
    if check.fault:
        is_wrong = isinstance(check.fault, Damaged | verifying.Forged)
        return f"{'FAILED' if is_wrong else 'NOT CHECKED'}: {check.fault.why}"
    if not verdict.records:
        return "NOT CHECKED, since the chain is broken"
    if check.passed == verdict.records:
        return passed
    unchecked = f"NOT CHECKED: {verdict.records - check.passed} records, whose secret is not out"
    return f"{passed}. {unchecked}" if check.passed else unchecked
