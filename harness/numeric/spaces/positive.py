"""ℕ+."""

from harness.numeric.arithmetic.numbers import Number
from harness.numeric.core.evaluation import Evaluation
from harness.numeric.core.meaning import Meanings
from harness.numeric.spaces.integers import Integers


class PositiveNaturals(Integers):
    name, source = "ℕ+", "PNat"
    classes = frozenset()
    least = 1

    def default(self, run: Evaluation) -> int:
        return 1

    def sub(self, run: Evaluation, a: int, b: int) -> int:
        return a - b if a > b else run.notes.junk(1, "subtraction in ℕ+ stops at 1")

    def junk_bound(self, run: Evaluation, upper: bool, is_empty: bool) -> int:
        self.refuse("the bound of an empty or unbounded set")

    def coerce(self, run: Evaluation, x: Number) -> int:
        return max(1, super().coerce(run, x))


PNAT = PositiveNaturals()

MEANINGS = Meanings()
MEANINGS.update({"PNat": lambda: PNAT}, is_type=True)
MEANINGS.update({"PNat.val": lambda n: n})
