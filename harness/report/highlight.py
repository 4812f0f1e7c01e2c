"""Lean as coloured HTML."""

import pygments
from markupsafe import Markup
from pygments.formatters.html import HtmlFormatter
from pygments.lexers import get_lexer_by_name

LEXER = get_lexer_by_name("lean4", stripnl=False)
FORMATTER: "HtmlFormatter[str]" = HtmlFormatter(nowrap=True)


def lean_lines(code: str) -> list[Markup]:
    """One piece of HTML for each line, as Lean counts them."""
    html = pygments.highlight(code, LEXER, FORMATTER)
    return [Markup(line) for line in html.removesuffix("\n").split("\n")]
