"""A blueprint's statements, as the site shows them."""

import pytest

from harness.project.blueprint import read_blueprint
from harness.report.blueprint import as_html, statement_texts
from harness.report.macros import expand, macros_in

MACROS = macros_in(
    r"\newcommand{\R}{\mathbb{R}} \newcommand\norm[1]{\|#1\|} \def\pair#1#2{(#1, #2)}"
    r"\DeclareMathOperator{\dom}{dom} \newcommand{\loop}{\loop\loop}"
)


def test_each_way_of_defining_a_macro_is_expanded():
    expanded = expand(r"\norm{\pair a{b^{2}}} \dom \Rho \\R", MACROS, 100)
    assert expanded == r"{\|{(a, b^{2})}\|} {\operatorname{dom}} \Rho \\R"


@pytest.mark.parametrize("longest", [50, 10**6])
def test_a_macro_that_never_ends_is_left_as_typed(longest):
    assert expand(r"\R \loop", MACROS, longest) == r"\R \loop"


def test_words_stay_text_and_formulas_are_typeset():
    latex = r"""\label{a}\uses{b}\leanok H\"older's <b> for $x \in \R$ costs \$5, by \Cref{lem:b}:
        \begin{align*} a &= b \nonumber \\ &= c \end{align*}"""
    html = as_html(latex, MACROS)
    assert html.striptags().startswith("Hölder's <b> for x∈ℝ costs $5, by [lem:b]:")
    assert ("<b>" in html, "untypeset" in html, html.count("<mtr>")) == (False, False, 2)


def test_latex_that_the_library_cannot_read_is_shown_as_typed():
    assert "{{{deep" in as_html("{" * 3000 + "deep" + "}" * 3000, {})


def test_each_statement_gets_its_own_words(tmp_path):
    main = tmp_path / "blueprint/src/content.tex"
    main.parent.mkdir(parents=True)
    main.write_text(
        "\\begin{lemma}[A {[}title]\\label{a} First. % Not this.\n\\end{lemma}\n"
        "\\begin{lemma}\\label{b} Second.\\end{lemma} \\begin{lemma}\\label{c} Third.\\end{lemma}\n"
        "\\begin{proof} Nor this. \\end{proof}\n"
    )
    found = statement_texts(tmp_path, read_blueprint(tmp_path))
    texts = {label: html.striptags() for label, html in found.items()}
    assert texts == {"a": "First.", "b": "Second.", "c": "Third."}


CHAPTERS = r"""
    \chapter{Steps}
    \begin{lemma}[A step]\label{lem:a/step}\lean{step}\leanok One is one. \end{lemma}
    \chapter{Ends}
    \begin{corollary}\label{cor:next}\uses{thm:main} Left for later. \end{corollary}
    \begin{theorem}\label{thm:main}\lean{main}\leanok So it is. \end{theorem}
    \begin{proof}\uses{lem:a/step}\leanok \end{proof}
    """


def test_each_chapter_has_a_page_with_its_statements_in_order(project, site):
    lean = "theorem step : 1 = 1 := sorry\ntheorem main : 1 = 1 := step\n"
    demo = project({"Demo.lean": lean, "blueprint/src/content.tex": CHAPTERS})
    stale = site(demo, "--no-check")["missions/ends.html"]
    assert stale.states == {"cor:next": "planned", "thm:main": "unverified"}
    assert (len(stale.having("arrow", "real")), len(stale.having("arrow", "plan"))) == (0, 2)
    assert demo.run("lock").code == 0
    pages = site(demo, "--no-check")
    ends = pages["missions/ends.html"]
    assert list(ends.states.items()) == [("cor:next", "planned"), ("thm:main", "inherits-sorry")]
    assert "So it is. main : 1 = 1" in ends.text
    assert "Left for later." in ends.text
    assert (len(ends.having("arrow", "real")), len(ends.having("arrow", "plan"))) == (1, 1)
    assert "2 chapters" in pages["index.html"].text
    assert "milestone" not in pages["index.html"].text + ends.text
