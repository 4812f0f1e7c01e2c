"""Subtypes. A value is that of the underlying type."""

from collections.abc import Hashable, Iterable

from harness.numeric.arithmetic.grades import Truth, is_certain
from harness.numeric.arithmetic.numbers import Number
from harness.numeric.certainty.obstacles import Limit
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.foreign import misfit
from harness.numeric.core.logic import Predicate, decide
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.quantifiers import Binder
from harness.numeric.core.space import MAX_ELEMENTS, DoesNotFit, Space
from harness.numeric.core.subsets import Subset

TRIES = 50
PROOF = "by first | decide | norm_num"
"""Stands for a proof inside a written value."""


class Subtype(Space[Value]):
    def __init__(self, run: Evaluation, region: Subset, predicate: Predicate[Value]) -> None:
        """The region contains all the values that meet the predicate."""
        base, cover = region.space, region.cover()
        self.base, self.region, self.predicate = base, region, predicate
        self.name = f"a subtype of {base.name}"
        self.is_plain = base.is_plain
        if cover is not None and not cover[MAX_ELEMENTS:]:
            run.spend(len(cover))
            self.elements = [x for x in cover if decide(run, predicate(run, x))]

    def eq(self, run: Evaluation, a: Value, b: Value) -> Truth:
        return self.base.eq(run, a, b)

    def le(self, run: Evaluation, a: Value, b: Value) -> Truth:
        return self.base.le(run, a, b)

    def lt(self, run: Evaluation, a: Value, b: Value) -> Truth:
        return self.base.lt(run, a, b)

    def key(self, run: Evaluation, value: Value) -> Hashable:
        return self.base.key(run, value)

    def draw(self, run: Evaluation) -> Value:
        if self.elements is not None:
            return super().draw(run)
        for _ in range(TRIES):
            if self._contains(run, x := self.region.draw(run)):
                return x
        raise Limit(f"no sample lay in {self.name}")

    def _contains(self, run: Evaluation, x: Value) -> bool:
        """Whether the value is sure to belong. The doubts of one that is turned down stay out."""
        found = run.fork().noted(self.predicate, x)
        return is_certain(found.value) and is_certain(run.notes.accept(found))

    def coordinate(self, run: Evaluation, value: Value) -> Number:
        return self.base.coordinate(run, value)

    def complexity(self, run: Evaluation, value: Value) -> float:
        return self.base.complexity(run, value)

    def simpler(self, run: Evaluation, value: Value) -> Iterable[Value]:
        return (x for x in self.base.simplifications(run, value) if self._contains(run, x))

    def cut_to_fit(self, run: Evaluation, value: Value) -> Value:
        if not self._contains(run, value := self.base.cut_to_fit(run, value)):
            raise DoesNotFit
        return value

    def converted(self, run: Evaluation, value: Value) -> Value:
        return self.base.converted(run, value)

    def show(self, run: Evaluation, value: Value) -> str:
        return self.base.show(run, value)

    def write(self, run: Evaluation, value: Value) -> str | None:
        written = self.base.write(run, value)
        return written and f"⟨{written}, {PROOF}⟩"

    def identity(self, run: Evaluation, value: Value) -> Hashable:
        return self.base.identity(run, value)

    def from_model(self, run: Evaluation, given: object, name: str) -> Value:
        value = self.base.from_model(run, given, name)
        if not decide(run, self.predicate(run, value)):
            raise misfit(self.name, given, name)
        return value

    def to_model(self, run: Evaluation, value: Value) -> object:
        return self.base.to_model(run, value)


MEANINGS = Meanings()
MEANINGS.update({"Subtype.mk Subtype.val": lambda _base, _predicate, x: x})


@MEANINGS.of("Subtype", binder=(1, 0), remembered=True, is_type=True)
def subtype(run: Evaluation, _base: None, binder: Binder[Truth]) -> Subtype:
    return Subtype(run, binder.region(run), binder.body)
