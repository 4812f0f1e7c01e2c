"""Checks one statement, within its limits."""

import signal
import sys
import threading
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import numpy as np

import harness.numeric.meanings  # noqa: F401
from harness.numeric.core.compiler import Program
from harness.numeric.core.table import lean_constants
from harness.numeric.core.terms import Bind, Const, Term, parse, telescope
from harness.numeric.core.trial import Limit, Undecided, Value
from harness.numeric.core.truth import guarded
from harness.numeric.models.convert import Misfit, to_lean
from harness.numeric.models.expectations import faults
from harness.numeric.models.load import Model, Source
from harness.numeric.models.run import check_on_model, plotted
from harness.numeric.mutations import mutants
from harness.numeric.points import parse_point
from harness.numeric.results import Mismatch, Mutant, Result, Series
from harness.numeric.search.automatic import WANTED_WITNESSES, check_automatically
from harness.numeric.search.claim import Claim
from harness.numeric.spaces.base import EmptyType, Space

__all__ = [
    "WANTED_WITNESSES", "Model", "Settings", "Statement", "check_definitions", "check_statement",
    "lean_constants", "load_model", "parse_point", "plot_series", "statements_of",
]  # fmt: skip

T = TypeVar("T")
SECONDS = 120
"""Of CPU time. Budgets count steps, so that runs repeat; this stops what they cannot see."""
RECURSION = 6000


@dataclass(frozen=True)
class Settings:
    seed: int = 0
    at: Mapping[str, Any] = field(default_factory=dict)
    mutate: bool = False
    raise_internal_errors: bool = False


@dataclass(frozen=True)
class Statement:
    name: str
    program: Program
    term: Term
    is_theorem: bool = True
    sources: Sequence[Source] = ()
    """The model's families for it. With none, it is sampled."""

    @property
    def definitions(self) -> frozenset[str]:
        with limited():
            return frozenset(self.program.reached(self.term))

    @property
    def variables(self) -> set[str]:
        return {binder.name for binder in telescope(self.term)[0] if binder.tag == "all"}


def statements_of(export: Mapping[str, Any]) -> list[Statement]:
    program = Program(export.get("definitions", {}))
    with limited():
        return [
            Statement(entry["name"], program, parse(entry["term"]), entry["is_theorem"])
            for entry in export.get("statements", ())
        ]


class OutOfTime(BaseException):
    """Not an `Exception`, so that no handler in a model or in the evaluator absorbs it."""


def _time_out(*_: object) -> NoReturn:
    raise OutOfTime


@contextmanager
def limited() -> Iterator[None]:
    """The setting that evaluation needs. What a model prints must not reach the results."""
    depth, can_signal = (
        sys.getrecursionlimit(),
        threading.current_thread() is threading.main_thread(),
    )
    sys.setrecursionlimit(RECURSION)
    if can_signal:
        signal.signal(signal.SIGVTALRM, _time_out)
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)
    try:
        with np.errstate(all="ignore"), redirect_stdout(sys.stderr):
            yield
    finally:
        if can_signal:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        sys.setrecursionlimit(depth)


class _Pinned:
    """The user's point. A vector may fit only some of the sampled dimensions, but must fit one."""

    def __init__(self, at: Mapping[str, Any]) -> None:
        self.pins = {name: partial(self._convert, name, value) for name, value in at.items()}
        self.fitted: set[str] = set()
        self.misfits: dict[str, Misfit] = {}

    def _convert(self, name: str, value: Any, space: Space) -> Value:
        try:
            found = to_lean(space, value, name)
        except Misfit as misfit:
            self.misfits[name] = misfit
            raise EmptyType(str(misfit)) from misfit
        self.fitted.add(name)
        return found

    def require_fit(self) -> None:
        for name in self.misfits.keys() - self.fitted:
            raise self.misfits[name]


def _check(statement: Statement, settings: Settings) -> Result:
    claim = Claim(statement.program, statement.name, statement.term, unfold=not statement.sources)
    seed = settings.seed << 32 | zlib.crc32(statement.name.encode())
    if statement.sources:
        return check_on_model(claim, statement.sources, seed, settings.at)
    pinned = _Pinned(settings.at)
    result = check_automatically(claim, seed, pinned.pins)
    pinned.require_fit()
    return result


def _denied(statement: Statement) -> Term | None:
    """The `∀` that a statement `¬ ∀ …`, or `¬ Conjecture`, denies."""
    match statement.term:
        case Const("Not", (Const(name, ()),)) if name in statement.program:
            inner = statement.program.definition(name).body
        case Const("Not", (inner,)):
            pass
        case _:
            return None
    return inner if isinstance(inner, Bind) and inner.tag == "all" else None


def _check_either_way(statement: Statement, settings: Settings) -> Result:
    """A denial holds if the search finds a counterexample to what it denies."""
    if (denied := _denied(statement)) is not None:
        found = _check(replace(statement, term=denied), settings)
        if found.has_failed:
            note = f"what it denies is {found.verdict}"
            return Result(declaration=statement.name, verdict="holds", witnesses=1, notes=(note,))
    return _check(statement, settings)


def _within_limits(statement: Statement, settings: Settings) -> Result:
    try:
        with limited():
            result: Result = guarded(_check_either_way, statement, settings)
    except (Undecided, OutOfTime) as gap:
        cause = (
            gap if isinstance(gap, Undecided) else Limit(f"the limit of {SECONDS} s of CPU time")
        )
        verb = "stopped by" if isinstance(cause, Limit) else "cannot evaluate"
        return Result(declaration=statement.name, verdict="undecided", reason=f"{verb} {cause}")
    return result


def check_statement(statement: Statement, settings: Settings, model: Model | None = None) -> Result:
    if model is not None:
        own = [source for source in model.sources if statement.name in source.declarations]
        statement = replace(statement, sources=own)
    result = _within_limits(statement, settings)
    if not settings.mutate or result.verdict != "holds":
        return result
    with limited():
        changed = mutants(statement.term)
    found = [
        Mutant(
            change=change, verdict=_within_limits(replace(statement, term=term), settings).verdict
        )
        for change, term in changed
    ]
    return result.model_copy(update={"mutants": tuple(found)})


def _in_model(model: Model, work: Callable[[], T]) -> T:
    try:
        with limited():
            return work()
    except OutOfTime:
        raise model.error("it ran out of time.") from None
    except (Undecided, RecursionError) as error:
        raise model.error(f"it failed: {error}.") from error


def load_model(
    path: Path, statements: Mapping[str, Statement], targets: Mapping[str, Sequence[str]], seed: int
) -> Model:
    model = Model(path, {n: (s.program, s.term) for n, s in statements.items()}, targets, seed)
    _in_model(model, model.load)
    return model


def check_definitions(model: Model, family: str, definitions: Set[str]) -> list[Mismatch]:
    source = model.sources[model.families.index(family)]
    return _in_model(model, lambda: faults(source, definitions))


def plot_series(model: Model, name: str) -> Series:
    return _in_model(model, lambda: plotted(model, name))
