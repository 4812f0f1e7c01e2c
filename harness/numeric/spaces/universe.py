"""The concrete types that stand for a type variable."""

from harness.numeric.core.trial import Value
from harness.numeric.spaces.base import Space
from harness.numeric.spaces.extended import ENNREAL
from harness.numeric.spaces.fields import NNREAL, RAT, REAL
from harness.numeric.spaces.functions import functions
from harness.numeric.spaces.integers import INT, NAT, fin
from harness.numeric.spaces.matrices import matrices


def euclidean(dimension: int) -> Space:
    return functions(fin(dimension), REAL, 2)


CANDIDATES = (
    *(REAL, RAT, INT, NAT, NNREAL, ENNREAL),
    *(euclidean(2), euclidean(3), functions(fin(2), REAL), matrices(fin(2), fin(2), REAL)),
    *(fin(n) for n in (0, 1, 2, 3, 4)),
)


class Types(Space):
    name = "Type"

    def show(self, value: Value) -> str:
        name: str = value.name
        return name


TYPE = Types()
