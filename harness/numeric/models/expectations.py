"""Holds the Lean definitions to what a model expects of them: runs pass, and near misses fail."""

from collections.abc import Iterator, Sequence, Set
from functools import cache
from itertools import islice
from typing import Any

from harness import names
from harness.model import Expectation
from harness.numeric.core.compiler import Function, Program
from harness.numeric.core.subsets import Subset, universe
from harness.numeric.core.trial import Undecided, Value, now
from harness.numeric.core.truth import UNKNOWN, Truth, every, guarded, worst_gap
from harness.numeric.models.convert import Misfit, call_model, from_lean, to_lean
from harness.numeric.models.given import Given
from harness.numeric.models.load import MEMBER, Source
from harness.numeric.results import Mismatch
from harness.numeric.search.sampler import Pins
from harness.numeric.spaces.extended import EREAL

_OPEN_SAMPLES = 12


@cache
def _parameters(program: Program, definition: str) -> list[tuple[str, Function]]:
    params = program.definition(definition).params
    return [(p.name, program.function(p.type, params[:i])) for i, p in enumerate(params)]


def _calls(
    params: Sequence[tuple[str, Function]],
    pins: Pins,
    args: tuple[Value, ...],
    opened: tuple[Any, ...],
) -> Iterator[tuple[tuple[Value, ...], tuple[Any, ...]]]:
    """The arguments of each call, and those of them that the model left open."""
    if len(args) == len(params):
        yield args, opened
        return
    name, type_of = params[len(args)]
    space = type_of(*args)
    if name in pins:
        yield from _calls(params, pins, (*args, pins[name](space)), opened)
        return
    options = space.elements
    for x in islice(universe(space).samples(), _OPEN_SAMPLES) if options is None else options:
        yield from _calls(params, pins, (*args, x), (*opened, from_lean(space, x)))


def _agrees(expected: Any, found: Value, opened: tuple[Any, ...], pins: Pins) -> Truth:
    if isinstance(found, Subset):
        if MEMBER not in pins:
            raise Misfit(f"The definition is a set, so give the element to test as {MEMBER}=….")
        found = found(pins[MEMBER](found.space))
    if isinstance(expected, bool):
        return found if expected else -found
    if opened:
        expected = call_model(expected if callable(expected) else lambda *i: expected[i], *opened)
    return EREAL.eq(found, to_lean(EREAL, expected, "the expected value"))


def _met(program: Program, expectation: Expectation, given: Given) -> Truth:
    params = _parameters(program, expectation.definition)
    pins, known = given.pins(0, expectation.changes), [MEMBER, *(name for name, _ in params)]
    if unknown := [name for name in expectation.changes if name not in known]:
        raise Misfit(f"It has no parameter {unknown[0]!r}, only {names.some(known[1:], 12)}.")
    if isinstance(expectation.expected, bool) and (left := [n for n in known[1:] if n not in pins]):
        raise Misfit(f"No value is given for its parameter {left[0]!r}.")
    callee = program.callee(expectation.definition)
    found = every(
        lambda call: _agrees(expectation.expected, callee(*call[0]), call[1], pins),
        _calls(params, pins, (), ()),
    )
    if found == UNKNOWN:
        raise worst_gap(now.gaps)
    return found


def _fault(source: Source, expectation: Expectation, given: Given, index: int) -> Mismatch | None:
    name, model = expectation.definition, source.model
    where = f"{expectation.what} in {source.name} #{index}"
    try:
        for careful in (False, True):
            given.start(model.seed + index, careful=careful)
            if guarded(_met, model.program_of(name), expectation, given) > 0:
                return None
    except Undecided as gap:
        return Mismatch(
            definition=name, verdict="undecided", reason=f"{name} was not decided on {where}: {gap}"
        )
    except Misfit as error:
        raise model.error(f"{source.name} #{index}, for {name}: {error}") from error
    if not isinstance(expectation.expected, bool):
        return Mismatch(definition=name, verdict="suspect", reason=f"{name} differs from {where}")
    verb = "rejects" if expectation.expected else "accepts a near miss:"
    return Mismatch(definition=name, verdict="suspect", reason=f"{name} {verb} {where}")


def faults(source: Source, definitions: Set[str]) -> list[Mismatch]:
    """The first fault of each of these definitions."""
    found: dict[str, Mismatch] = {}
    for index, instance in enumerate(source.instances):
        given = Given(instance)
        for expectation in instance.expect:
            is_wanted = (
                expectation.definition in definitions and expectation.definition not in found
            )
            if is_wanted and (fault := _fault(source, expectation, given, index)):
                found[fault.definition] = fault
    return list(found.values())
