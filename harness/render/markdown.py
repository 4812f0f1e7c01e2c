"""Blocks as GitHub's Markdown."""

import re
from collections.abc import Iterable

from harness.literal import harmless
from harness.render.document import Block, Code, Heading, Line, Table, Words, spans

SPECIAL = re.compile(r"([\\`*_\[\]<>|&#~$!@])")


def _text(words: Words) -> str:
    return SPECIAL.sub(r"\\\1", " ".join("".join(span.text for span in spans(words)).split()))


def _row(cells: Iterable[Words]) -> str:
    return f"| {' | '.join(map(_text, cells))} |"


def _block(block: Block) -> str:
    match block:
        case Heading(words):
            return f"### {_text(words)}"
        case Line(words):
            return _text(words)
        case Code(text):
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            return f"{fence}diff\n{text}\n{fence}"
        case Table(header, rows):
            lines = [_row(header), _row("---" for _ in header), *map(_row, rows)]
            return "\n".join(lines) if rows else ""


def markdown(blocks: Iterable[Block]) -> str:
    return harmless("\n\n".join(filter(None, map(_block, blocks))) + "\n")
