from collections.abc import Sequence

from rich.cells import cell_len

from bot.chat.clean import printable


def print_columns(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Never wrapped or cut short, so that an id can be copied and a line can be searched for."""
    lines = [[printable(cell) for cell in row] for row in (heads, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = (
            cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)
        )
        print("  ".join(cells).rstrip())
