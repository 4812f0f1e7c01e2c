"""Groups of Mathlib's classes that types tend to have together. A type lists its own."""


def named(names: str) -> frozenset[str]:
    return frozenset(names.split())


ADDITIVE_MONOID = named(
    "Zero Add AddZeroClass AddSemigroup AddCommSemigroup AddMonoid AddCommMonoid"
)
CANCELLATIVE = ADDITIVE_MONOID | named(
    """AddCancelCommMonoid AddCancelMonoid AddLeftCancelMonoid AddRightCancelMonoid IsCancelAdd
    IsLeftCancelAdd IsRightCancelAdd"""
)
ADDITIVE_GROUP = CANCELLATIVE | named(
    "Neg InvolutiveNeg AddGroup AddCommGroup SubtractionMonoid SubtractionCommMonoid"
)
SEMIRING = ADDITIVE_MONOID | named(
    """One Mul Semigroup MulOneClass Monoid MulZeroClass MulZeroOneClass MonoidWithZero Distrib
    NonUnitalNonAssocSemiring NonAssocSemiring NonUnitalSemiring Semiring NatCast AddMonoidWithOne
    AddCommMonoidWithOne"""
)
RING = SEMIRING | ADDITIVE_GROUP | named("NonAssocRing NonUnitalRing Ring AddGroupWithOne")
COMMUTATIVE = named("CommSemigroup CommMonoid CommMonoidWithZero CommSemiring")
SEMIFIELD = named("GroupWithZero CommGroupWithZero DivisionSemiring Semifield DenselyOrdered")

ALGEBRAIC_FIELD = (
    RING
    | COMMUTATIVE
    | (SEMIFIELD - {"DenselyOrdered"})
    | named("CommRing DivisionRing Field IsDomain NoZeroDivisors")
)
PARTIAL_ORDER = named("LE LT Preorder PartialOrder")
LINEAR_ORDER = PARTIAL_ORDER | named("LinearOrder OrderTopology OrderClosedTopology")
ORDERED_SEMIRING = (
    SEMIRING
    | COMMUTATIVE
    | PARTIAL_ORDER
    | named(
        """Lattice DistribLattice SemilatticeSup SemilatticeInf
    IsOrderedAddMonoid IsOrderedRing ZeroLEOneClass"""
    )
)
CONDITIONALLY_COMPLETE = named("ConditionallyCompleteLinearOrder ConditionallyCompleteLattice")
NONNEGATIVE = named("CanonicallyOrderedAdd OrderBot")

BOREL = named(
    """TopologicalSpace T2Space SecondCountableTopology MeasurableSpace BorelSpace
    OpensMeasurableSpace MeasurableSingletonClass"""
)
POLISH = BOREL | named("PolishSpace StandardBorelSpace")
DISCRETE = POLISH | named("DiscreteTopology DiscreteMeasurableSpace Countable")
FINITE = DISCRETE | named("Fintype Finite CompactSpace")
METRIC = BOREL | named("Dist PseudoMetricSpace MetricSpace PseudoEMetricSpace EMetricSpace")
PROPER = METRIC | POLISH | named("CompleteSpace ProperSpace")
NORMED_GROUP = (
    ADDITIVE_GROUP
    | METRIC
    | named("Norm SeminormedAddGroup SeminormedAddCommGroup NormedAddGroup NormedAddCommGroup")
)
NORMED_RING = RING | NORMED_GROUP | named("CommRing NormedRing SeminormedRing")

NUMBERS = ORDERED_SEMIRING | LINEAR_ORDER | BOREL | named("CharZero NoZeroDivisors")
ARCHIMEDEAN = (
    NUMBERS
    | CANCELLATIVE
    | METRIC
    | named(
        "IsOrderedCancelAddMonoid IsStrictOrderedRing IsDomain Archimedean FloorSemiring NoMaxOrder"
    )
)
SIGNED_NUMBERS = ARCHIMEDEAN | NORMED_RING | named("FloorRing NoMinOrder NormedCommRing")
FIELD = (
    SIGNED_NUMBERS
    | SEMIFIELD
    | named("DivisionRing Field NormedField NormedDivisionRing NontriviallyNormedField")
)

OVER_REALS = named("Module Module.Finite NormedSpace InnerProductSpace")
"""These take a type of scalars too. A type that lists one has it over ℝ."""
REAL_MODULE = named("Module Module.Finite")
REAL_NORMED_SPACE = REAL_MODULE | NORMED_GROUP | PROPER | named("NormedSpace")
