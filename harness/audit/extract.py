"""Runs the Audit tool, and keeps its reply for as long as the compiled modules are the same."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

from harness import files, names, progress
from harness.frozen import Frozen
from harness.system import tools
from harness.system.layout import Module
from harness.system.workspace import ToolError, Workspace


class Doubt(Frozen):
    """What is known against a declaration. Numbers are ids, unless said to be lines."""

    has_sorry_below: bool
    assumptions: tuple[int, ...]
    """The extra axioms that it rests on."""
    declares: tuple[int, ...]
    """Those among them that it introduces."""
    sorries: tuple[int, ...]
    """The lines of its own sorries; 0 where that is not known."""
    via: tuple[int, ...]
    """The declarations through which it comes by a sorry, an axiom or a rejection."""
    rejection: str | None
    unsound: bool
    """Whether it rests on something that the kernel rejected."""
    columns: tuple[int, int]
    """Where it starts on its first line, and ends on its last."""


@dataclass(slots=True, eq=False)
class Declaration:
    """Something that an author wrote, with the helpers that Lean generated for it folded in."""

    module: str
    id: int
    name: str
    kind: str
    line: int | None
    end_line: int | None
    private: bool
    listed: bool
    """False if it is only here to explain others, as a dependency's sorry is."""
    standard_axioms: int
    """A bit for each of Classical.choice, Quot.sound and propext, from the lowest."""
    doubt: Doubt | None

    @property
    def sorries(self) -> tuple[int, ...]:
        return self.doubt.sorries if self.doubt else ()

    @property
    def via(self) -> tuple[int, ...]:
        return self.doubt.via if self.doubt else ()

    @property
    def at_fault(self) -> bool:
        """Whether the doubt starts here."""
        doubt = self.doubt
        return bool(doubt and (doubt.sorries or doubt.declares or doubt.rejection))

    @property
    def line_at_fault(self) -> int | None:
        """The line of its first sorry, or else its first line."""
        return next(filter(None, self.sorries), self.line)


Row = tuple[int, str, str, int | None, int | None, bool, bool, int, Doubt | None]
"""The fields of a `Declaration` after its module."""


class ExtraAxiom(Frozen):
    """An axiom beyond the standard three. Each use of the compiler counts as one of its own."""

    name: str
    real_name: str
    private: bool
    declaration: int
    """The axiom itself, or the declaration that it was made for."""
    trusts_compiler: bool


class Compiled(Frozen):
    """A module that was read, outside the toolchain."""

    name: str
    files: tuple[str, ...]
    key: str
    """Changes when the module, or anything that it imports, changes."""
    imports: tuple[str, ...]
    verified: str | None
    """The key of its replay, if it was replayed and nothing was rejected."""


class Uses(Frozen):
    """What a landmark uses. A landmark is a declaration that a mission names."""

    landmarks: tuple[int, ...]
    """The nearest other landmarks."""
    lemmas_named: tuple[int, ...]
    """The theorems, other than landmarks, that its own proof names."""
    lemmas_reached: tuple[int, ...]
    """Those that any landmark names, and that this one reaches short of another landmark."""


class Survey(Frozen):
    modules: tuple[Compiled, ...] = ()
    """Each comes after its imports."""
    assumptions: dict[int, ExtraAxiom] = {}
    duplicates: tuple[tuple[int, int], ...] = ()
    uses: dict[int, Uses] = {}
    docstrings: dict[int, str] = {}
    hygienic_names: dict[int, str] = {}
    """The real names of the declarations whose names a macro made unique."""


class Extract(Frozen):
    rows: dict[str, list[Row]]
    """By module, in the order of its file."""
    survey: Survey


class Unreadable(Frozen):
    orphans: tuple[str, ...]
    """Lean imports a leftover compiled module even when no package has its source any more."""
    damaged: tuple[str, ...]


class UnreadableError(Exception):
    def __init__(self, reply: str) -> None:
        self.modules = Unreadable.model_validate_json(reply)


def _stamps(extract: Extract) -> list[tuple[int, int]]:
    found = (os.stat(file) for module in extract.survey.modules for file in module.files)  # noqa: PTH116
    return [(info.st_size, info.st_mtime_ns) for info in found]


def _request(
    workspace: Workspace, modules: Sequence[Module], replay: bool, alone: bool
) -> dict[str, object]:
    project = workspace.project
    named = (
        [] if alone else [name for name, _ in map(names.split_module, project.named_declarations)]
    )
    return {
        "audit": [module.quoted for module in modules],
        "own": [] if alone else [module.quoted for module in workspace.package_modules.values()],
        "untrusted": [module.quoted for module in workspace.untrusted_modules.values()],
        "landmarks": named,
        "anywhere": bool(named and project.blueprint),
        "docstrings": not alone,
        "replay": replay,
        "verified": [],
        "inspect": False,
    }


def inspect_for_damage(workspace: Workspace) -> None:
    """Compare every compiled file with Lake's hash of it. This is slow, so it follows a crash."""
    progress.step("Looking for damaged files")
    request = _request(workspace, (), replay=False, alone=True) | {"inspect": True}
    error = UnreadableError(workspace.run_tool("Audit", request))
    if error.modules.damaged:
        raise error


def extract(workspace: Workspace, modules: Sequence[Module], replay: bool, alone: bool) -> Extract:
    """Audit `modules`, either `alone` or with the modules of the project that they import."""
    if not modules:
        return Extract(rows={}, survey=Survey())
    project = workspace.project
    request = _request(workspace, modules, replay, alone)
    tool = tools.identity("Audit", workspace.toolchain)
    folders = [str(package.products) for package in workspace.layout.packages]
    inputs = [request, tool, folders, project.digests(sources(workspace))]
    ledger = project.state / f"replayed-{tool}"
    verified = ledger.read_text(encoding="ascii").split() if ledger.exists() else []

    def compute() -> str:
        progress.step("Auditing and replaying" if replay else "Auditing")
        try:
            reply = workspace.run_tool("Audit", request | {"verified": verified})
        except ToolError:
            inspect_for_damage(workspace)
            raise
        if not reply.startswith('{"rows":'):
            raise UnreadableError(reply)
        return reply

    found = files.cached(project.state / "audit", Extract, lambda e: [inputs, _stamps(e)], compute)
    read = found.survey.modules
    keys = dict.fromkeys([*(module.verified for module in read if module.verified), *verified])
    files.write_text(ledger, "\n".join(list(keys)[: 4 * len(read) + 1000]))
    return found


def sources(workspace: Workspace) -> list[str]:
    """Every file that the build reads, outside the pinned packages."""
    return [*workspace.configuration, *workspace.local_files.values()]
