"""Evaluates a claim on a model's instances."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any

from harness.model import Among, Instance
from harness.numeric.core.trial import Undecided, now
from harness.numeric.core.truth import guarded
from harness.numeric.models.convert import Misfit, call_model
from harness.numeric.models.given import STEPS, Given
from harness.numeric.models.load import Model, Source
from harness.numeric.results import Result, Series
from harness.numeric.search.claim import Claim
from harness.numeric.search.judge import Judgement, Outcome, Point, judge_now
from harness.numeric.search.sampler import Sampler
from harness.numeric.search.tally import Tally, sides_at

_GIVE_UP = 5  # points that could not be decided


def _judgements(
    sampler: Sampler, given: Given, seed: int, changes: Mapping[str, Any]
) -> Iterator[Judgement]:
    """One trial serves all the draws, so a hypothesis on shared values is evaluated once."""
    claim, values = sampler.claim, {**given.instance.values, **changes}
    varies = any(v.name not in values or isinstance(values[v.name], Among) for v in claim.variables)
    given.start(seed)
    for draw in range(given.draws if varies else 1):
        now.deadline, now.pool, now.junk = now.spent + STEPS, {}, {}
        sampler.pins = given.pins(draw, changes)
        try:
            point = Point(guarded(sampler.draw), seed=seed)
        except Undecided as gap:
            yield Judgement(Point(()), gap=gap)
            continue
        now.pool = {}
        found = judge_now(claim, point)
        if found.outcome is Outcome.FAILS:
            given.start(seed, careful=True)
            found = judge_now(claim, point)
            now.effort = 1
        yield found


def _identity(claim: Claim, found: Judgement, instance: Hashable) -> Hashable:
    """Functions cannot be compared, so those of different instances count as different."""
    if found.outcome is not Outcome.HOLDS:
        return None
    shown = tuple(guarded(claim.shown, found.point.values).values())
    return shown, instance if any("a function" in x or "{…}" in x for x in shown) else None


def _label(source: Source, index: int, instance: Instance) -> str:
    return f"{source.name} #{index}" + (f" ({instance.label})" if instance.label else "")


def check_on_model(
    claim: Claim, sources: Sequence[Source], seed: int, changes: Mapping[str, Any]
) -> Result:
    tally, sampler = Tally(claim), Sampler(claim, {})
    for source, index, instance in ((s, i, x) for s in sources for i, x in enumerate(s.instances)):
        label = _label(source, index, instance)
        try:
            for found in _judgements(sampler, Given(instance), seed + index, changes):
                if found.outcome is Outcome.FAILS:
                    tally.fail(found, f"the conclusion failed on {label}, in floating point")
                    return tally.result()
                tally.add(found, _identity(claim, found, label))
        except Misfit as error:
            raise source.model.error(f"{label}, for {claim.name}: {error}") from error
        if len(tally.obstacles) >= _GIVE_UP or len(tally.limits) >= _GIVE_UP + tally.decided:
            break
    return tally.result()


def plotted(model: Model, name: str) -> Series:
    """Both sides of a conclusion, from the Lean term, at the points that meet the hypotheses."""
    plot = model.plots[name]
    instance = call_model(plot.generate, model.rng(name))
    declaration = model.declarations(plot.declaration)[0]
    model.validate(name, [instance], [declaration])
    program, term = model.statements[declaration]
    claim = Claim(program, declaration, term)
    level = next((v.level for v in claim.variables if v.name == plot.variable), None)
    if level is None or not isinstance(instance.values.get(plot.variable), Among):
        raise model.error(f"{name} must give the variable {plot.variable!r} as Among(…).")
    points = [
        (float(found.point.values[level]), *sides)
        for found in _judgements(Sampler(claim, {}), Given(instance), model.seed, {})
        if found.outcome in (Outcome.HOLDS, Outcome.FAILS)
        if (sides := sides_at(claim, found.point.values))
    ]
    return Series(
        title=plot.title, declaration=declaration, variable=plot.variable, points=tuple(points)
    )
