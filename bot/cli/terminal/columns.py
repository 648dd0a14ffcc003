from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from bot.chat.clean import printable


def print_columns(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Never wrapped or cut short, so that an id can be copied and a line can be searched for.

    Not rich's Table, which takes a minute over the stats of 50,000 people.
    """
    lines = [[printable(cell) for cell in row] for row in (heads, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(map(set_cell_size, line, widths)).rstrip())
