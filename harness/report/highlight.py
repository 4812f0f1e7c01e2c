"""Lean as coloured HTML, in which some names are links."""

import re
from collections.abc import Callable, Iterator, Sequence
from html import escape
from typing import NamedTuple

from markupsafe import Markup
from pygments.lexers import get_lexer_by_name
from pygments.token import (
    Comment,
    Generic,
    Keyword,
    Name,
    Number,
    Operator,
    String,
    is_token_subtype,
)

LEXER = get_lexer_by_name("lean4")
COLOURS = (
    (Generic.Error, "gap"),
    (Comment, "comment"),
    (String.Doc, "comment"),
    (Keyword, "keyword"),
    (Name.Decorator, "keyword"),
    (Number, "literal"),
    (String, "literal"),
    (Operator, "operator"),
    (Name.Builtin.Pseudo, "operator"),
)
NAME_PART = r"(?:«[^»\n]*»|[^\W\d][\w'!?]*)"
NAME = re.compile(rf"(?<![\w.'!?»]){NAME_PART}(?:\.{NAME_PART})*")
IMPORT = re.compile(
    rf"^[ \t]*(?:public +)?(?:meta +)?import +(?:all +)?(?P<module>{NAME.pattern})", re.MULTILINE
)


class Link(NamedTuple):
    """The characters of some code from `start` up to `end`, and where they lead."""

    start: int
    end: int
    address: str


def name_links(code: str, address_of: Callable[[str], str | None]) -> list[Link]:
    """A link for each name in `code` that has an address."""
    found = ((name, address_of(name[0])) for name in NAME.finditer(code))
    return [Link(*name.span(), address) for name, address in found if address]


def import_links(code: str, address_of: Callable[[str], str | None]) -> list[Link]:
    """A link for each imported module that has an address."""
    found = ((line, address_of(line["module"])) for line in IMPORT.finditer(code))
    return [Link(*line.span("module"), address) for line, address in found if address]


def _anchor(code: str, link: Link) -> str:
    return f'<a href="{escape(link.address)}">{escape(code[link.start : link.end])}</a>'


def linked(code: str, links: Sequence[Link]) -> Markup:
    """Code with no colours. The links are in order, and do not overlap."""
    pieces, written = [], 0
    for link in links:
        pieces += [escape(code[written : link.start]), _anchor(code, link)]
        written = link.end
    return Markup("".join(pieces) + escape(code[written:]))


def _pieces(code: str, links: Sequence[Link]) -> Iterator[str]:
    """HTML in which no element spans two lines. A link inside a comment or string is left out."""
    link_at = {link.start: link for link in links}
    written = 0
    for start, kind, text in LEXER.get_tokens_unprocessed(code):
        colour = next(
            (colour for family, colour in COLOURS if is_token_subtype(kind, family)), None
        )
        if start >= written and start in link_at and colour not in ("comment", "literal"):
            yield _anchor(code, link_at[start])
            written = link_at[start].end
        lines = escape(text[max(written - start, 0) :], quote=False).split("\n")
        yield "\n".join(
            f'<span class="{colour}">{line}</span>' if colour and line else line for line in lines
        )


def coloured(code: str, links: Sequence[Link] = ()) -> Markup:
    """HTML with one line for each line of the code, as Lean counts them."""
    whole_lines = code.removesuffix("\n") + "\n"
    return Markup("".join(_pieces(whole_lines, links)).removesuffix("\n"))
