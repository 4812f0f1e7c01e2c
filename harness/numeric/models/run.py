"""Evaluates a claim on a model's instances."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from harness.model import Among, Instance
from harness.numeric.certainty.obstacles import Undecided
from harness.numeric.core.foreign import Misfit, call_model
from harness.numeric.models.given import STEPS, Given
from harness.numeric.models.load import LoadedFamily, Model
from harness.numeric.results import Result, Series
from harness.numeric.search.assessment import Assessment, Outcome, Point, assess
from harness.numeric.search.claim import Claim
from harness.numeric.search.counterexample import described
from harness.numeric.search.sampler import Sampler
from harness.numeric.search.tally import NOT_FINITE, Tally, left_out, sides_at

_GIVE_UP = 5  # points that could not be decided
_NOT_PLOTTED = {
    Outcome.REJECTED: "a hypothesis fails there",
    Outcome.UNKNOWN: "the statement could not be evaluated there",
}


def _assessments(
    sampler: Sampler, given: Given, seed: int, changes: Mapping[str, object]
) -> Iterator[Assessment]:
    """The draws are forks of one evaluation, so a hypothesis on shared values is evaluated once."""
    claim, values = sampler.claim, {**given.instance.values, **changes}
    varies = any(v.name not in values or isinstance(values[v.name], Among) for v in claim.variables)
    shared = given.evaluation(seed)
    for draw in range(given.draws if varies else 1):
        run = shared.fork(steps=STEPS)
        run.pool = {}
        try:
            point = Point(run.within_limits(sampler.draw, given.pins(draw, changes)), seed)
        except Undecided as obstacle:
            yield Assessment(Point(()), run, obstacle=obstacle)
            continue
        run.pool = {}
        found = assess(run, claim, point)
        if found.outcome is Outcome.FAILS:
            found = assess(given.evaluation(seed, careful=True), claim, point)
        yield found


def _label(family: LoadedFamily, index: int, instance: Instance) -> str:
    return f"{family.name} #{index}" + (f" ({instance.label})" if instance.label else "")


def check_on_model(
    claim: Claim, families: Sequence[LoadedFamily], seed: int, changes: Mapping[str, object]
) -> Result:
    """Assess the claim at each instance, up to the first failure. `changes` override values."""
    tally, sampler = Tally(claim), Sampler(claim)
    numbered = ((family, *entry) for family in families for entry in enumerate(family.instances))
    for family, index, instance in numbered:
        label = _label(family, index, instance)
        try:
            for found in _assessments(sampler, Given(instance), seed + index, changes):
                if found.outcome is Outcome.FAILS:
                    reason = f"the conclusion failed on {label}, in floating point"
                    return tally.with_failure(described(claim, found, reason))
                tally.add(found)
        except Misfit as error:
            raise family.model.error(f"{label}, for {claim.name}: {error}") from error
        if len(tally.obstacles) >= _GIVE_UP or len(tally.limits) >= _GIVE_UP + tally.decided:
            break
    return tally.result()


def plotted(model: Model, name: str) -> Series:
    """Both sides of a conclusion, from the Lean term, at the points that meet the hypotheses."""
    plot = model.plots[name]
    instance = call_model(plot.generate, model.rng(name))
    declaration = model.declarations(plot.declaration)[0]
    model.validate(name, [instance], [declaration])
    statement = model.statements[declaration]
    claim = Claim(statement.program, declaration, statement.term)
    level = next((v.level for v in claim.variables if v.name == plot.variable), None)
    if level is None or not isinstance(instance.values.get(plot.variable), Among):
        raise model.error(f"{name} must give the variable {plot.variable!r} as Among(…).")
    points: list[tuple[float, float, float]] = []
    dropped: Counter[str] = Counter()
    for found in _assessments(Sampler(claim), Given(instance), model.seed, {}):
        if found.outcome in _NOT_PLOTTED:
            dropped[_NOT_PLOTTED[found.outcome]] += 1
        elif not isinstance(along := found.point.values[level], int | float):
            raise model.error(f"{name} plots along {plot.variable!r}, which is not a number.")
        elif (sides := sides_at(claim, found)) is None:
            dropped[NOT_FINITE] += 1
        else:
            points.append((float(along), *sides))
    return Series(
        title=plot.title,
        declaration=declaration,
        variable=plot.variable,
        points=tuple(points),
        comparison=claim.comparison,
        left_out=left_out(dropped),
    )
