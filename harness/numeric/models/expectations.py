"""Holds the Lean definitions to what a model expects of them: runs pass, and near misses fail."""

from collections.abc import Iterator, Sequence, Set
from functools import cache
from itertools import islice
from typing import NamedTuple

from harness import names
from harness.model import Expectation
from harness.numeric.arithmetic.grades import UNKNOWN, Truth
from harness.numeric.certainty.obstacles import Undecided
from harness.numeric.compiler.emitter import Compiled
from harness.numeric.compiler.program import Program
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.foreign import Misfit, call_model
from harness.numeric.core.logic import every
from harness.numeric.core.subsets import Subset, universe
from harness.numeric.models.given import Given
from harness.numeric.models.load import MEMBER, LoadedFamily
from harness.numeric.results import Mismatch
from harness.numeric.search.sampler import Pins
from harness.numeric.spaces.extended import EREAL

_OPEN_SAMPLES = 12


class _Call(NamedTuple):
    arguments: tuple[Value, ...] = ()
    left_open: tuple[object, ...] = ()
    """Those of the arguments that the model did not give, as its functions take them."""


@cache
def _parameters(program: Program, definition: str) -> list[tuple[str, Compiled]]:
    params = program.definition(definition).params
    return [(p.name, program.function(p.type, params[:i])) for i, p in enumerate(params)]


def _calls(
    run: Evaluation, params: Sequence[tuple[str, Compiled]], pins: Pins, start: _Call
) -> Iterator[_Call]:
    """The ways to complete a call: with the model's values, and else with all or some values."""
    if len(start.arguments) == len(params):
        yield start
        return
    name, type_of = params[len(start.arguments)]
    space = type_of(run, *start.arguments)
    if name in pins:
        yield from _calls(
            run, params, pins, _Call((*start.arguments, pins[name](run, space)), start.left_open)
        )
        return
    options = space.elements
    for x in islice(universe(space).samples(run), _OPEN_SAMPLES) if options is None else options:
        longer = _Call((*start.arguments, x), (*start.left_open, space.to_model(run, x)))
        yield from _calls(run, params, pins, longer)


def _agrees(
    run: Evaluation, expectation: Expectation, found: Value, call: _Call, pins: Pins
) -> Truth:
    expected = expectation.expected
    if isinstance(found, Subset):
        if MEMBER not in pins:
            raise Misfit(f"The definition is a set, so give the element to test as {MEMBER}=….")
        found = found(run, pins[MEMBER](run, found.space))
    if not isinstance(found, int | float):
        raise Misfit("The definition gives neither a number nor a claim.")
    if isinstance(expected, bool):
        return found if expected else -found
    if call.left_open:
        lookup = expected if callable(expected) else lambda *index: expectation.expected[index]
        expected = call_model(lookup, *call.left_open)
    return EREAL.eq(run, found, EREAL.from_model(run, expected, "the expected value"))


def _is_met(run: Evaluation, program: Program, expectation: Expectation, given: Given) -> bool:
    params = _parameters(program, expectation.definition)
    pins, known = given.pins(0, expectation.changes), [name for name, _ in params]
    if unknown := [name for name in expectation.changes if name not in (MEMBER, *known)]:
        raise Misfit(f"It has no parameter {unknown[0]!r}, only {names.some(known, 12)}.")
    if isinstance(expectation.expected, bool) and (left := [n for n in known if n not in pins]):
        raise Misfit(f"No value is given for its parameter {left[0]!r}.")
    callee = program.callee(expectation.definition)
    found = every(
        run,
        lambda run, call: _agrees(run, expectation, callee(run, *call.arguments), call, pins),
        _calls(run, params, pins, _Call()),
    )
    if found == UNKNOWN:
        raise run.notes.obstacle_since(0)
    return found > 0


def _mismatch(
    family: LoadedFamily, expectation: Expectation, given: Given, index: int
) -> Mismatch | None:
    name, model = expectation.definition, family.model
    where = f"{expectation.what} in {family.name} #{index}"
    try:
        for careful in (False, True):
            run = given.evaluation(model.seed + index, careful=careful)
            if run.within_limits(_is_met, model.program_of(name), expectation, given):
                return None
    except Undecided as obstacle:
        reason = f"{name} was not decided on {where}: {obstacle}"
        return Mismatch(definition=name, verdict="undecided", reason=reason)
    except Misfit as error:
        raise model.error(f"{family.name} #{index}, for {name}: {error}") from error
    verb = "differs from"
    if isinstance(expectation.expected, bool):
        verb = "rejects" if expectation.expected else "accepts a near miss:"
    return Mismatch(definition=name, verdict="suspect", reason=f"{name} {verb} {where}")


def mismatches(family: LoadedFamily, definitions: Set[str]) -> list[Mismatch]:
    """For each of these definitions, the first expectation of the family that it does not meet."""
    found: dict[str, Mismatch] = {}
    for index, instance in enumerate(family.instances):
        given = Given(instance)
        for expectation in instance.expect:
            is_wanted = (
                expectation.definition in definitions and expectation.definition not in found
            )
            if is_wanted and (mismatch := _mismatch(family, expectation, given, index)):
                found[mismatch.definition] = mismatch
    return list(found.values())
