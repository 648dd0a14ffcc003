"""What a game writes can be read back, verified, and rid of a person."""

import json
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from msgspec.structs import replace

from bot.storage.folders import ChannelFolder
from bot.storage.forgetting.forget import forget
from bot.storage.game.verify import verify
from eventstore import Log
from tests.conformance.lack import doing, require
from tests.conformance.play import PEOPLE, samples


def its_records_read_back_as_written(game):
    for record in (record for play in samples(game) for record in play.match.records):
        for event in record.events:
            name = type(event).__name__
            require(type(event) in game.events, f"`{name}` must be declared in its `model` module")
            require(
                _read_back(game, replace(record, events=(event,)), name).events == (event,),
                f"`{name}` does not read back as written: {event} must match its fields' types",
            )
        name = type(record.command).__name__
        require(_read_back(game, record, name) == record, f"`{name}` does not read back as written")


def _read_back(game, record, name):
    with doing(f"writing and reading `{name}`"):
        return msgspec.json.decode(msgspec.json.encode(record), type=game.record)


def its_logs_verify(game):
    with _written(game) as (_, logs):
        for verdict in map(verify, logs):
            require(
                not verdict.dice.fault,
                "each die must be a `Rolled`, a `Picked` or counted by `draws`: "
                f"{verdict.dice.fault}",
            )
            require(
                not verdict.fault,
                f"its rules must use nothing but the state and the dice: {verdict.fault}",
            )


def a_person_can_be_forgotten(game):
    person = PEOPLE[1]
    with _written(game) as (data, logs):
        forget(data, person.login)
        for log in logs:
            for record in map(json.loads, log.read_text("utf-8").splitlines()):
                for part in (record["command"], *record["events"]):
                    _require_unnamed(person, part)
            fault = verify(log).fault
            require(not fault, f"its rules must not depend on players' names or ids: {fault}")


def _require_unnamed(person, part):
    for field, value in part.items():
        text = json.dumps(value).casefold()
        require(
            person.id not in text and person.login not in text,
            f"`{part['type']}.{field}` still names a forgotten person: "
            "type it as `PlayerId`, `PlayerName` or `FreeText`",
        )


@contextmanager
def _written(game):
    """A data folder that holds the samples, and their logs."""
    with TemporaryDirectory() as data:
        folder = ChannelFolder(Path(data), "test-room")
        folder.path.mkdir(parents=True)
        for number, play in enumerate(samples(game), 1):
            with doing("writing a log"), Log(folder.game(number), game.record) as log:
                log.append(*play.match.records)
        yield folder.data, [*map(folder.game, folder.numbers())]


CHECKS = its_records_read_back_as_written, its_logs_verify, a_person_can_be_forgotten
