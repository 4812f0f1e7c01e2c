"""Makes a counterexample as simple as it can be while it still fails. It works for every type."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from harness.numeric.certainty.obstacles import Undecided
from harness.numeric.core.evaluation import Evaluation
from harness.numeric.core.space import DoesNotFit
from harness.numeric.search.assessment import Assessment, Outcome, assess_exactly
from harness.numeric.search.claim import Values
from harness.numeric.search.places import Place, filled, places_of
from harness.numeric.search.sampler import Sampler
from harness.numeric.spaces.integers import NAT

MAX_ATTEMPTS = 400
_STEPS = 300_000
_MAX_OPTIONS = 100


class _Shrinker:
    def __init__(self, sampler: Sampler, failure: Assessment) -> None:
        self.sampler, self.claim, self.best = sampler, sampler.claim, failure
        self.attempts, self.deadline = MAX_ATTEMPTS, sampler.meter.spent + _STEPS

    @property
    def is_exhausted(self) -> bool:
        return self.attempts <= 0 or self.sampler.meter.spent > self.deadline

    def new_run(self) -> Evaluation:
        """An evaluation that knows where the best one read its functions, and nothing else."""
        run = self.sampler.exact_run(self.attempts)
        run.reads.extend(self.best.run.reads)
        return run

    def cost(self, run: Evaluation, values: Values) -> tuple[int, float]:
        """The sizes of the types come first, and then the complexity of the values."""
        sizes = [values[v.level] for v in self.claim.variables if v.is_shape]
        rest = (v for v in self.claim.variables if not v.is_shape)
        complexity = sum(v.space(run, values).complexity(run, values[v.level]) for v in rest)
        return sum(size for size in sizes if type(size) is int), complexity

    def accepts(self, run: Evaluation, values: Values, keep: Sequence[Place] = ()) -> bool:
        """Move to these values, which `run` made, if they are simpler and fail as surely."""
        if self.is_exhausted:
            return False
        self.attempts -= 1
        point = self.best.point
        point = replace(point, values=values, doubts=(*point.doubts, *run.notes.doubts))
        point = self.sampler.repaired(self.new_run(), point, keep=keep)
        if not self.cost(run.fork(), point.values) < self.cost(run.fork(), self.best.point.values):
            return False
        found = assess_exactly(self.claim, point, self.sampler.meter)
        if is_as_good := found.outcome is Outcome.FAILS and found.refutes >= self.best.refutes:
            self.best = found
        return is_as_good

    def smaller_shapes(self, run: Evaluation) -> Iterator[Values]:
        values = self.best.point.values
        for shape in self.claim.variables:
            size = values[shape.level]
            if (
                not shape.is_shape
                or shape.level in self.sampler.frozen
                or not isinstance(size, int)
            ):
                continue
            for smaller_size in range(size if shape.space(run, values) is NAT else 0):
                smaller = [*values[: shape.level], smaller_size, *values[shape.level + 1 :]]
                with suppress(DoesNotFit, Undecided):
                    for other in self.claim.variables[shape.level + 1 :]:
                        if other.depends_on_others:
                            space = other.space(run, smaller)
                            smaller[other.level] = space.cut_to_fit(run, smaller[other.level])
                    yield tuple(smaller)

    def simplify(self, wanted: Place) -> bool:
        """Simplify one part. A number also goes with its equals, since a tie may be the point."""
        run, values = self.new_run(), self.best.point.values
        places = list(places_of(run, self.claim, values, self.sampler.frozen))
        place, old = next(((p, x) for p, x in places if p == wanted), (None, None))
        if place is None:
            return False
        groups: list[tuple[Place, ...]] = [(place,)]
        if place.space.is_number:
            equals = tuple(p for p, x in places if p == place or (p.space.is_number and x == old))
            groups = list(dict.fromkeys([equals, (place,)]))
        for new in islice(place.space.simpler(run, old), _MAX_OPTIONS):
            for group in groups:
                changes = [(p, new if p == place else p.space.exactly(run, new)) for p in group]
                is_admitted = all(x is not None for _, x in changes)
                if is_admitted and self.accepts(run, filled(values, changes), group):
                    return True
        return False

    def step(self) -> bool:
        """One pass over the point. Says whether it became simpler."""
        run = self.new_run()
        if any(self.accepts(run, values) for values in self.smaller_shapes(run)):
            return True
        places = [
            p for p, _ in places_of(run, self.claim, self.best.point.values, self.sampler.frozen)
        ]
        return sum(self.simplify(place) for place in places if not self.is_exhausted) > 0


def shrink(sampler: Sampler, failure: Assessment) -> Assessment:
    """The simplest failure that is found from this one. A refutation stays a refutation."""
    shrinker = _Shrinker(sampler, failure)
    with suppress(Undecided):
        while shrinker.new_run().within_limits(lambda _: shrinker.step()):
            pass
    return shrinker.best
