"""Reads a leanblueprint blueprint: its chapters, their statements, and what they claim of Lean."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from harness.errors import UsageError

if TYPE_CHECKING:
    from harness.project.latex import Command

SOURCE_FOLDER = "blueprint/src"
MAX_NESTING = 200
MAIN_FILES = ("web.tex", "content.tex")
STANDARD_STATEMENTS = ("definition", "lemma", "proposition", "theorem", "corollary")
HEADINGS = ("chapter", "section", "subsection", "subsubsection")
MARKS = frozenset({"leanok", "mathlibok"})
WITH_ARGUMENTS = frozenset(
    {*HEADINGS, "label", "lean", "uses", "proves", "newtheorem", "declaretheorem", "usepackage"}
)


@dataclass(frozen=True)
class Place:
    file: str
    """The path from the project's root."""
    line: int


@dataclass(frozen=True)
class LeanName:
    """One name in a `\\lean{…}`."""

    name: str
    place: Place


@dataclass(frozen=True)
class BlueprintStatement:
    label: str
    environment: str
    title: str
    place: Place
    lean_names: tuple[LeanName, ...]
    uses: tuple[str, ...]
    """The labels of the statements that it or its proof uses."""
    in_mathlib: bool
    """Whether it is marked `\\mathlibok`."""
    proof_marked_done: Place | None
    """Where its proof is marked `\\leanok`, if it is."""


@dataclass(frozen=True)
class Chapter:
    id: str
    title: str
    place: Place
    statements: tuple[BlueprintStatement, ...]


@dataclass(frozen=True)
class Blueprint:
    chapters: tuple[Chapter, ...]
    """Those that hold a statement. A blueprint with no `\\chapter` is divided by its sections."""
    other_lean_names: tuple[LeanName, ...]
    """The names in each `\\lean` that belongs to no labelled statement."""
    files: tuple[str, ...]
    """Every file that was read."""


@dataclass(eq=False)
class _Part:
    """A heading or an environment, with what has been read of it so far."""

    kind: str
    place: Place
    title: str = ""
    label: str = ""
    lean_names: list[LeanName] = field(default_factory=list)
    uses: list[str] = field(default_factory=list)
    marks: dict[str, Place] = field(default_factory=dict)
    proves: "_Part | str | None" = None
    """For a proof: the statement before it, or the label in its `\\proves`."""


def _listed(argument: str) -> list[str]:
    return [" ".join(entry.split()) for entry in argument.split(",") if entry.strip()]


class _Outline:
    """Collects the headings, statements and proofs of a document, in their order."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.in_graph = set(STANDARD_STATEMENTS)
        """The environments that are statements even when they name nothing in Lean."""
        self.theorem_like = set(STANDARD_STATEMENTS)
        self.parts: list[_Part] = []
        self.lean_names: list[LeanName] = []
        self._open: list[_Part] = []
        self._last_statement: _Part | None = None

    def _place(self, command: "Command") -> Place:
        return Place(str(command.file.relative_to(self.root)), command.line)

    def add(self, command: "Command") -> None:
        """Take in the document's next command."""
        if command.name in ("newtheorem", "declaretheorem"):
            self.theorem_like.add(command.argument)
        elif command.name == "usepackage" and command.argument == "blueprint":
            for kinds in re.findall(r"thms\s*=\s*([\w+]+)", command.option):
                self.in_graph.update(kinds.split("+"))
                self.theorem_like.update(self.in_graph)
        elif command.name in HEADINGS:
            self.parts.append(_Part(command.name, self._place(command), command.argument))
            self._last_statement = None
        elif command.name == "begin":
            self._begin(_Part(command.argument, self._place(command), command.option))
        elif command.name == "end":
            self._end(command)
        elif command.name == "label":
            # The label of an equation or of a list's entry is not that of the statement around it.
            for part in self._open[-1:] or [p for p in self.parts[-1:] if p.kind in HEADINGS]:
                part.label = part.label or " ".join(command.argument.split())
        elif command.name in ("lean", "uses", "proves", *MARKS):
            self._annotate(command)

    def _is_statement_or_proof(self, part: _Part) -> bool:
        return part.kind == "proof" or part.kind in self.theorem_like

    def _begin(self, part: _Part) -> None:
        if len(self._open) >= MAX_NESTING:
            raise self._error(part, f"environments are nested more than {MAX_NESTING} deep")
        self._open.append(part)
        if self._is_statement_or_proof(part):
            self.parts.append(part)
            if part.kind == "proof":
                part.proves = self._last_statement
            else:
                self._last_statement = part

    def _end(self, command: "Command") -> None:
        """Close an environment, and any inside it that a macro has closed unseen."""
        if all(part.kind != command.argument for part in self._open):
            return
        while (closed := self._open.pop()).kind != command.argument:
            self._require_unimportant(closed)
        if closed.kind in self.theorem_like:
            self._last_statement = closed
        elif isinstance(closed.proves, _Part):
            self._last_statement = closed.proves  # It may have held statements of its own.

    def _require_unimportant(self, unclosed: _Part) -> None:
        if self._is_statement_or_proof(unclosed):
            raise self._error(unclosed, f"this {unclosed.kind} has no \\end{{{unclosed.kind}}}")

    def _error(self, part: _Part, fault: str) -> UsageError:
        return UsageError(f"{self.root / part.place.file}:{part.place.line}: {fault}.")

    def finish(self) -> None:
        """Fail if the document has ended inside a statement or a proof."""
        for part in reversed(self._open):
            self._require_unimportant(part)

    def _annotate(self, command: "Command") -> None:
        place = self._place(command)
        around = filter(self._is_statement_or_proof, reversed(self._open))
        part = next(around, _Part("text", place))
        if command.name == "lean":
            named = [LeanName(name, place) for name in _listed(command.argument)]
            part.lean_names += named
            self.lean_names += named
        elif command.name == "uses":
            part.uses += _listed(command.argument)
        elif command.name == "proves":
            part.proves = command.argument
        else:
            part.marks.setdefault(command.name, place)

    def statements(self) -> dict[_Part, BlueprintStatement]:
        """The labelled statements, each with what its proof adds."""
        wanted = [
            part
            for part in self.parts
            if part.kind in self.theorem_like
            and part.label
            and (part.kind in self.in_graph or part.lean_names)
        ]
        by_label = {part.label: part for part in wanted}
        proofs: dict[_Part | None, list[_Part]] = {}
        for proof in (part for part in self.parts if part.kind == "proof"):
            proved = by_label.get(proof.proves) if isinstance(proof.proves, str) else proof.proves
            proofs.setdefault(proved, []).append(proof)
        found = {}
        for part, label in zip(wanted, _distinct(part.label for part in wanted), strict=True):
            own_proofs = proofs.get(part, [])
            uses = dict.fromkeys(used for each in (part, *own_proofs) for used in each.uses)
            done = (place for proof in own_proofs for place in proof.marks.values())
            found[part] = BlueprintStatement(
                label=label,
                environment=part.kind,
                title=_plain(part.title),
                place=part.place,
                lean_names=tuple({named.name: named for named in part.lean_names}.values()),
                uses=tuple(used for used in uses if used in by_label and used != part.label),
                in_mathlib="mathlibok" in part.marks,
                proof_marked_done=next(done, None),
            )
        return found


def _distinct(wanted: Iterable[str]) -> list[str]:
    """LaTeX only warns of a label that is used twice, so later uses are numbered."""
    taken: set[str] = set()
    uses: Counter[str] = Counter()
    distinct = []
    for name in wanted:
        free = name
        while free in taken:
            uses[name] += 1
            free = f"{name}-{uses[name] + 1}"
        taken.add(free)
        distinct.append(free)
    return distinct


def _plain(title: str) -> str:
    """A title as text. Formulas stay as they were typed."""
    if re.search(r"[\\{~]|--|``", title):
        from pylatexenc.latex2text import LatexNodes2Text

        title = LatexNodes2Text(math_mode="verbatim").latex_to_text(title)
    return " ".join(title.split())


def _chapters(
    parts: list[_Part], statements: dict[_Part, BlueprintStatement], start: Place
) -> tuple[Chapter, ...]:
    level = "chapter" if any(part.kind == "chapter" for part in parts) else "section"
    heading = _Part(level, start, "Blueprint")
    under: dict[_Part, list[BlueprintStatement]] = {}
    for part in parts:
        if part.kind == level:
            heading = part
        elif part in statements:
            under.setdefault(heading, []).append(statements[part])
    slugs = (re.sub(r"\W+", "-", part.label or _plain(part.title)) for part in under)
    ids = _distinct(slug.lower()[:80].strip("-") or level for slug in slugs)
    return tuple(
        Chapter(name, _plain(part.title) or name, part.place, tuple(held))
        for name, (part, held) in zip(ids, under.items(), strict=True)
    )


def read_blueprint(root: Path) -> Blueprint | None:
    """The blueprint of the project in `root`, if it has one."""
    root = root.resolve()
    candidates = (root / SOURCE_FOLDER / name for name in MAIN_FILES)
    if not (main := next(filter(Path.is_file, candidates), None)):
        return None
    from harness.project.latex import Document

    outline = _Outline(root)
    document = Document(main, root, WITH_ARGUMENTS, MARKS, titled=outline.theorem_like)
    for command in document.commands():
        outline.add(command)
    outline.finish()
    try:
        statements = outline.statements()
        chapters = _chapters(outline.parts, statements, Place(str(main.relative_to(root)), 1))
    except RecursionError as error:
        raise UsageError(f"{main}: a title is nested too deeply.") from error
    in_statements = {named for part in statements for named in part.lean_names}
    return Blueprint(
        chapters=chapters,
        other_lean_names=tuple(name for name in outline.lean_names if name not in in_statements),
        files=tuple(str(path.relative_to(root)) for path in dict.fromkeys(document.read)),
    )
