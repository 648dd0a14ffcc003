"""The deck. A card is its name: `red 5`, `blue skip`, `green reverse`, `yellow draw2`, `wild4`."""

from math import ceil
from typing import Literal, TypeAlias, get_args

from bot.engine.lines import Line

Card: TypeAlias = str
Color: TypeAlias = Literal["red", "yellow", "green", "blue"]

COLORS: tuple[Color, ...] = get_args(Color)
WILDS = ("wild", "wild4")
FACE_DOWN = "?"

_NUMBERS = tuple(f"{color} {face}" for color in COLORS for face in "0" + "123456789" * 2)
_ACTIONS = tuple(f"{color} {face}" for color in COLORS for face in ("skip", "reverse", "draw2"))
_DECK = (*_NUMBERS, *_ACTIONS * 2, *WILDS * 4)
_FEW_SPECIALS = (*_NUMBERS, *_ACTIONS, "wild", "wild", "wild4")
_COLOR: dict[Card, Color] = {
    card: color for color in COLORS for card in _DECK if card.startswith(color)
}
_DEBTS = {"draw2": 2, "wild4": 4}


def deck(players: int, hand: int, *, few_specials: bool = False) -> tuple[Card, ...]:
    """A deck for each ten players or part of ten, or as many as the deal needs. Sorted by name."""
    cards = _FEW_SPECIALS if few_specials else _DECK
    decks = max(ceil(players / 10), ceil((players * hand + 1) / len(cards)))
    return tuple(sorted(cards * decks))


def color_of(card: Card) -> Color | None:
    return _COLOR.get(card)


def color_line(color: Color | None) -> Line:
    return Line(f"color.{color}")


def face_of(card: Card) -> str:
    return card.rpartition(" ")[2]


def is_number(card: Card) -> bool:
    return face_of(card).isdigit()


def debt_of(card: Card) -> int:
    return _DEBTS.get(face_of(card), 0)


def fits(card: Card, top: Card, color: Color | None) -> bool:
    """Only numbers match by face: a red Skip does not go on a blue Skip."""
    same_number = is_number(card) and face_of(card) == face_of(top)
    return card in WILDS or color_of(card) == color or same_number
