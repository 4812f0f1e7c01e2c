"""Fingerprints statements, and prints them."""

from collections import defaultdict
from collections.abc import Iterable

from harness import files, graph, progress
from harness.audit.run import Audit
from harness.errors import CannotRunError
from harness.frozen import Frozen
from harness.missions.record import Statement
from harness.system import tools

Target = tuple[str, str]
"""A module, and the name of a declaration in it."""


class Constant(Frozen):
    name: str
    module: str
    line: int | None
    canonical: str
    mentions: tuple[str, ...]
    text: str
    doc: str


class Reply(Frozen):
    targets: tuple[str, ...]
    constants: dict[str, Constant]


class Described(Frozen):
    """By module, then by name."""

    statements: dict[str, dict[str, Statement]] = {}
    definitions: dict[str, dict[str, Statement]] = {}


def _ask(audit: Audit, targets: list[Target], printed: bool) -> list[tuple[list[Target], Reply]]:
    workspace = audit.workspace
    known = workspace.local_modules

    def quoted(name: str) -> str:
        return known[name].quoted if name in known else name

    request = {
        "targets": [(quoted(module), name) for module, name in targets],
        "local": [module.quoted for module in known.values()],
        "print": printed,
    }
    try:
        return [(targets, Reply.model_validate_json(workspace.run_tool("Statements", request)))]
    except CannotRunError as error:
        modules = sorted({module for module, _ in targets})
        if len(modules) == 1 or "environment already contains" not in str(error):
            raise
    # These modules cannot be imported together.
    half = set(modules[: len(modules) // 2])
    first = _ask(audit, [target for target in targets if target[0] in half], printed)
    return first + _ask(audit, [target for target in targets if target[0] not in half], printed)


def _statement(audit: Audit, constant: Constant) -> Statement:
    """A constant on its own, without the definitions that it reaches."""
    return Statement(
        name=constant.name,
        module=constant.module,
        file=audit.file(constant.module),
        line=constant.line,
        text=constant.text,
        doc=constant.doc.strip(),
        fingerprint=files.digest(constant.canonical),
    )


def _with_definitions(reply: Reply, alone: dict[str, Statement], key: str) -> Statement:
    below = graph.reachable([key], lambda other: reply.constants[other].mentions) - {key}
    reached = sorted((alone[other] for other in below), key=lambda s: (s.name, s.fingerprint))
    meaning = [alone[key].fingerprint, [(s.name, s.fingerprint) for s in reached]]
    definitions = tuple((s.module, s.name) for s in reached)
    return alone[key].model_copy(
        update={"fingerprint": files.digest(meaning), "definitions": definitions}
    )


def _describe(audit: Audit, targets: list[Target], printed: bool) -> Described:
    progress.step("Reading the statements")
    statements: dict[str, dict[str, Statement]] = defaultdict(dict)
    definitions: dict[str, dict[str, Statement]] = defaultdict(dict)
    for asked, reply in _ask(audit, targets, printed):
        alone = {key: _statement(audit, constant) for key, constant in reply.constants.items()}
        for (module, name), key in zip(asked, reply.targets, strict=True):
            statements[module][name] = _with_definitions(reply, alone, key)
        for key in {key for constant in reply.constants.values() for key in constant.mentions}:
            definitions[alone[key].module][alone[key].name] = alone[key]
    return Described(statements=statements, definitions=definitions)


def describe(audit: Audit, wanted: Iterable[Target], printed: bool) -> Described:
    """Printing is slower, since it loads the notations of every import."""
    targets = sorted(set(wanted))
    if not targets:
        return Described()
    workspace = audit.workspace
    keys = [audit.modules[m].key for m in sorted({m for m, _ in targets}) if m in audit.modules]
    key = [targets, keys, workspace.local_files, tools.identity("Statements", workspace.toolchain)]
    return files.cached(
        workspace.project.state / ("printed" if printed else "fingerprints"),
        Described,
        lambda _: key,
        lambda: _describe(audit, targets, printed).model_dump_json(),
    )
