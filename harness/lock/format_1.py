"""All that the harness knows of locks in format 1.

Format 1 computed its fingerprints in another way, and its printed statements can hide a change.
So a build also computes the old fingerprints of the sources as they are. Where one agrees with the
lock, the statement is unchanged, and today's fingerprint takes its place. Any other stays as it
is, and then shows as a change.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pydantic import RootModel, ValidationError

from harness import files, names
from harness.audit.states import State
from harness.frozen import Frozen
from harness.lock.format import Lock, LockedAssumption, LockedItem, LockedSorry, LockedText
from harness.project.mission import Kind
from harness.project.root import Project

if TYPE_CHECKING:
    from harness.audit.statements import Statements
    from harness.missions.assess import Assessment

Translation = RootModel[dict[str, str]]
"""Today's fingerprint, for a name followed by an old fingerprint."""


class Format(Frozen):
    format: Literal[1, 2]


class OldItem(Frozen):
    kind: Kind
    state: State
    axioms: tuple[str, ...] = ()
    declarations: dict[str, LockedText]


class OldLock(Frozen):
    """Here a name has its module only if it is private, or is an example's heading."""

    format: Literal[1]
    sorries: tuple[str, ...]
    axioms: dict[str, LockedText]
    missions: dict[str, dict[str, OldItem]]
    definitions: dict[str, LockedText]


def _translation_file(project: Project) -> Path:
    return project.state / "format-1-fingerprints.json"


def _read_translation(project: Project) -> dict[str, str]:
    try:
        return Translation.model_validate_json(_translation_file(project).read_bytes()).root
    except (OSError, ValidationError):
        return {}


def _old_fingerprint(bare: "Statements", key: str) -> str:
    reached = sorted(
        (bare.constants[k].name, bare.constants[k].whole.lines) for k in bare.below(key)
    )
    return files.digest([bare.constants[key].whole.lines, reached])


def _translations(bare: "Statements", present: "Statements") -> Iterator[tuple[str, str]]:
    for target, key in bare.keys.items():
        name = bare.constants[key].name
        yield f"{name} {_old_fingerprint(bare, key)}", present.fingerprint(present.keys[target])
    for key in bare.constants.keys() & present.constants.keys():
        constant = bare.constants[key]
        yield f"{constant.name} {constant.whole.lines}", present.constants[key].whole.lines


def learn_fingerprints(assessment: "Assessment") -> None:
    """Compute the old fingerprints of a build's statements, and keep them for `upgraded`."""
    from harness.audit.statements import Statements

    workspace = assessment.audit.workspace
    # Format 1 followed definitions into path dependencies only, and not into one named mathlib.
    followed = [
        module.quoted
        for name, module in workspace.local_modules.items()
        if name in workspace.package_modules or module.package.name != "mathlib"
    ]
    options = {"bare": True, "project": followed}
    question = replace(
        assessment.question, topic="format-1", disproofs=(), printed=False, options=options
    )
    learnt = _translations(Statements(assessment.audit, question), assessment.statements)
    known = _read_translation(workspace.project) | dict(learnt)
    files.write_text(_translation_file(workspace.project), files.json_text(known))


def upgraded(project: Project, old: OldLock) -> Lock:
    """The same lock in today's format."""
    translation = _read_translation(project)

    def text(label: str, locked: LockedText) -> LockedText:
        key = f"{names.split_module(label)[0]} {locked.fingerprint}"
        return locked.model_copy(update={"fingerprint": translation.get(key, locked.fingerprint)})

    assumptions = {
        label: LockedAssumption(name=names.split_module(label)[0], stated=text(label, locked))
        for label, locked in old.axioms.items()
    }

    def item(was: OldItem) -> LockedItem:
        return LockedItem(
            kind=was.kind,
            state=was.state,
            assumptions=tuple(assumptions[a].key for a in was.axioms if a in assumptions),
            declarations={name: text(name, locked) for name, locked in was.declarations.items()},
        )

    places = map(names.split_module, old.sorries)
    return Lock(
        format=2,
        sorries=tuple(LockedSorry(name=name, module=module or "") for name, module in places),
        assumptions=tuple(assumptions.values()),
        missions={
            mission: {name: item(was) for name, was in items.items()}
            for mission, items in old.missions.items()
        },
        definitions={name: text(name, locked) for name, locked in old.definitions.items()},
    )
