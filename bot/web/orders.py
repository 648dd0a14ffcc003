"""What the control room may ask of a table, and the form for opening a game."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeAlias, assert_never

from msgspec import Meta, Struct, inspect

from bot.chat import house_rules
from bot.chat.clean import clean
from bot.chat.lines import Line
from bot.chat.orders import MAX_REASON
from bot.chat.parser import Typed
from bot.chat.vocabulary import FOR_PLAYERS
from bot.chat.voice import Voice
from bot.games.catalog import GAMES
from bot.games.game import Refusal
from bot.match import commands as cmd
from bot.table.channel import Channel
from bot.table.room import Person
from bot.table.table import Table
from bot.web.frames import Data


class _Order(Struct, tag=str.lower, tag_field="do", forbid_unknown_fields=True):
    pass


class Open(_Order):
    game: str
    rules: dict[str, Any] = {}


class Host(_Order):
    verb: Literal["start", "pause", "resume", "stop", "again", "next"]
    mark: str | None = None


class Kick(_Order):
    player: str = ""  # An id, or else
    name: str = ""  # a name, as a mod would type it.


class Rewind(_Order):
    to: Annotated[int, Meta(ge=1)]
    mark: str
    reason: str = ""


class Play(_Order):
    """Only in a practice game."""

    verb: str
    rest: str = ""


Order: TypeAlias = Open | Host | Kick | Rewind | Play


async def carry_out(order: Order, channel: Channel, player: Person | None) -> str:
    """Returns why the table would not, or nothing. Raises Refusal if it never got that far."""
    match order:
        case Open(game, rules):
            async with channel.settled() as table:
                defaults = table.settings.defaults(table.room.traits)
            chosen = {name: clean(v) if isinstance(v, str) else v for name, v in rules.items()}
            return await channel.ask(cmd.Open(house_rules.choose_rules(game, defaults, chosen)))
        case Host(verb, mark):
            return await channel.ask(Typed(verb), mark=mark)
        case Kick(seated, name):
            return await channel.ask(
                cmd.Kick(clean(seated)) if seated else Typed("kick", clean(name))
            )
        case Rewind(to, mark, reason):
            return await channel.ask(cmd.Rewind(to, reason=clean(reason)[:MAX_REASON]), mark=mark)
        case Play(verb, rest):
            if player is None or verb not in FOR_PLAYERS:
                raise Refusal("spectator")
            return await channel.ask(Typed(verb, clean(rest)), person=player)
        case _:
            assert_never(order)


def forms(table: Table) -> list[Data]:
    """Each game's house rules, set as a bare `!rr open` would set them."""
    voice, defaults = Voice(table.settings.theme), table.settings.defaults(table.room.traits)
    return [
        {
            "game": game,
            "title": voice.say(Line(f"{game}.title")),
            "fields": [
                _field(field, defaults[game]) for field in house_rules.fields(game).values()
            ],
        }
        for game in GAMES
    ]


def _field(field: inspect.Field, defaults: Mapping[str, Any]) -> Data:
    common = {"name": field.name, "value": defaults.get(field.name, field.default)}
    match field.type:
        case inspect.BoolType():
            return common | {"kind": "switch"}
        case inspect.IntType(ge=least, le=most):
            return common | {"kind": "number", "least": least, "most": most}
        case inspect.LiteralType(values=values):
            return common | {"kind": "choice", "choices": values}
        case inspect.StrType(max_length=most):
            return common | {"kind": "text", "most": most}
    return common | {"kind": "names"}
