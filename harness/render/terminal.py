"""Blocks as a terminal shows them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text

from harness.literal import without_commands, without_controls
from harness.render.document import Block, Code, Heading, Line, Table, Words, spans

DIFFERENCE = {"+ ": "green", "- ": "red"}


def _text(words: Words, style: str = "") -> Text:
    parts = ((without_controls(span.text), span.style) for span in spans(words))
    return Text.assemble(*parts, style=style)


def _lines(row: list[Text]) -> Iterable[Sequence[Text]]:
    if not any("\n" in cell.plain for cell in row):
        return [row]
    return zip_longest(*(cell.split("\n") for cell in row), fillvalue=Text())


def _aligned(rows: list[list[Text]], widths: list[int]) -> Text:
    """Rows that need no wrapping. Laying them out here is many times faster than in a grid."""
    text = Text()
    for row in rows:
        gap = 0
        for cell, width in zip(row, widths, strict=True):
            if cell:
                text.append(" " * (gap + 2)).append_text(cell)
                gap = width - cell_len(cell.plain)
            else:
                gap += width + 2
        text.append("\n")
    text.rstrip()
    return text


def _table(table: Table, width: int) -> RenderableType:
    cells = [[_text(cell) for cell in row] for row in table.rows]
    rows = [list(line) for row in cells for line in _lines(row)]
    widths = [max(cell_len(cell.plain) for cell in column) for column in zip(*rows, strict=True)]
    if sum(widths) + 2 * len(widths) <= width:
        return _aligned(rows, widths)
    grid = Grid.grid(padding=(0, 2))
    for needed in widths:
        grid.add_column(overflow="fold", no_wrap=needed <= width // 4)
    for row in cells:
        grid.add_row(*row)
    return Padding(grid, (0, 0, 0, 2), expand=False)


def _renderables(blocks: Iterable[Block], width: int) -> Iterator[RenderableType]:
    for block in blocks:
        match block:
            case Heading(words):
                yield _text(words, "bold")
            case Line(words):
                yield _text(words)
            case Code(text):
                for line in without_controls(text).splitlines():
                    yield Text(f"    {line}", style=DIFFERENCE.get(line[:2], ""))
            case Table(rows=rows) if rows:
                yield _table(block, width)


def terminal_text(blocks: Iterable[Block]) -> str:
    """The blocks laid out for stdout, in colour if that is a terminal."""
    console = Console(highlight=False)
    with console.capture() as capture:
        for renderable in _renderables(blocks, console.width):
            console.print(renderable, soft_wrap=isinstance(renderable, Text))
    return without_commands(capture.get())
