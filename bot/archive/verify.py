"""Checks a log as an outsider would: the chain, then every command through the rules again."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path

import msgspec

from bot.archive.shelf import fold, secret_path
from bot.games.dice import SECRET_BYTES, commitment
from bot.games.game import Refusal
from bot.match.commands import Open, Start
from bot.match.events import REVISION, Committed, Opened, Revealed
from bot.match.match import Match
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
        if seal and (match.commitment or seal in verdict.seals):
            raise Forged(path, line, "the dice changed here, and not to fresh ones after a reveal")
        verdict.seals += [seal] if seal else []
        secret = secrets.get(seal or match.commitment or "")
        if secret is None:
            _check_still_sealed(path, contents, record.n)
            return
        if why := _difference(match, record, secret, edited=verdict.edited):
            raise Forged(path, line, why)
        verdict.checked, verdict.draws = record.n, record.draws
        verdict.hashes += [digest[:SHORT_HASH]] if match.over else []


def _secrets(path: Path, records: list[Record], disk: Disk) -> dict[str, bytes]:
    """By their commitments: those revealed, and that of a game still under way on this machine."""
    texts = [e.secret for record in records for e in record.events if type(e) is Revealed]
    with suppress(OSError, ValueError):
        texts.append(disk.read(secret_path(path)).decode())
    found = {}
    for text in texts:
        with suppress(ValueError):
            if len(secret := bytes.fromhex(text)) == SECRET_BYTES:
                found[commitment(secret)] = secret
    return found


def _check_still_sealed(path: Path, contents: Contents[Record], n: int) -> None:
    """Only the last stretch of an unfinished game may be without its secret."""
    for record, line in zip(contents.records[n - 1 :], contents.lines[n - 1 :], strict=True):
        kinds = set(map(type, record.events))
        if Revealed in kinds:
            raise Forged(path, line, "the secret it reveals is not the one that was committed to")
        if Committed in kinds and record.n > n:
            raise Forged(path, line, "the dice changed here, and the old secret was never revealed")
    if fold(path, contents).over:
        raise Forged(path, contents.lines[-1], "the game is over, but its secret is not revealed")


def _difference(match: Match, record: Record, secret: bytes, *, edited: bool) -> str | None:
    if record.message and record.message in match.messages:
        return "it repeats the message id of an earlier line"
    if isinstance(record.command, Start) and record.command.alphabetical and not edited:
        return "it dictates the alphabetical order"
    secretive = bool(match.hidden) or (match.rules.keeps_secrets and not match.state)
    try:
        due = carry_out(
            match, record.command, by=record.by, at=record.at, secret=secret, message=record.message
        )
    except Refusal as refusal:
        return f"the rules refuse its command ({refusal.reason})"
    except (LookupError, ValueError, AssertionError):
        return "its command makes no sense at that point of the game"
    for recorded, expected in zip_longest(record.events, due.events):
        if recorded != expected:
            if secretive:  # The difference could be a card in somebody's hand.
                return "its events are not those that the rules and the dice give"
            return f"it has {_shown(recorded)} where the rules and dice give {_shown(expected)}"
    return None if record.draws == due.draws else f"it counts {record.draws} draws, not {due.draws}"


def _shown(event: object) -> str:
    return msgspec.json.encode(event).decode()[:200] if event else "nothing"
