"""Markdown with mathematics as HTML. Raw HTML stays text, and nothing is embedded."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from harness.report.formulas import typeset
from harness.report.highlight import linked, name_links

CODE_OR_FORMULA = re.compile(
    r"(`+)[^`]*\1|\\.|(?P<dollars>\$\$?)(?:[^$`\n]|\n(?![ \t]*\n))+(?P=dollars)(?!\d)"
)
BEFORE_BLOCK_MARK = re.compile(r"\n(?=[ \t]*(?:[-+*>=]|\d+[.)]))")
WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)
OTHER_SCHEME = re.compile(r"[^/]*:")


def _nowhere(_: str) -> None:
    return None


@dataclass(frozen=True)
class Setting:
    """Where a text stands in the site."""

    address_of_name: Callable[[str], str | None] = _nowhere
    """Where a Lean name between backticks leads."""
    address_of_path: Callable[[str], str | None] = _nowhere
    """Where a link to a file of the project leads."""
    top_heading: int = 4
    """The rank of its highest headings. A docstring's rank below the page's own."""


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(WEB_ADDRESS.match(url) or not OTHER_SCHEME.match(url))


def _address(target: object, setting: Setting) -> str | None:
    if WEB_ADDRESS.match(str(target)):
        return str(target)
    return setting.address_of_path(unquote(str(target).partition("#")[0]))


class _Renderer(RendererHTML):
    """Each method renders the tokens of its name. `env` holds the setting and the open link."""

    def math_inline(self, tokens: Sequence[Token], idx: int, options: object, env: EnvType) -> str:
        return str(typeset(tokens[idx].content, display=tokens[idx].type != "math_inline"))

    math_inline_double = math_inline

    def math_block(self, tokens: Sequence[Token], idx: int, options: object, env: EnvType) -> str:
        return f"<p>{typeset(tokens[idx].content, display=True)}</p>\n"

    def heading_open(self, tokens: Sequence[Token], idx: int, options: object, env: EnvType) -> str:
        token = tokens[idx]
        rank = min(env["setting"].top_heading + (token.tag > "h2"), 4)
        return f"<h{rank}{self.renderAttrs(token)}>" if token.nesting > 0 else f"</h{rank}>\n"

    heading_close = heading_open

    def link_open(self, tokens: Sequence[Token], idx: int, options: object, env: EnvType) -> str:
        """A link to a file that the site does not have leaves only its words."""
        env["link"] = _address(tokens[idx].attrs["href"], env["setting"])
        return f'<a href="{escape(env["link"])}">' if env["link"] else ""

    def link_close(self, tokens: Sequence[Token], idx: int, options: object, env: EnvType) -> str:
        return "</a>" if env.pop("link", None) else ""

    def image(self, tokens: Sequence[Token], idx: int, options: object, env: EnvType) -> str:
        """An image leaves its description, as a link if it is on the web."""
        words = escape(tokens[idx].content or "image")
        address = None if env.get("link") else _address(tokens[idx].attrs["src"], env["setting"])
        return f'<a href="{escape(address)}">{words}</a>' if address else words

    def code_inline(self, tokens: Sequence[Token], idx: int, options: object, env: EnvType) -> str:
        code = tokens[idx].content
        links = [] if env.get("link") else name_links(code, env["setting"].address_of_name)
        return f"<code>{linked(code, links)}</code>"


PARSER = (
    _Parser("commonmark", {"html": False})
    .enable("table")
    .use(dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True)
)
RENDERER = _Renderer()


def _kept_whole(match: re.Match[str]) -> str:
    """A line of a formula that opens with `+` or `-` must not start a list."""
    return BEFORE_BLOCK_MARK.sub(" ", match[0]) if match["dollars"] else match[0]


def parse(markdown: str) -> list[Token]:
    """The text as tokens, which can be cut into parts before they are rendered."""
    return PARSER.parse(CODE_OR_FORMULA.sub(_kept_whole, markdown))


def render(tokens: Sequence[Token], setting: Setting) -> Markup:
    """Parsed text as HTML."""
    return Markup(RENDERER.render(tokens, PARSER.options, {"setting": setting}))


def prose(markdown: str, setting: Setting | None = None) -> Markup:
    """A docstring as HTML."""
    return render(parse(markdown), setting or Setting())
