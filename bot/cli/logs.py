"""The commands that list, check, mend and change logs."""

import time
from typing import Annotated

from cyclopts import Parameter

from bot.archive import forget as forgetting
from bot.archive import repair as repairing
from bot.archive import verify as verifying
from bot.archive.book import Book
from bot.archive.shelf import find, is_superseded, load, making_sense, shelves
from bot.chat import narrator
from bot.chat.clean import clean
from bot.chat.orders import MAX_REASON
from bot.chat.voice import Voice
from bot.cli.columns import print_columns
from bot.cli.config import ConfigOption, DataOption, load_config
from bot.cli.problems import Failure, Misuse
from bot.games.game import Refusal
from bot.match.commands import Rewind
from bot.match.match import Match
from bot.match.rewinds import check_target
from bot.table.inputs import THE_HOST
from eventstore import LogError

LogArgument = Annotated[
    str | None, Parameter(help="A log's path, or a game's id. Default: the latest game.")
]


def games(*, data: DataOption = None, config: ConfigOption = None) -> None:
    """List the games that have been played."""
    folder = load_config(config, data).data
    rows = []
    for path in (shelf.path(n) for shelf in shelves(folder) for n in shelf.numbers()):
        try:
            with making_sense(path):
                rows.append([path.stem, *_summary(load(path))])
        except LogError as error:
            rows.append([path.stem, "", "", "", "", error.why])
    if rows:
        print_columns(["id", "opened", "game", "players", "moves", "result"], rows)
    else:
        print(f"No game has been played in {folder} yet.")


def _summary(match: Match) -> list[str]:
    opened = match.records[0].at.astimezone().strftime("%Y-%m-%d %H:%M")
    players, moves = len(match.standing.seated or match.entrants), len(match.standing.moves())
    return [opened, match.game.name, str(players), str(moves), _outcome(match)]


def _outcome(match: Match) -> str:
    if not match.over:
        return "signing up" if match.phase == "lobby" else "in play"
    if winner := match.standing.winner:
        return f"won by {match.people[winner].name}"
    return "stopped" if match.standing.stopped else "nobody won"


def rewind(
    log: LogArgument = None,
    n: Annotated[str | None, Parameter(help="The number of the first move to void.")] = None,
    /,
    *,
    reason: Annotated[str, Parameter(help="Why, for the log.")] = "",
    yes: Annotated[bool, Parameter(name=["--yes", "-y"], negative="", help="Do not ask.")] = False,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Void a move and all moves after it, while the bot is stopped."""
    log, n = (log, n) if n else (None, log)
    if not (n and n.removeprefix("#").isdecimal() and len(n) < 10):
        raise Misuse(
            "give the move's number, as in `sixshot rewind 7`. `sixshot replay` shows them."
        )
    settings = load_config(config, data)
    path = find(settings.data, log)
    load(path)  # So that no lock is left beside a file that is no log.
    if is_superseded(path):
        raise Failure(
            f"{path.stem} is closed for good, because its channel has opened another game."
        )
    command = Rewind(int(n.removeprefix("#")), reason=clean(reason)[:MAX_REASON])
    book = Book.open(path)
    voice = Voice(settings.tables.theme, book.match)
    try:
        check_target(book.match, command.to)
        print(f"Rewinding {path.stem} to #{command.to} voids:")
        for move in book.match.standing.moves(since=command.to):
            with making_sense(path):
                print(f"  {voice.say(narrator.brief(book.match, move))}")
        if not (yes or _agrees()):
            raise Failure("nothing was changed.")
        record = book.carry_out(command, THE_HOST, time.time())
        book.save()
    except Refusal as refusal:
        why = "is already void" if refusal.reason == "already_void" else "is not a move"
        raise Failure(f"#{command.to} {why}. `sixshot replay` shows the numbers.") from None
    finally:
        book.close()
    print(voice.say_all(narrator.narrate(book.match, record, book.match.hidden)))


def _agrees() -> bool:
    try:
        return input("Go ahead? [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False


def verify(
    log: LogArgument = None, /, *, data: DataOption = None, config: ConfigOption = None
) -> None:
    """Check a log's chain, every roll, and every command against the rules."""
    path = find(load_config(config, data).data, log)
    verdict = verifying.verify(path)
    print(f"{path.stem} checks: the chain holds over all {verdict.records} records.")
    if verdict.checked:
        print(
            f"{verdict.checked} records and {verdict.draws} draws are as the rules and dice give."
        )
    if unchecked := verdict.records - verdict.checked:
        print(f"NOT CHECKED: the dice of the last {unchecked} records, whose secret is not out.")
    print(f"Compare with chat. Dice seal: {', '.join(verdict.seals)}")
    if verdict.edited:
        print("This log was edited to forget someone: the hash said in chat no longer applies.")
    elif verdict.hashes:
        print(f"Compare with chat. Log: {', '.join(verdict.hashes)}")


def repair(
    log: LogArgument = None, /, *, data: DataOption = None, config: ConfigOption = None
) -> None:
    """Keep the sound beginning of a damaged log, and a backup of all of it."""
    path = find(load_config(config, data).data, log)
    if done := repairing.repair(path):
        print(f"{path.stem}: kept {done.kept} records, and dropped all from line {done.line} on.")
        print(f"The whole file as it was is in {done.backup}")
    else:
        print(f"{path.stem} is not damaged, so nothing was changed.")


def forget(
    name: Annotated[str, Parameter(help="Their login, or the name that chat shows.")],
    /,
    *,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Remove a person from every log and from the stats, while the bot is stopped."""
    if not (name := clean(name).lstrip("@")):
        raise Misuse("give the name of the person to forget.")
    folder = load_config(config, data).data
    done = forgetting.forget(folder, name)
    if not (done.logs or done.deleted or done.unreadable):
        raise Failure(f"no log in {folder} names {name}. Check the spelling.")
    print(f"Removed from {len(done.logs)} logs and from the stats.")
    for path in done.deleted:
        print(f"Deleted {path}, which named them too.")
    if done.unreadable:
        faults = "; ".join(map(str, done.unreadable))
        raise Failure(
            f"these still name them. Repair or delete them, then run this again: {faults}"
        )
