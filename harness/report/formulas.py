"""Typesets LaTeX as MathML, which browsers draw with no script."""

import re
from collections.abc import Iterator

from markupsafe import Markup
from math_core import LatexError, LatexToMathML

# The converter recurses on the machine's stack, so a formula's depth must be bounded.
MAX_LENGTH = 2000
UNBROKEN_LENGTH = 20
CONVERTER = LatexToMathML(
    fancy_error=False, allow_unreliable_rendering=True, max_expansions=10, id_prefix="equation-"
)
# Signs that the converter knows only by name.
SPELLED = str.maketrans({"⊤": r"\top ", "⊥": r"\bot ", "∅": r"\emptyset ", "√": r"\surd "})
# A font's prime is raised already, and Chromium would raise it again.
PRIMED = re.compile(r"<msup>(<mi>[^<]*</mi><mo[^>]*>[′″‴]</mo>)</msup>")
TAG = re.compile(r"(?P<sign><mo>(?:[=≤≥≠≈∈⊆→↦+−]|&lt;|&gt;)</mo>)|<(?P<end>/)?[^>]*?(?P<void>/)?>")


def _pieces(row: str) -> Iterator[str]:
    """Cut a row after its outermost relations and sums."""
    depth = start = 0
    for tag in TAG.finditer(row):
        if not tag["sign"]:
            depth += -1 if tag["end"] else 0 if tag["void"] else 1
        elif depth == 0:
            yield row[start : tag.end()]
            start = tag.end()
    yield row[start:]


def _breakable(mathml: str, display: bool) -> str:
    """Chromium never breaks a `math` element between lines, so make several."""
    row = mathml.partition(">")[2].removesuffix("</math>")
    pieces = [piece for piece in _pieces(row) if piece]
    if len(pieces) <= 1:
        return mathml
    opening = '<math displaystyle="true">' if display else "<math>"
    joined = "<wbr>".join(f"{opening}{piece}</math>" for piece in pieces)
    return f'<span class="displayed">{joined}</span>' if display else joined


def _as_typed(latex: str, reason: str) -> Markup:
    return Markup('<code class="untypeset" title="{}">{}</code>').format(reason, latex)


def typeset(latex: str, display: bool) -> Markup:
    """A formula that cannot be typeset is shown as it was typed, with the reason."""
    if len(latex) > MAX_LENGTH:
        return _as_typed(latex, f"A formula can have at most {MAX_LENGTH} characters.")
    try:
        mathml = CONVERTER.convert_with_local_state(latex.translate(SPELLED), displaystyle=display)
    except LatexError as error:
        return _as_typed(latex, str(error))
    mathml = PRIMED.sub(r"<mrow>\1</mrow>", mathml)
    return Markup(mathml if len(latex) <= UNBROKEN_LENGTH else _breakable(mathml, display))
