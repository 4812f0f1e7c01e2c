"""Reads a mission's `model.py`, and holds its names to those of the Lean statements."""

import sys
import zlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from types import ModuleType

import numpy as np

from harness import files, names
from harness.errors import UsageError
from harness.model import Family, Instance, Plot
from harness.numeric.compiler.program import Program
from harness.numeric.compiler.statements import Statement
from harness.numeric.core.foreign import call_model
from harness.numeric.terms.syntax import Bind, Const, Term

MAX_INSTANCES = 5000
MEMBER = "member"


class LoadedFamily:
    """One family of a model, whose instances are made once."""

    def __init__(self, name: str, family: Family, model: "Model") -> None:
        self.name, self.family, self.model = name, family, model
        self.declarations = [d for target in family.targets for d in model.declarations(target)]

    @cached_property
    def instances(self) -> list[Instance]:
        def generate() -> list[Instance]:
            return list(islice(self.family.generate(self.model.rng(self.name)), MAX_INSTANCES + 1))

        found: list[Instance] = call_model(generate)
        if not found or len(found) > MAX_INSTANCES:
            raise self.model.error(
                f"{self.name} must yield between 1 and {MAX_INSTANCES} instances."
            )
        self.model.validate(self.name, found, self.declarations)
        return found


class Model:
    """The families and plots of one `model.py`, with the statements that they are for."""

    def __init__(
        self,
        path: Path,
        statements: Mapping[str, Statement],
        targets: Mapping[str, Sequence[str]],
        seed: int,
    ) -> None:
        self.path, self.statements, self.targets, self.seed = path, statements, targets, seed
        self.is_whole = all(n in statements for group in targets.values() for n in group)
        """Whether Lean gave every statement. If not, a name may be missing with its statement."""
        self.families: dict[str, LoadedFamily] = {}
        self.plots: dict[str, Plot] = {}

    def load(self) -> None:
        entries = _run(self.path, str(self.path.parent)) if self.path.is_file() else {}
        self.families = {
            n: LoadedFamily(n, f, self) for n, f in entries.items() if isinstance(f, Family)
        }
        self.plots = {name: plot for name, plot in entries.items() if isinstance(plot, Plot)}
        if entries and not self.families:
            raise self.error("no function is marked with @instances(…).")

    def families_for(self, declaration: str) -> list[LoadedFamily]:
        return [family for family in self.families.values() if declaration in family.declarations]

    def error(self, message: str) -> UsageError:
        return UsageError(f"{self.path}: {message}")

    def rng(self, name: str) -> np.random.Generator:
        return np.random.default_rng([self.seed, zlib.crc32(name.encode())])

    def declarations(self, target: str) -> tuple[str, ...]:
        """Those that a name in `@instances` or `@plot` stands for."""
        known = {name: tuple(group) for name, group in self.targets.items()}
        known |= {name: (name,) for group in self.targets.values() for name in group}
        if target not in known:
            hint = names.suggestion(str(target), known)
            raise self.error(f"{target!r} is no item or declaration of the mission.{hint}")
        return known[target]

    def program_of(self, definition: str) -> Program:
        """The program of a statement that can use this definition."""
        for statement in self.statements.values():
            if definition in statement.program:
                return statement.program
        known = {name for statement in self.statements.values() for name in statement.definitions}
        hint = names.suggestion(definition, known)
        raise self.error(f"no statement of the mission uses a definition {definition!r}.{hint}")

    def validate(self, where: str, instances: Iterable[Instance], declarations: list[str]) -> None:
        """Every name must be bound somewhere in the statements or the expected definitions."""
        used: dict[str, None] = {}
        expected: dict[str, None] = {}
        for instance in instances:
            if not isinstance(instance, Instance):
                raise self.error(f"{where} gave a {type(instance).__name__}, not an Instance.")
            used |= dict.fromkeys([*instance.values, *instance.candidates])
            expected |= dict.fromkeys(e.definition for e in instance.expect)
        if not self.is_whole:
            return
        statements = [self.statements[name] for name in declarations]
        known = {n for s in statements for n in _bound_names(s.name, s.program, s.term)}
        known |= {n for d in expected for n in _bound_names(d, self.program_of(d), Const(d))}
        if unknown := [name for name in used if name not in known]:
            hint = names.suggestion(str(unknown[0]), known)
            raise self.error(
                f"{where} names {unknown[0]!r}, which its statements do not bind.{hint}"
            )


def _bound_names(owner: str, program: Program, term: Term) -> set[str]:
    """Variables, plain and qualified, and constants such as `ConvexOn` that bind their own."""
    definitions = program.reached(term)
    found = {param.name for definition in definitions.values() for param in definition.params}
    for name, body in [(owner, term), *((n, d.body) for n, d in definitions.items())]:
        for part in body.walk():
            if isinstance(part, Bind):
                found |= {part.name, f"{name}.{part.name}"}
            elif isinstance(part, Const):
                found.add(part.name)
    return found


def _run(path: Path, mission: str) -> dict[str, object]:
    """Executed from its text, so that no bytecode is left in the mission's folder."""
    module = sys.modules[f"model of {mission}"] = ModuleType(f"model of {mission}")
    module.__file__ = str(path)
    try:
        code = compile(files.read_text(path), path, "exec")
    except (SyntaxError, ValueError) as error:
        line = getattr(error, "lineno", None) or 1
        raise UsageError(f"{path}:{line} is not valid Python: {error}") from error
    call_model(lambda: exec(code, vars(module)))
    return vars(module)
