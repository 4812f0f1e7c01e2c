"""The evaluator's public interface, with `results`. docs/evaluator.md explains the rest."""

import traceback
import zlib
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from harness.errors import HarnessError
from harness.numeric.certainty.obstacles import EmptyType, Limit, OutOfTime, Undecided
from harness.numeric.compiler.statements import Statement, statements_of
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.foreign import Misfit
from harness.numeric.core.limits import deep_recursion, limited
from harness.numeric.core.space import SomeSpace
from harness.numeric.meanings.table import lean_constants
from harness.numeric.models.expectations import mismatches
from harness.numeric.models.load import LoadedFamily, Model
from harness.numeric.models.run import check_on_model, plotted
from harness.numeric.mutations import mutants
from harness.numeric.points import parse_point
from harness.numeric.results import Mismatch, Mutant, Result, Series
from harness.numeric.search.automatic import WANTED_WITNESSES, check_automatically
from harness.numeric.search.claim import Claim, answered
from harness.numeric.terms.syntax import Bind, Const, Term

__all__ = [
    "WANTED_WITNESSES", "Model", "Settings", "Statement", "check_definitions", "check_statement",
    "lean_constants", "load_model", "parse_point", "plot_series", "statements_of",
]  # fmt: skip

T = TypeVar("T")
SECONDS = 13
"""Of CPU time. Budgets count steps, so that runs repeat; this stops what they cannot see."""
MODEL_SECONDS = 120


@dataclass(frozen=True)
class Settings:
    seed: int = 0
    at: Mapping[str, object] = field(default_factory=dict)
    """Fixed values for some variables, from `parse_point`."""
    mutate: bool = False
    raise_internal_errors: bool = False
    """Let a fault of the evaluator pass as an exception, instead of putting it in the result."""


def check_statement(statement: Statement, settings: Settings, model: Model | None = None) -> Result:
    """Test a statement: on the model's instances if it has any for it, and else on samples.

    A model or a point that is wrong raises `UsageError`.
    """
    families = model.families_for(statement.name) if model else []
    result = _contained(statement, settings, families)
    if not settings.mutate or result.verdict != "holds":
        return result
    with deep_recursion():
        changed = mutants(statement.term)
    found = [
        Mutant(
            change=change,
            verdict=_contained(replace(statement, term=term), settings, families).verdict,
        )
        for change, term in changed
    ]
    return result.model_copy(update={"mutants": tuple(found)})


def _contained(
    statement: Statement, settings: Settings, families: Sequence[LoadedFamily]
) -> Result:
    """Whatever stops the check becomes its result."""
    undecided = partial(Result, declaration=statement.name, verdict="undecided")
    seconds = MODEL_SECONDS if families else SECONDS
    try:
        with limited(seconds):
            return _check_either_way(statement, settings, families)
    except OutOfTime:
        return undecided(reason=f"stopped by the limit of {seconds} s of CPU time")
    except RecursionError:
        return undecided(reason="stopped by the limit on the depth of a recursion")
    except Undecided as obstacle:
        verb = "stopped by" if isinstance(obstacle, Limit) else "cannot evaluate"
        return undecided(reason=f"{verb} {obstacle}")
    except Exception as error:
        if settings.raise_internal_errors or isinstance(error, HarnessError):
            raise
        frame = traceback.extract_tb(error.__traceback__)[-1]
        fault = f"{type(error).__name__}: {error} (in {Path(frame.filename).name}:{frame.lineno})"
        return undecided(reason="stopped by a fault of the evaluator", internal_error=fault)


def _check_either_way(
    statement: Statement, settings: Settings, families: Sequence[LoadedFamily]
) -> Result:
    """A denial holds if the search finds a counterexample to what it denies."""
    if (denied := _denied(statement)) is not None:
        found = _check(replace(statement, term=denied), settings, families)
        if found.has_failed:
            note = f"what it denies is {found.verdict}"
            return Result(declaration=statement.name, verdict="holds", witnesses=1, notes=(note,))
    return _check(statement, settings, families)


def _denied(statement: Statement) -> Term | None:
    """The `∀` that a statement `¬ ∀ …`, or `¬ Conjecture`, denies."""
    match answered(statement.program, statement.term) or statement.term:
        case Const("Not", (Const(name, ()),)) if name in statement.program:
            inner = statement.program.definition(name).body
        case Const("Not", (inner,)):
            pass
        case _:
            return None
    return inner if isinstance(inner, Bind) and inner.tag == "all" else None


def _check(statement: Statement, settings: Settings, families: Sequence[LoadedFamily]) -> Result:
    claim = Claim(statement.program, statement.name, statement.term, unfold=not families)
    seed = settings.seed << 32 | zlib.crc32(statement.name.encode())
    if families:
        return check_on_model(claim, families, seed, settings.at)
    pinned = _Pinned(settings.at)
    result = check_automatically(claim, seed, pinned.pins)
    pinned.require_fit()
    return result


class _Pinned:
    """The user's point. A vector may fit only some of the sampled dimensions, but must fit one."""

    def __init__(self, at: Mapping[str, object]) -> None:
        self.pins = {name: partial(self._convert, name, given) for name, given in at.items()}
        self.fitted: set[str] = set()
        self.misfits: dict[str, Misfit] = {}

    def _convert(self, name: str, given: object, run: Evaluation, space: SomeSpace) -> Value:
        try:
            found = space.from_model(run, given, name)
        except Misfit as misfit:
            self.misfits[name] = misfit
            raise EmptyType(str(misfit)) from misfit
        self.fitted.add(name)
        return found

    def require_fit(self) -> None:
        for name in self.misfits.keys() - self.fitted:
            raise self.misfits[name]


def load_model(
    path: Path, statements: Mapping[str, Statement], targets: Mapping[str, Sequence[str]], seed: int
) -> Model:
    """Run a `model.py`; a missing file is an empty model.

    `targets` gives the declarations for each name that `@instances` may use.
    """
    model = Model(path, statements, targets, seed)
    _in_model(model, model.load)
    return model


def check_definitions(model: Model, family: str, definitions: Set[str]) -> list[Mismatch]:
    """Hold these definitions to what one family of the model expects of them."""
    return _in_model(model, lambda: mismatches(model.families[family], definitions))


def plot_series(model: Model, name: str) -> Series:
    """The points of one of the model's plots."""
    return _in_model(model, lambda: plotted(model, name))


def _in_model(model: Model, work: Callable[[], T]) -> T:
    try:
        with limited(MODEL_SECONDS):
            return work()
    except OutOfTime:
        raise model.error("it ran out of time.") from None
    except (Undecided, RecursionError) as error:
        raise model.error(f"it failed: {error}.") from error
