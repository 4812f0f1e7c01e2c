"""`WithBot α`, `WithTop α` and ℕ∞: a linear order with one more element at an end.

Mathlib defines them as `Option α` and uses them so. A value is therefore that of an option.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache

from harness.numeric.arithmetic.grades import Truth, truth
from harness.numeric.arithmetic.numbers import Number
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.logic import decide
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.space import SomeSpace, Space, require
from harness.numeric.spaces.integers import INT, NAT
from harness.numeric.spaces.structures import Row

END: Row = (0,)


def inside(x: Value) -> Row:
    return x, 1


class Adjoined(Space[Row]):
    is_linear = True

    def __init__(self, base: SomeSpace, is_top: bool) -> None:
        # Over the real numbers these are ℝ≥0∞ and `EReal`, whose values have another form.
        require(base, NAT, INT)
        kind = "WithTop" if is_top else "WithBot"
        self.base, self.is_top, self.sign = base, is_top, "⊤" if is_top else "⊥"
        self.name, self.source = f"{kind} {base.name}", f"{kind} {base.source}"
        self.is_plain = self.is_infinite = True
        self.greatest = END if is_top else None
        self.least = END if not is_top else None if base.least is None else inside(base.least)

    def le(self, run: Evaluation, a: Row, b: Row) -> Truth:
        if END in (a, b):
            return truth((b if self.is_top else a) == END)
        return self.base.le(run, a[0], b[0])

    def sup(self, run: Evaluation, a: Row, b: Row) -> Row:
        return b if decide(run, self.le(run, a, b)) else a

    def inf(self, run: Evaluation, a: Row, b: Row) -> Row:
        return a if decide(run, self.le(run, a, b)) else b

    def literal(self, run: Evaluation, n: int) -> Row:
        return inside(n)

    def _lifted(self, run: Evaluation, operation: Callable[..., Value], a: Row, b: Row) -> Row:
        return END if END in (a, b) else inside(operation(run, a[0], b[0]))

    def add(self, run: Evaluation, a: Row, b: Row) -> Row:
        return self._lifted(run, self.base.add, a, b)

    def sub(self, run: Evaluation, a: Row, b: Row) -> Row:
        require(self, ENAT)
        return inside(0) if b == END else self._lifted(run, self.base.sub, a, b)

    def mul(self, run: Evaluation, a: Row, b: Row) -> Row:
        return inside(0) if inside(0) in (a, b) else self._lifted(run, self.base.mul, a, b)

    def smul(self, run: Evaluation, factor: Number, a: Row) -> Row:
        if type(factor) is not int or factor < 0:
            self.refuse("`•`")
        return inside(0) if factor == 0 else self._lifted(run, self.base.mul, inside(factor), a)

    def npow(self, run: Evaluation, a: Row, n: int) -> Row:
        return inside(1) if n == 0 else self._lifted(run, self.base.npow, a, inside(n))

    def first_values(self, run: Evaluation, low: Row | None) -> list[Row]:
        return [END, inside(0)]

    def draw(self, run: Evaluation) -> Row:
        return END if run.rng.random() < 0.15 else inside(self.base.draw(run))

    def coordinate(self, run: Evaluation, value: Row) -> Number:
        return -1 if value == END else self.base.coordinate(run, value[0])

    def parts(self, run: Evaluation, value: Row) -> Iterable[tuple[Hashable, SomeSpace]]:
        return [] if value == END else [(0, self.base)]

    def part(self, value: Row, key: Hashable) -> Value:
        return value[0]

    def with_part(self, value: Row, key: Hashable, new: Value) -> Row:
        return inside(new)

    def show(self, run: Evaluation, value: Row) -> str:
        return self.sign if value == END else str(value[0])

    def write(self, run: Evaluation, value: Row) -> str:
        return self.sign if value == END else f"(({value[0]} : {self.base.source}) : {self.source})"


adjoined = lru_cache(maxsize=16)(Adjoined)
ENAT = adjoined(NAT, True)
MEANINGS = Meanings()
MEANINGS.update(
    {
        "WithBot": lambda base: adjoined(base, False),
        "WithTop": lambda base: adjoined(base, True),
        "ENat": lambda: ENAT,
    },
    is_type=True,
)


@MEANINGS.of("WithBot.some WithTop.some")
def embedded(base: SomeSpace, x: Value) -> Row:
    require(base, NAT, INT)
    return inside(x)
