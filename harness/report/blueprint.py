"""The statements of a blueprint as HTML, so that each can be read beside its Lean."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from markupsafe import Markup, escape
from pylatexenc.latex2text import LatexNodes2Text

from harness import files
from harness.project.blueprint import Blueprint, BlueprintStatement
from harness.report.formulas import MAX_LENGTH, typeset
from harness.report.macros import Macro, expand, macros_in

MAX_STATEMENT_LENGTH = 10_000
MAX_STATEMENT_LINES = 500
COMMENT = re.compile(r"(?<!\\)%.*\n?[ \t]*")
ANNOTATION = re.compile(
    r"\\(?:label|lean|uses|proves|discussion)\s*\{[^{}]*\}|\\(?:leanok|mathlibok|notready)\b"
)
REFERENCE = re.compile(r"\\(?P<kind>[cC]ref|eqref|autoref|ref|cite)\s*\{(?P<label>[^{}]*)\}")
FORMULA = re.compile(
    r"\\\[(?P<brackets>.*?)\\\]|\$\$(?P<dollars>.*?)\$\$"
    r"|\\begin\{(?P<environment>equation|align|gather|multline|eqnarray)\*?\}(?P<rows>.*?)"
    r"\\end\{(?P=environment)\*?\}"
    r"|\\\((?P<parentheses>.*?)\\\)|\$(?P<inline>(?:\\.|[^$\\])*)\$|(?P<escaped>\\[\\$])",
    re.DOTALL,
)
ROWS = {"align": "aligned", "eqnarray": "aligned", "gather": "gathered", "multline": "gathered"}
GAP = "\ue000"
"""A character that has no meaning of its own. It keeps a formula's place in the words."""
WORDS = LatexNodes2Text()


def _body(statement: BlueprintStatement, lines: list[str]) -> str:
    """What stands between its `\\begin`, with the title, and its `\\end`."""
    kind = re.escape(statement.environment)
    title = r"(?:\s*\[(?:[^]{}]|\{[^{}]*\})*\])?"
    whole = re.compile(rf"\\begin\s*\{{{kind}\}}{title}(.*?)\\end\s*\{{{kind}\}}", re.DOTALL)
    nearby = lines[statement.place.line - 1 : statement.place.line + MAX_STATEMENT_LINES]
    text = COMMENT.sub("", "\n".join(nearby)[:MAX_STATEMENT_LENGTH])
    # One line may begin several statements.
    first_line = len(text.partition("\n")[0])
    bodies = [found[1] for found in whole.finditer(text) if found.start() < first_line]
    labelled = [body for body in bodies if f"{{{statement.label}}}" in body]
    return next(iter(labelled or bodies), "")


def _formula(found: re.Match[str], macros: Mapping[str, Macro]) -> Markup:
    inline = found["inline"] or found["parentheses"]
    latex = inline or found["brackets"] or found["dollars"] or found["rows"] or ""
    if rows := ROWS.get(found["environment"]):
        latex = f"\\begin{{{rows}}}{latex}\\end{{{rows}}}"
    latex = re.sub(r"\\(?:nonumber|notag)\b", "", latex).replace("{split}", "{aligned}")
    return typeset(expand(latex.replace("\n", " "), macros, MAX_LENGTH), display=not inline)


def as_html(latex: str, macros: Mapping[str, Macro]) -> Markup:
    """Paragraphs of plain words, with their formulas typeset. A reference shows its label."""
    formulas = []

    def set_aside(found: re.Match[str]) -> str:
        if found["escaped"]:
            return found[0]
        formulas.append(_formula(found, macros))
        return f"{GAP}{len(formulas) - 1}{GAP}"

    latex = REFERENCE.sub(r"\\text{[\g<label>]}", ANNOTATION.sub("", latex.replace(GAP, "")))
    latex = expand(FORMULA.sub(set_aside, latex), macros, MAX_STATEMENT_LENGTH)
    try:
        words = WORDS.latex_to_text(latex)
    except Exception:
        # The library fails in many ways on LaTeX that is unusual or nested deeply.
        words = latex
    paragraphs = (escape(part.strip()) for part in re.split(r"\n\s*\n|\n(?=  \* )", words))
    html = "".join(f"<p>{paragraph}</p>\n" for paragraph in paragraphs if paragraph)
    places = {str(number): formula for number, formula in enumerate(formulas)}
    return Markup(re.sub(rf"{GAP}(\d+){GAP}", lambda gap: places.get(gap[1], ""), html))


def statement_texts(root: Path, blueprint: Blueprint) -> dict[str, Markup]:
    """Each statement of a blueprint, by its label. One that is too long is empty."""

    @cache
    def lines_of(file: str) -> list[str]:
        return files.read_text(root / file).split("\n")

    macros: dict[str, Macro] = {}
    for file in blueprint.files:
        macros |= macros_in(COMMENT.sub("", "\n".join(lines_of(file))))
    return {
        statement.label: as_html(_body(statement, lines_of(statement.place.file)), macros)
        for chapter in blueprint.chapters
        for statement in chapter.statements
    }
