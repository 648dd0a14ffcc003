"""Checks a log as an outsider would: the chain, then every command through the rules again."""

from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path

import msgspec

from bot.archive import secret as secret_file
from bot.archive.shelf import fold
from bot.games.game import Refusal
from bot.match.commands import Open, Start
from bot.match.events import REVISION, Committed, Opened, Revealed
from bot.match.match import NONSENSE, Match
from bot.match.record import SHORT_HASH, Record
from bot.match.umpire import carry_out
from eventstore import DISK, Contents, Damaged, Disk, LogError, NewerFormat, read


class Forged(LogError):
    """The chain holds, but the rules and the dice would not have written this line."""

    def __init__(self, path: Path, line: int, why: str) -> None:
        super().__init__(path, f"line {line} does not check: {why}")
        self.line = line


@dataclass
class Verdict:
    records: int
    edited: bool
    over: bool = False
    checked: int = 0  # Records that were decided again. The rest await their secret.
    draws: int = 0
    seals: list[str] = field(default_factory=list)  # These two are to be compared with chat.
    hashes: list[str] = field(default_factory=list)


def verify(path: Path, disk: Disk = DISK) -> Verdict:
    """Raises LogError, naming the first bad line."""
    contents = read(path, Record, disk=disk)
    records = contents.records
    verdict = Verdict(len(records), edited=any(record.edited for record in records))
    if records:
        _decide_again(path, contents, _secrets(path, records, disk), verdict)
    if contents.torn:
        raise Damaged(path, contents.torn_line, "it was never finished")
    verdict.over = fold(path, contents).over
    return verdict


def _decide_again(
    path: Path, contents: Contents[Record], secrets: dict[str, bytes], verdict: Verdict
) -> None:
    records = contents.records
    match records[0]:
        case Record(command=Open(rules), events=(Opened(revision=revision), *_)):
            if revision > REVISION:
                raise NewerFormat(path, contents.lines[0], f"revision {revision} of the rules")
        case _:
            raise Forged(path, contents.lines[0], "it opens no game")
    match = Match(rules)
    for record, line, digest in zip(records, contents.lines, contents.hashes, strict=True):
        seal = next((e.commitment for e in record.events if type(e) is Committed), None)
        if seal in verdict.seals:
            raise Forged(path, line, "it goes back to dice whose secret was known")
        spent = secrets.get(match.commitment or "") if seal else None
        if spent and Revealed(spent.hex()) not in record.events:
            raise Forged(path, line, "the dice changed here, with the old secret not revealed")
        verdict.seals += [seal] if seal else []
        secret = secrets.get(seal or match.commitment or "")
        if secret is None:
            _check_still_sealed(path, contents, record.n, spent)
            return
        if why := _difference(match, record, secret, spent, edited=verdict.edited):
            raise Forged(path, line, why)
        verdict.checked, verdict.draws = record.n, record.draws
        verdict.hashes += [digest[:SHORT_HASH]] if match.over else []


def _secrets(path: Path, records: list[Record], disk: Disk) -> dict[str, bytes]:
    """By their seals: those revealed, and that of a game still under way on this machine."""
    events = [event for record in records for event in record.events]
    revealed = " ".join(event.secret for event in events if type(event) is Revealed).encode()
    found = {}
    for seal in (event.commitment for event in events if type(event) is Committed):
        if known := secret_file.find_in(revealed, seal):
            found[seal] = known
        elif kept := secret_file.fetch(disk, path, seal):
            found[seal] = kept.secret
    return found


def _check_still_sealed(
    path: Path, contents: Contents[Record], n: int, spent: bytes | None
) -> None:
    """Only the last stretch of an unfinished game may be without its secret."""
    excused = Revealed(spent.hex()) if spent else None
    for record, line in zip(contents.records[n - 1 :], contents.lines[n - 1 :], strict=True):
        if record.n > n and any(type(event) is Committed for event in record.events):
            why = "the dice changed here, and the old secret was lost or withheld"
            raise Forged(path, line, f"{why}, so the rolls before this line cannot be checked")
        if any(type(event) is Revealed and event != excused for event in record.events):
            raise Forged(path, line, "the secret it reveals is not the one that was committed to")
    if fold(path, contents).over:
        raise Forged(path, contents.lines[-1], "the game is over, but its secret is not revealed")


def _difference(
    match: Match, record: Record, secret: bytes, spent: bytes | None, *, edited: bool
) -> str | None:
    if record.message and record.message in match.messages:
        return "it repeats the message id of an earlier line"
    if isinstance(record.command, Start) and record.command.alphabetical and not edited:
        return "it dictates the alphabetical order"
    secretive = bool(match.hidden) or (match.rules.keeps_secrets and not match.state)
    try:
        due = carry_out(
            match,
            record.command,
            by=record.by,
            at=record.at,
            secret=secret,
            message=record.message,
            spent=spent,
        )
    except Refusal as refusal:
        return f"the rules refuse its command ({refusal.reason})"
    except NONSENSE:
        return "its command makes no sense at that point of the game"
    for recorded, expected in zip_longest(record.events, due.events):
        if recorded != expected:
            if secretive:  # The difference could be a card in somebody's hand.
                return "its events are not those that the rules and the dice give"
            return f"it has {_shown(recorded)} where the rules and dice give {_shown(expected)}"
    return None if record.draws == due.draws else f"it counts {record.draws} draws, not {due.draws}"


def _shown(event: object) -> str:
    return msgspec.json.encode(event).decode()[:200] if event else "nothing"
