"""A blueprint is read as leanblueprint reads it, however its LaTeX was typed."""

import pytest

from harness.errors import UsageError
from harness.project.blueprint import Place, read_blueprint

LEMMA = r"\begin{lemma}\label{a}\lean{A}\end{lemma}"
HIDDEN = r"\begin{lemma}\label{hidden}\lean{Hidden}\end{lemma}"


@pytest.fixture
def read(tmp_path):
    def read(content, **others):
        for name, text in ({"content": content} | others).items():
            path = tmp_path / f"blueprint/src/{name}.tex"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_blueprint(tmp_path)

    return read


def statements(blueprint):
    return {s.label: s for chapter in blueprint.chapters for s in chapter.statements}


def test_a_project_need_not_have_a_blueprint(tmp_path):
    assert read_blueprint(tmp_path) is None


def test_chapters_statements_and_proofs(read):
    web = r"""\documentclass{report}\input{from-tex-itself}\newtheorem{claim}{Claim}
        \usepackage[thms=fact+lemma]{blueprint}\begin{document}\input content \end{document}"""
    content = r"""\chapter{Preface} \chapter{H\"older's $L^p$}\label{ch:holder} \input{one.tex}
        \chapter*{The End} \begin{proof}\proves{late}\uses{first}\leanok\end{proof}
        \begin{fact}\label{fact}\end{fact} \lean{Stray}"""
    one = r"""\begin{theorem}[{An [odd]} title]
          \begin{equation}\label{eq}\end{equation} \label{first}\mathlibok
          \lean{A.one, % the rest:
                A.two_b} \uses{eq, late,}
        \end{theorem}
        \begin{proof}\begin{claim}\label{inner}\end{claim} \uses{fact}
          \leanok\end{proof}
        \begin{lemma}\label{late}\leanok\end{lemma}
        \begin{claim}\label{claim}\lean{C}\end{claim} \begin{lemma}\lean{Unlabelled}\end{lemma}"""
    blueprint = read(content, web=web + HIDDEN, one=one)
    outline = [(c.id, c.title, [s.label for s in c.statements]) for c in blueprint.chapters]
    assert outline == [
        ("ch-holder", "Hölder's $L^p$", ["first", "late", "claim"]),
        ("the-end", "The End", ["fact"]),
    ]
    first, late, claim, _ = statements(blueprint).values()
    assert (first.title, first.environment, first.in_mathlib) == ("An [odd] title", "theorem", True)
    assert [(n.name, n.place.line) for n in first.lean_names] == [("A.one", 3), ("A.two_b", 3)]
    assert (first.uses, late.uses) == (("late", "fact"), ("first",))
    assert first.proof_marked_done == Place("blueprint/src/one.tex", 7)
    assert late.proof_marked_done == Place("blueprint/src/content.tex", 2)
    assert claim.proof_marked_done is None
    assert [named.name for named in blueprint.other_lean_names] == ["Unlabelled", "Stray"]
    assert len(blueprint.files) == 3


@pytest.mark.parametrize(
    "text",
    [
        f"% {HIDDEN}\n{LEMMA}",
        f"\\\\% {HIDDEN}\n 100\\% {LEMMA}",
        rf"\iffalse $a \iff b$ \ifx a\fi {HIDDEN} \else {LEMMA} \fi",
        rf"\begin{{comment}}{HIDDEN}\end{{comment}} \verb|%\lean{{| {LEMMA}",
        rf"\newcommand*\example[1][x]{{{HIDDEN}}} \def\other#1{{\begin{{lemma}}}} {LEMMA}",
        rf"\newenvironment{{mine}}{{\begin{{lemma}}}}{{\end{{lemma}}}} \let\ifa\iffalse {LEMMA}",
        rf"\url{{a%20b}} {LEMMA} \endinput {HIDDEN}",
        "\ufeff\\begin {lemma}\r\n\\label{ a }\r\n\\lean % why\r\n{ A }\r\n\\end{lemma}\\",
    ],
)
def test_only_what_is_typeset_counts(read, text):
    blueprint = read(text)
    assert {k: [n.name for n in s.lean_names] for k, s in statements(blueprint).items()} == {
        "a": ["A"]
    }
    assert not blueprint.other_lean_names


def test_sections_stand_in_for_chapters_and_repeated_names_are_numbered(read):
    blueprint = read(rf"{LEMMA} \section{{S}} {LEMMA} \section{{S}} {LEMMA}")
    assert [chapter.id for chapter in blueprint.chapters] == ["blueprint", "s", "s-2"]
    assert list(statements(blueprint)) == ["a", "a-2", "a-3"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n\\input{gone}", r"content.tex:2: cannot read \\input\{gone\}: there is no such file"),
        (r"\input{content}", "already being read"),
        (rf"\input{{{__file__}}}", "outside the project"),
        (r"\input{empty}" * 5001, "the limit is 5000 inputs"),
        (r"\begin{lemma}\label{a}", r"content.tex:1: this lemma has no \\end"),
        (r"\begin{quote}\begin{proof}\end{quote}", r"this proof has no \\end"),
        ("\n\n\\lean{a", r"content.tex:3: this \{ is never closed"),
        (r"\iffalse", r"has no \\fi"),
        (r"\begin{verbatim}", r"\\end\{verbatim\} is missing"),
        (r"\begin{quote}" * 201, "nested more than 200 deep"),
        (rf"\section{{{'{' * 900}{'}' * 900}}}{LEMMA}", "nested too deeply"),
        ("é".encode("latin-1"), "not UTF-8"),
        (" " * (4 * 2**20 + 1), "larger than the limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_is_named_with_its_place(read, text, message):
    with pytest.raises(UsageError, match=message):
        read(text, empty="")
