"""Runs the Audit tool, and keeps its reply for as long as the compiled modules are the same."""

import os
from collections.abc import Sequence

from pydantic.dataclasses import dataclass

from harness import files, progress
from harness.frozen import Frozen
from harness.system import tools
from harness.system.layout import Module
from harness.system.workspace import Workspace


@dataclass(frozen=True, slots=True)
class Declaration:
    """Something that an author wrote, with the helpers that Lean generated for it folded in."""

    id: int
    name: str
    module: str
    kind: str
    line: int | None = None
    end_line: int | None = None
    private: bool = False
    listed: bool = True
    """False if it is only here to explain others, as a dependency's sorry is."""
    axioms: tuple[str, ...] = ()
    declares: tuple[str, ...] = ()
    """The axioms that it introduces."""
    sorries: tuple[int, ...] = ()
    """The lines of its own sorries; 0 where that is not known."""
    via: tuple[int, ...] = ()
    """The declarations through which it comes by a sorry, an axiom or a rejection."""
    rejection: str | None = None
    unsound: bool = False

    @property
    def label(self) -> str:
        """A name that tells a private declaration from its namesakes."""
        return f"{self.name} (in {self.module})" if self.private else self.name

    @property
    def at_fault(self) -> bool:
        return bool(self.sorries or self.declares or self.rejection)


class Compiled(Frozen):
    """A module that was read, outside the toolchain."""

    name: str
    files: tuple[str, ...]
    key: str
    """Changes when the module, or anything that it imports, changes."""
    imports: tuple[str, ...]
    replayed: bool


class Extract(Frozen):
    modules: tuple[Compiled, ...] = ()
    declarations: tuple[Declaration, ...] = ()
    duplicates: tuple[tuple[int, int], ...] = ()
    uses: dict[int, tuple[int, ...]] = {}
    """For each declaration that a mission names, the nearest such declarations that it uses."""


def _stamps(extract: Extract) -> list[tuple[int, int]]:
    found = (os.stat(file) for module in extract.modules for file in module.files)  # noqa: PTH116
    return [(info.st_size, info.st_mtime_ns) for info in found]


def extract(workspace: Workspace, modules: Sequence[Module], replay: bool, alone: bool) -> Extract:
    """Audit `modules`, either `alone` or with the modules of the project that they import."""
    if not modules:
        return Extract()
    project = workspace.project
    request = {
        "audit": [module.quoted for module in modules],
        "own": [] if alone else [module.quoted for module in workspace.own_modules.values()],
        "local": [module.quoted for module in workspace.local_modules.values()],
        "landmarks": [n for m in project.missions for item in m.items for n in item.declarations],
        "replay": replay,
    }
    tool = tools.identity("Audit", workspace.toolchain)
    inputs = [
        request,
        tool,
        workspace.environment["LEAN_PATH"],
        project.digests(sources(workspace)),
    ]
    ledger = project.state / f"replayed-{tool}"
    verified = ledger.read_text(encoding="ascii").split() if ledger.exists() else []

    def compute() -> str:
        progress.step("Auditing and replaying" if replay else "Auditing")
        return workspace.run_tool("Audit", request | {"verified": verified})

    found = files.cached(project.state / "audit", Extract, lambda e: [inputs, _stamps(e)], compute)
    keys = dict.fromkeys([*(m.key for m in found.modules if m.replayed), *verified])
    files.write_text(ledger, "\n".join(list(keys)[: 4 * len(found.modules) + 1000]))
    return found


def sources(workspace: Workspace) -> list[str]:
    """Every file that the build reads, outside the pinned packages."""
    return [*workspace.configuration, *workspace.local_files.values()]
