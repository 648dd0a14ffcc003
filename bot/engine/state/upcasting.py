"""Old records in today's shape. Files are never rewritten for this."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from bot.engine.commands import Rename, Rewind
from bot.engine.events import NameChanged, Pulled, Rewound, Rolled
from bot.engine.game import AnyGame
from bot.engine.record import SCHEMA, AnyRecord
from eventstore import Event


def upcast(game: AnyGame, state: Any, record: AnyRecord) -> AnyRecord:
    """`state` is the game's, before this record."""
    for schema in range(max(record.schema, 1) + 1, SCHEMA + 1):
        events = tuple(_SHARED[schema](record)) if schema in _SHARED else record.events
        if schema in game.upcasts:
            events = tuple(game.upcasts[schema](events, state))
        record = replace(record, events=events, schema=schema)
    return record


def _to_schema_2(record: AnyRecord) -> Iterator[Event]:
    """A pull gains its odds and a rewind its reason; a rename becomes an event."""
    command, sides = record.command, 0
    if type(command) is Rename and record.by:
        yield NameChanged(record.by)
    for event in record.events:
        if type(event) is Rolled:
            sides = event.sides
        elif type(event) is Pulled:
            event = replace(event, sides=sides)
        elif type(event) is Rewound and isinstance(command, Rewind) and not event.referee:
            event = replace(event, reason=command.reason)
        yield event


_SHARED: dict[int, Callable[[AnyRecord], Iterable[Event]]] = {2: _to_schema_2}
