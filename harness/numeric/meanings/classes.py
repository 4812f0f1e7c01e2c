"""Which concrete types have which classes, so that they can stand for a type variable.

A class that a type is not listed for is unknown, not false.
"""

from collections.abc import Callable

from harness.numeric.core.table import meaning, meanings
from harness.numeric.core.trial import Unsupported
from harness.numeric.core.truth import FINITE, TRUE, Truth, granted, truth
from harness.numeric.spaces.base import Listed, Space
from harness.numeric.spaces.extended import ENNREAL
from harness.numeric.spaces.fields import NNREAL, RAT, REAL
from harness.numeric.spaces.functions import Functions
from harness.numeric.spaces.integers import INT, NAT, Fin
from harness.numeric.spaces.matrices import Matrices
from harness.numeric.spaces.products import Product


class NoInstance(Unsupported):
    """This type is not known to have the class. Another may."""


_NUMBERS: dict[Space, str] = {REAL: "R", RAT: "Q", INT: "Z", NAT: "N", NNREAL: "P", ENNREAL: "X"}

KINDS = {
    # R ℝ, Q ℚ, Z ℤ, N ℕ, P ℝ≥0, X ℝ≥0∞, E Euclidean space, V ℝⁿ with the maximum norm,
    # M square real matrices, F a finite type
    "RQZNPXEVM": "Zero Add AddZeroClass AddSemigroup AddCommSemigroup AddMonoid AddCommMonoid",
    "RQZNPEVM": "AddCancelCommMonoid AddCancelMonoid IsCancelAdd IsLeftCancelAdd IsRightCancelAdd",
    "RQZEVM": "Neg InvolutiveNeg AddGroup AddCommGroup SubtractionMonoid SubtractionCommMonoid",
    "RQZNPXVM": """One Mul Semigroup MulOneClass Monoid MulZeroClass MulZeroOneClass MonoidWithZero
        Distrib NonUnitalNonAssocSemiring NonAssocSemiring NonUnitalSemiring Semiring NatCast
        AddMonoidWithOne AddCommMonoidWithOne""",
    "RQZNPXV": """CommSemigroup CommMonoid CommMonoidWithZero CommSemiring Lattice DistribLattice
        SemilatticeSup SemilatticeInf IsOrderedAddMonoid IsOrderedRing ZeroLEOneClass""",
    "RQZNPV": "IsOrderedCancelAddMonoid",
    "RQZVM": "NonAssocRing NonUnitalRing Ring AddGroupWithOne",
    "RQZV": "CommRing NormedRing SeminormedRing",
    "RQZNPX": "CharZero NoZeroDivisors",
    "RQZNP": "IsStrictOrderedRing IsDomain Archimedean FloorSemiring NoMaxOrder",
    "RQZ": "FloorRing NoMinOrder NormedCommRing",
    "RQP": "GroupWithZero CommGroupWithZero DivisionSemiring Semifield",
    "RQPX": "DenselyOrdered",
    "RQ": "DivisionRing Field NormedField NormedDivisionRing NontriviallyNormedField",
    "R": "RCLike",
    "NPX": "CanonicallyOrderedAdd OrderBot",
    "RQZNPXVF": "LE LT Preorder PartialOrder",
    "RQZNPXF": "LinearOrder OrderTopology OrderClosedTopology",
    "RZ": "ConditionallyCompleteLinearOrder ConditionallyCompleteLattice",
    "X": "CompleteLinearOrder CompleteLattice",
    "RQZEV": "Norm SeminormedAddGroup SeminormedAddCommGroup NormedAddGroup NormedAddCommGroup",
    "RQZNPEV": "Dist PseudoMetricSpace MetricSpace PseudoEMetricSpace EMetricSpace",
    "RZNPEV": "CompleteSpace ProperSpace",
    "RQZNPXEVF": """TopologicalSpace T2Space SecondCountableTopology MeasurableSpace BorelSpace
        OpensMeasurableSpace MeasurableSingletonClass""",
    "RZNPXEVF": "PolishSpace StandardBorelSpace",
    "ZNF": "DiscreteTopology DiscreteMeasurableSpace",
    "QZNF": "Countable",
    "F": "Fintype Finite CompactSpace",
}
"""For each set of kinds, the classes that all those kinds of type have."""


def kind_of(space: Space) -> str:
    if isinstance(space, Matrices):
        return "M" if space.rows is space.columns and space.entries is REAL else "?"
    if isinstance(space, Functions) and space.is_vector and space.codomain is REAL:
        return {2: "E", float("inf"): "V"}.get(space.p, "?")
    return "F" if isinstance(space, Fin) else _NUMBERS.get(space, "?")


_OF_PRODUCTS = {*KINDS["RQZNPXEVF"].split(), *KINDS["RZNPXEVF"].split(), *KINDS["F"].split()}


def _has(name: str, kinds: str, space: Space) -> bool:
    if name in _OF_PRODUCTS and isinstance(space, Product):
        return all(_has(name, kinds, factor) for factor in space.factors)
    if name in _OF_PRODUCTS and isinstance(space, Listed):
        return space.is_plain
    return kind_of(space) in kinds


def _instance(name: str, found: bool, space: Space) -> Truth:
    if not found:
        raise NoInstance(f"the class {name} on {space.name}")
    return granted(FINITE) if name == "CompactSpace" else TRUE


def _on_type(name: str, kinds: str) -> Callable[[Space], Truth]:
    return lambda space: _instance(name, _has(name, kinds, space), space)


def _over_reals(name: str, kinds: str) -> Callable[[Space, Space], Truth]:
    return lambda scalars, space: _instance(
        name, scalars is REAL and kind_of(space) in kinds, space
    )


for _kinds, _names in KINDS.items():
    for _name in _names.split():
        meaning(_name)(_on_type(_name, _kinds))

OVER_REALS = {
    "Module": "REVM",
    "NormedSpace": "REV",
    "InnerProductSpace": "RE",
    "Module.Finite": "REVM",
}
for _name, _kinds in OVER_REALS.items():
    meaning(_name)(_over_reals(_name, _kinds))


@meaning("Nonempty Inhabited")
def is_nonempty(space: Space) -> Truth:
    if space.elements is None:
        space.draw()
    return truth(space.elements is None or space.elements)


@meaning("Nontrivial")
def is_nontrivial(space: Space) -> Truth:
    if space.elements is not None:
        return truth(len(space.elements) > 1)
    return _instance("Nontrivial", kind_of(space) != "?", space)


meanings(
    {
        "DecidableEq Decidable DecidableLE DecidableLT": lambda _subject: TRUE,
        "DecidablePred": lambda _space, _predicate: TRUE,
        "DecidableRel": lambda _first, _second, _relation: TRUE,
    }
)
