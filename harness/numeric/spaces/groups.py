"""Small groups, written with `*`, to stand for an abstract group."""

import operator
from collections.abc import Callable, Sequence
from itertools import combinations

from harness.numeric.arithmetic.grades import Truth, truth
from harness.numeric.arithmetic.numbers import Number
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.logic import decide
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.space import SomeSpace, Space
from harness.numeric.spaces import classes

_GROUP = classes.named(
    """One Mul Inv Div Semigroup MulOneClass Monoid DivInvMonoid Group Fintype Finite
    LeftCancelMonoid RightCancelMonoid CancelMonoid DivisionMonoid"""
)


class FiniteGroup(Space[int]):
    """A value is the number of an element, and 0 is the identity."""

    is_plain = True

    def __init__(
        self, name: str, written: Sequence[str], product: Callable[[int, int], int]
    ) -> None:
        self.name = self.source = name
        self.written, self.product = written, product
        self.elements = numbers = range(len(written))
        commutes = all(product(a, b) == product(b, a) for a in numbers for b in numbers)
        self.classes = _GROUP | classes.named(
            "CommSemigroup CommMonoid CommGroup" if commutes else ""
        )

    def literal(self, run: Evaluation, n: int) -> int:
        return 0 if n == 1 else self.refuse("a numeral")

    def mul(self, run: Evaluation, a: int, b: int) -> int:
        return self.product(a, b)

    def inv(self, run: Evaluation, a: int) -> int:
        return self.npow(run, a, -1)

    def div(self, run: Evaluation, a: int, b: int) -> int:
        return self.product(a, self.inv(run, b))

    def npow(self, run: Evaluation, a: int, n: int) -> int:
        result = 0
        for _ in range(n % len(self.written)):
            result = self.product(result, a)
        return result

    zpow = npow

    def coordinate(self, run: Evaluation, value: int) -> Number:
        return value

    def show(self, run: Evaluation, value: int) -> str:
        return self.written[value].replace("Equiv.", "").replace("Multiplicative.", "")

    def write(self, run: Evaluation, value: int) -> str:
        return self.written[value]


def _symmetric(size: int) -> FiniteGroup:
    """Each permutation is written as a shortest product of swaps."""
    moves, written = [tuple(range(size))], ["1"]
    for move, text in zip(moves, written, strict=True):  # Both grow on the way.
        for i, j in combinations(range(size), 2):
            longer = tuple(move[j if k == i else i if k == j else k] for k in range(size))
            if longer not in moves:
                moves.append(longer)
                written.append(f"{text} * Equiv.swap {i} {j}".removeprefix("1 * "))
    numbers = {move: number for number, move in enumerate(moves)}
    table = [[numbers[tuple(a[i] for i in b)] for b in moves] for a in moves]
    return FiniteGroup(f"Equiv.Perm (Fin {size})", written, lambda a, b: table[a][b])


def _cyclic(size: int) -> FiniteGroup:
    written = ["1", *(f"Multiplicative.ofAdd {k}" for k in range(1, size))]
    return FiniteGroup(f"Multiplicative (ZMod {size})", written, lambda a, b: (a + b) % size)


_KLEIN = FiniteGroup(
    "Multiplicative (ZMod 2 × ZMod 2)",
    ["1", *(f"Multiplicative.ofAdd {pair}" for pair in ((0, 1), (1, 0), (1, 1)))],
    operator.xor,
)
GROUPS = (_symmetric(3), _symmetric(4), _cyclic(1), _cyclic(4), _cyclic(6), _KLEIN)
MEANINGS = Meanings()


@MEANINGS.of("orderOf")
def order_of(run: Evaluation, space: SomeSpace, x: Value) -> int:
    """In a finite monoid. It is 0 if no power of the element is 1."""
    if space.elements is None:
        space.refuse("the order of an element")
    one, power = space.literal(run, 1), x
    for n in range(1, len(space.elements) + 1):
        run.spend()
        if decide(run, space.eq(run, power, one)):
            return n
        power = space.mul(run, power, x)
    return 0


@MEANINGS.of("IsCyclic")
def is_cyclic(run: Evaluation, space: SomeSpace) -> Truth:
    if not isinstance(space, FiniteGroup):
        space.refuse("whether a group is cyclic")
    return truth(any(order_of(run, space, x) == len(space.listed()) for x in space.listed()))
