"""A few kinds of block that a terminal and Markdown can both show. All text in them is literal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Span:
    text: str
    style: str = ""


Words = str | Span | Sequence[str | Span]


@dataclass(frozen=True)
class Heading:
    words: Words


@dataclass(frozen=True)
class Line:
    words: Words = ""


@dataclass(frozen=True)
class Code:
    """Lines to show as they are. Those that open with `+` or `-` are a difference."""

    text: str


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[Words]]


Block = Heading | Line | Code | Table


@dataclass(frozen=True)
class Output:
    """What a command has to say: `data` for programs, and `blocks` for people."""

    data: Mapping[str, object]
    blocks: Sequence[Block]


def spans(words: Words) -> list[Span]:
    parts = [words] if isinstance(words, str | Span) else words
    return [Span(part) if isinstance(part, str) else part for part in parts]
