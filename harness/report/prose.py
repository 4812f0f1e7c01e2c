"""Docstrings as HTML: Markdown with mathematics, and with no raw HTML or images."""

import re
from collections.abc import Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from harness.report.formulas import typeset

CODE_OR_FORMULA = re.compile(
    r"(`+)[^`]*\1|\\.|(?P<dollars>\$\$?)(?:[^$`\n]|\n(?![ \t]*\n))+(?P=dollars)(?!\d)"
)
BEFORE_BLOCK_MARK = re.compile(r"\n(?=[ \t]*(?:[-+*>=]|\d+[.)]))")


class _Docstrings(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(("https://", "http://"))


def _formula(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    token = tokens[index]
    return str(typeset(token.content, display=token.type != "math_inline"))


def _heading(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    """A docstring's headings rank below the page's own."""
    return "<h4>" if tokens[index].nesting > 0 else "</h4>"


def _markdown() -> MarkdownIt:
    markdown = _Docstrings("commonmark", {"html": False}).enable("table").disable("image")
    markdown.use(dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True)
    for kind in ("math_inline", "math_inline_double", "math_block"):
        markdown.add_render_rule(kind, _formula)
    for kind in ("heading_open", "heading_close"):
        markdown.add_render_rule(kind, _heading)
    return markdown


MARKDOWN = _markdown()


def _kept_whole(match: re.Match[str]) -> str:
    """A line of a formula that opens with `+` or `-` must not start a list."""
    return BEFORE_BLOCK_MARK.sub(" ", match[0]) if match["dollars"] else match[0]


def prose(docstring: str) -> Markup:
    return Markup(MARKDOWN.render(CODE_OR_FORMULA.sub(_kept_whole, docstring)))
