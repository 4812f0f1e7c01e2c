"""`Fin n`, `Bool`, `Unit` and `Prop`, and a proposition as the type of its proofs."""

from collections.abc import Hashable
from functools import lru_cache
from typing import TypeVar

from harness.numeric.arithmetic.grades import FALSE, TRUE, Truth, iff, truth
from harness.numeric.arithmetic.numbers import Number
from harness.numeric.certainty.obstacles import Limit, UnmetCondition
from harness.numeric.core.evaluation import Deferred, Evaluation
from harness.numeric.core.foreign import misfit
from harness.numeric.core.logic import decide
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.space import SomeSpace, Space
from harness.numeric.spaces import classes

V = TypeVar("V")
MAX_FIN = 2**62


class Fin(Space[int]):
    """Also stands for an abstract finite type, with the discrete topology and σ-algebra."""

    classes = classes.FINITE | classes.LINEAR_ORDER
    is_plain = True
    is_linear = True

    def __init__(self, size: int) -> None:
        if size > MAX_FIN:
            raise Limit("the limit of 2 ^ 62 on the size of `Fin`")
        self.name = self.source = f"Fin {size}"
        self.size = size
        self.elements = range(size)
        if size:
            self.least, self.greatest = 0, size - 1

    def le(self, run: Evaluation, a: int, b: int) -> Truth:
        return truth(a <= b)

    def sup(self, run: Evaluation, a: int, b: int) -> int:
        return max(a, b)

    def inf(self, run: Evaluation, a: int, b: int) -> int:
        return min(a, b)

    def literal(self, run: Evaluation, n: int) -> int:
        if not self.size:
            raise UnmetCondition("a numeral in `Fin 0`")
        return n % self.size

    def add(self, run: Evaluation, a: int, b: int) -> int:
        return (a + b) % self.size

    def sub(self, run: Evaluation, a: int, b: int) -> int:
        return (a - b) % self.size

    def mul(self, run: Evaluation, a: int, b: int) -> int:
        return a * b % self.size

    def neg(self, run: Evaluation, a: int) -> int:
        return -a % self.size

    def div(self, run: Evaluation, a: int, b: int) -> int:
        return a // b if b else run.notes.junk(0, "division by 0 gives 0")

    def mod(self, run: Evaluation, a: int, b: int) -> int:
        return a % b if b else run.notes.junk(a, "a % 0 is a")

    def default(self, run: Evaluation) -> int:
        return self.literal(run, 0)

    def coordinate(self, run: Evaluation, value: int) -> Number:
        return value

    def write(self, run: Evaluation, value: int) -> str:
        return f"({value} : Fin {self.size})"


class Listed(Space[V]):
    """A type given by its values, each with its name in Lean."""

    classes = classes.FINITE
    is_plain = True

    def __init__(self, name: str, values: dict[V, str]) -> None:
        self.name = self.source = name
        self.elements, self._names = list(values), values

    def default(self, run: Evaluation) -> V:
        return self.listed()[0]

    def coordinate(self, run: Evaluation, value: V) -> Number:
        return self.listed().index(value)

    def show(self, run: Evaluation, value: V) -> str:
        return self._names[value]

    def write(self, run: Evaluation, value: V) -> str:
        return self._names[value]


class Booleans(Listed[bool]):
    is_linear = True
    least, greatest = False, True

    def le(self, run: Evaluation, a: bool, b: bool) -> Truth:
        return truth(a <= b)

    def sup(self, run: Evaluation, a: bool, b: bool) -> bool:
        return a or b

    def inf(self, run: Evaluation, a: bool, b: bool) -> bool:
        return a and b


class Propositions(Space[Truth]):
    name = source = "Prop"
    elements = (FALSE, TRUE)

    def eq(self, run: Evaluation, a: Truth, b: Truth) -> Truth:
        return iff(a, b)

    def key(self, run: Evaluation, value: Truth) -> Hashable:
        return decide(run, value)

    def converted(self, run: Evaluation, value: Truth) -> Truth:
        return value

    def show(self, run: Evaluation, value: Truth) -> str:
        return str(value > 0) if value != 0 else "unknown"

    def write(self, run: Evaluation, value: Truth) -> str:
        return self.show(run, value)

    def from_model(self, run: Evaluation, given: object, name: str) -> Truth:
        if not (isinstance(given, Hashable) and given in (False, True)):
            raise misfit(self.name, given, name)
        return truth(given)


fin = lru_cache(maxsize=4096)(Fin)
BOOL = Booleans("Bool", {False: "false", True: "true"})
UNIT = Listed("Unit", {(): "()"})
PROP = Propositions()
_PROOFS: dict[bool, Listed[None]] = {
    True: Listed("a proof", {None: "_"}),
    False: Listed("a proof", {}),
}


def as_space(run: Evaluation, kind: "SomeSpace | Truth") -> SomeSpace:
    """A proposition is also a type: that of its proofs."""
    return kind if isinstance(kind, Space) else _PROOFS[decide(run, kind)]


MEANINGS = Meanings()
MEANINGS.update(
    {"Fin": lambda n: fin(n), "Bool": lambda: BOOL, "PUnit": lambda: UNIT, "#prop": lambda: PROP},
    is_type=True,
)
MEANINGS.update(
    {
        "Bool.true": lambda: True,
        "Bool.false": lambda: False,
        "Bool.not": lambda b: not b,
        "PUnit.unit": lambda: (),
        "Fin.val Fin.castSucc": lambda _n, i: i,
        "Fin.succ": lambda _n, i: i + 1,
        "Fin.last": lambda n: n,
    }
)


@MEANINGS.of("Fin.mk")
def fin_of_natural(size: int, i: int) -> int:
    if i >= size:
        raise UnmetCondition("Fin.mk")
    return i


@MEANINGS.of("Bool.casesOn", deferred=(2, 3))
def cases_of_bool(run: Evaluation, _motive: None, b: bool, no: Deferred[V], yes: Deferred[V]) -> V:
    return yes(run) if b else no(run)


@MEANINGS.of("cond", deferred=(2, 3))
def boolean_if(run: Evaluation, _space: None, b: bool, yes: Deferred[V], no: Deferred[V]) -> V:
    return yes(run) if b else no(run)


@MEANINGS.of("Bool.and", deferred=(1,))
def boolean_and(run: Evaluation, a: bool, b: Deferred[bool]) -> bool:
    return a and b(run)


@MEANINGS.of("Bool.or", deferred=(1,))
def boolean_or(run: Evaluation, a: bool, b: Deferred[bool]) -> bool:
    return a or b(run)
