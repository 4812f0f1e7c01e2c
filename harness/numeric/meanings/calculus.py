"""Derivatives, gradients and interval integrals of real functions."""

from collections.abc import Callable
from typing import cast

from harness.numeric.analysis.derivatives import LEFT, RIGHT, RealMap, derivative, quick_derivative
from harness.numeric.analysis.quadrature import integral
from harness.numeric.arithmetic.grades import FALSE, NEAR, Truth, both, truth
from harness.numeric.arithmetic.numbers import Number
from harness.numeric.certainty.obstacles import Limit, Unsupported
from harness.numeric.core.evaluation import Evaluation, Function, Value
from harness.numeric.core.logic import decide, every
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.quantifiers import forall_in
from harness.numeric.core.space import SomeSpace, require
from harness.numeric.core.subsets import Subset, as_subset, of_distinct, universe
from harness.numeric.spaces.measures import Lebesgue, Measure
from harness.numeric.spaces.reals import REAL
from harness.numeric.spaces.sets import Members
from harness.numeric.spaces.vectors import Table, Vectors
from harness.numeric.terms.syntax import Const, Term

MEANINGS = Meanings()
Differentiate = Callable[[Evaluation, RealMap, Number], Number | None]
_NOT_DIFFERENTIABLE = "the derivative is 0 where there is none"
_LINE = universe(REAL)


def _on_reals(*spaces: SomeSpace) -> None:
    for space in spaces:
        require(space, REAL)


def _derivative_within(run: Evaluation, f: RealMap, members: Members, x: Number) -> Number | None:
    """From the sides on which an interval reaches `x`."""
    subset = as_subset(REAL, members)
    if not subset.is_interval:
        raise Unsupported("a derivative within a set that is not an interval")
    step = run.arithmetic.convert(run.arithmetic.resolution.side_step)
    sides = tuple(side for side in (LEFT, RIGHT) if decide(run, subset(run, x + side * step)))
    if not sides:
        raise Limit("a derivative within a set that does not reach the point")
    return derivative(run, f, x, sides)


@MEANINGS.of("#slopes")
def slopes(run: Evaluation, f: RealMap, members: Members, x: Number) -> Subset:
    """The derivative, if there is one."""
    found = _derivative_within(run, f, members, x)
    return of_distinct(REAL, [] if found is None else [found])


@MEANINGS.of("HasDerivWithinAt")
def has_derivative_within(
    run: Evaluation,
    scalars: SomeSpace,
    space: SomeSpace,
    f: RealMap,
    slope: Number,
    s: Members,
    x: Number,
) -> Truth:
    _on_reals(scalars, space)
    found = _derivative_within(run, f, s, x)
    return FALSE if found is None else run.arithmetic.same_slope(found, slope)


@MEANINGS.of("HasDerivAt")
def has_derivative(
    run: Evaluation, scalars: SomeSpace, space: SomeSpace, f: RealMap, slope: Number, x: Number
) -> Truth:
    return has_derivative_within(run, scalars, space, f, slope, _LINE, x)


@MEANINGS.of("derivWithin")
def derivative_within(
    run: Evaluation, scalars: SomeSpace, space: SomeSpace, f: RealMap, s: Members, x: Number
) -> Number:
    _on_reals(scalars, space)
    found = _derivative_within(run, f, s, x)
    return run.notes.junk(0, _NOT_DIFFERENTIABLE) if found is None else found


@MEANINGS.of("deriv")
def derivative_at(
    run: Evaluation, scalars: SomeSpace, space: SomeSpace, f: RealMap, x: Number
) -> Number:
    return derivative_within(run, scalars, space, f, _LINE, x)


def _partials(
    run: Evaluation,
    space: SomeSpace,
    f: Function[Value, Number],
    x: Value,
    differentiate: Differentiate,
) -> Number | Table[Number] | None:
    """The vector of the partial derivatives, or `None` if one is missing."""
    if space is REAL:
        return differentiate(run, f, cast(Number, x))
    if not (isinstance(space, Vectors) and space.codomain is REAL):
        raise Unsupported(f"a derivative on {space.name}")
    point = {i: cast(Function[Value, Number], x)(run, i) for i in space.indices()}

    def along(i: Value) -> RealMap:
        def moved(run: Evaluation, t: Number) -> Number:
            run.spend(len(point))
            return f(run, Table({**point, i: t}))

        return moved

    found = {
        i: slope for i in point if (slope := differentiate(run, along(i), point[i])) is not None
    }
    return Table(found) if len(found) == len(point) else None


@MEANINGS.of("gradient", remembered=True)
def gradient(
    run: Evaluation, scalars: SomeSpace, space: SomeSpace, f: Function[Value, Number], x: Value
) -> Value:
    _on_reals(scalars)
    found = _partials(run, space, f, x, quick_derivative)
    return run.notes.junk(space.literal(run, 0), _NOT_DIFFERENTIABLE) if found is None else found


@MEANINGS.of("HasGradientAt")
def has_gradient(
    run: Evaluation,
    scalars: SomeSpace,
    space: SomeSpace,
    f: Function[Value, Number],
    vector: Value,
    x: Value,
) -> Truth:
    _on_reals(scalars)
    found = _partials(run, space, f, x, derivative)
    if found is None:
        return FALSE
    if not isinstance(found, Table):
        return run.arithmetic.same_slope(found, cast(Number, vector))
    slopes, claimed = found, cast(Function[Value, Number], vector)
    return every(run, lambda run, i: run.arithmetic.same_slope(slopes[i], claimed(run, i)), slopes)


@MEANINGS.of("DifferentiableAt")
def is_differentiable_at(
    run: Evaluation,
    scalars: SomeSpace,
    domain: SomeSpace,
    space: SomeSpace,
    f: Function[Value, Number],
    x: Value,
) -> Truth:
    _on_reals(scalars, space)
    return both(NEAR, truth(_partials(run, domain, f, x, derivative) is not None))


@MEANINGS.of("Differentiable")
def is_differentiable(
    run: Evaluation,
    scalars: SomeSpace,
    domain: SomeSpace,
    space: SomeSpace,
    f: Function[Value, Number],
) -> Truth:
    return forall_in(
        run,
        universe(domain),
        lambda run, x: is_differentiable_at(run, scalars, domain, space, f, x),
    )


@MEANINGS.of("DifferentiableWithinAt")
def is_differentiable_within(
    run: Evaluation,
    scalars: SomeSpace,
    domain: SomeSpace,
    space: SomeSpace,
    f: RealMap,
    s: Members,
    x: Number,
) -> Truth:
    _on_reals(scalars, domain, space)
    return both(NEAR, truth(_derivative_within(run, f, s, x) is not None))


def _over_interval(
    run: Evaluation, space: SomeSpace, f: RealMap, a: Number, b: Number, measure: Measure
) -> Number | None:
    _on_reals(space)
    if not isinstance(measure, Lebesgue) or not measure.is_whole:
        raise Unsupported("an interval integral for a measure other than Lebesgue's")
    return integral(run, f, a, b)


NOT_INTEGRABLE = "the integral of a function that is not integrable is 0"


@MEANINGS.of("intervalIntegral", remembered=True)
def interval_integral(
    run: Evaluation, space: SomeSpace, f: RealMap, a: Number, b: Number, measure: Measure
) -> Number:
    found = _over_interval(run, space, f, a, b, measure)
    return run.notes.junk(0, NOT_INTEGRABLE) if found is None else found


@MEANINGS.of("IntervalIntegrable")
def is_interval_integrable(
    run: Evaluation, space: SomeSpace, f: RealMap, measure: Measure, a: Number, b: Number
) -> Truth:
    return truth(_over_interval(run, space, f, a, b, measure) is not None)


def _as_slope(args: tuple[Term, ...], variable: Term) -> Term | None:
    real = Const("Real")
    if args[:2] != (real, real) or args[3] != variable:
        return None
    within = args[4] if len(args) == 6 else Const("Set.univ", (real,))
    return Const("#slopes", (args[2], within, args[-1]))


MEANINGS.hints["HasDerivAt"] = MEANINGS.hints["HasDerivWithinAt"] = _as_slope
