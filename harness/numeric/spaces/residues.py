"""`ZMod n`. `ZMod 0` is ℤ."""

import math
from functools import lru_cache

from flint import fmpz

from harness.numeric.arithmetic.numbers import Number
from harness.numeric.certainty.obstacles import Limit
from harness.numeric.core.evaluation import Evaluation
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.space import SomeSpace, Space
from harness.numeric.spaces import classes
from harness.numeric.spaces.finite import MAX_FIN
from harness.numeric.spaces.integers import INT


class Residues(Space[int]):
    classes = classes.RING | classes.COMMUTATIVE | classes.named("CommRing Fintype Finite")
    is_plain = True

    def __init__(self, modulus: int) -> None:
        if modulus > MAX_FIN:
            raise Limit("the limit of 2 ^ 62 on a modulus")
        self.name = self.source = f"ZMod {modulus}"
        self.modulus, self.elements = modulus, range(modulus)
        if fmpz(modulus).is_prime():
            self.classes = self.classes | classes.ALGEBRAIC_FIELD

    def literal(self, run: Evaluation, n: int) -> int:
        return n % self.modulus

    def add(self, run: Evaluation, a: int, b: int) -> int:
        return (a + b) % self.modulus

    def sub(self, run: Evaluation, a: int, b: int) -> int:
        return (a - b) % self.modulus

    def neg(self, run: Evaluation, a: int) -> int:
        return -a % self.modulus

    def mul(self, run: Evaluation, a: int, b: int) -> int:
        return a * b % self.modulus

    def smul(self, run: Evaluation, factor: Number, a: int) -> int:
        return self.mul(run, factor, a) if type(factor) is int else self.refuse("`•` by a fraction")

    def inv(self, run: Evaluation, a: int) -> int:
        if a == 0:
            return run.notes.junk(0, "the inverse of 0 is 0")
        if math.gcd(a, self.modulus) != 1:
            raise Limit(f"the inverse of a number that has none in {self.name}")
        return pow(a, -1, self.modulus)

    def div(self, run: Evaluation, a: int, b: int) -> int:
        return self.mul(run, a, self.inv(run, b))

    def npow(self, run: Evaluation, a: int, n: int) -> int:
        return pow(a, n, self.modulus)

    def zpow(self, run: Evaluation, a: int, n: int) -> int:
        return self.npow(run, a if n >= 0 else self.inv(run, a), abs(n))

    def coordinate(self, run: Evaluation, value: int) -> Number:
        return value

    def write(self, run: Evaluation, value: int) -> str:
        return f"({value} : {self.source})"


@lru_cache(maxsize=4096)
def residues(modulus: int) -> SomeSpace:
    return Residues(modulus) if modulus else INT


MEANINGS = Meanings()
MEANINGS.update({"ZMod": lambda modulus: residues(modulus)}, is_type=True)
MEANINGS.update({"ZMod.val": lambda _modulus, a: abs(a)})
