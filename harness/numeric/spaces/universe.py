"""`Type`: the concrete types that stand for a type variable, and the classes that they have."""

from collections.abc import Callable
from numbers import Integral

from harness import model
from harness.numeric.arithmetic.grades import TRUE, Truth, truth
from harness.numeric.certainty.obstacles import NoInstance, WrongType
from harness.numeric.core.evaluation import Evaluation
from harness.numeric.core.foreign import misfit
from harness.numeric.core.logic import true_if_finite
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.space import SomeSpace, Space
from harness.numeric.core.subsets import restricted
from harness.numeric.spaces.classes import OVER_REALS
from harness.numeric.spaces.complexes import COMPLEX
from harness.numeric.spaces.extended import ENNREAL
from harness.numeric.spaces.finite import as_space, fin
from harness.numeric.spaces.groups import GROUPS
from harness.numeric.spaces.integers import INT, NAT
from harness.numeric.spaces.matrices import matrices
from harness.numeric.spaces.members import all_members
from harness.numeric.spaces.products import product
from harness.numeric.spaces.reals import NNREAL, RAT, REAL
from harness.numeric.spaces.residues import residues
from harness.numeric.spaces.subtypes import Subtype
from harness.numeric.spaces.vectors import vectors


def euclidean(dimension: int) -> SomeSpace:
    return vectors(fin(dimension), REAL, 2)


STAND_INS: tuple[SomeSpace, ...] = (
    *(REAL, RAT, INT, NAT, NNREAL, ENNREAL),
    *(euclidean(2), euclidean(3), vectors(fin(2), REAL), matrices(fin(2), fin(2), REAL)),
    *(COMPLEX, *map(residues, (1, 2, 3, 12)), matrices(fin(2), fin(2), residues(2))),
    *GROUPS,
    *(fin(n) for n in (0, 1, 2, 3, 4)),
)


def _is_size(given: object) -> bool:
    return isinstance(given, Integral) and int(given) >= 0


class Types(Space[SomeSpace]):
    name = "Type"

    def draw(self, run: Evaluation) -> SomeSpace:
        raise WrongType("sampling a type that is not one of the statement's own variables")

    def converted(self, run: Evaluation, value: SomeSpace) -> SomeSpace:
        return value

    def cut_to_fit(self, run: Evaluation, value: SomeSpace) -> SomeSpace:
        return value

    def show(self, run: Evaluation, value: SomeSpace) -> str:
        return value.name

    def write(self, run: Evaluation, value: SomeSpace) -> str | None:
        return value.source

    def from_model(self, run: Evaluation, given: object, name: str) -> SomeSpace:
        match given:
            case model.Finite(size) if _is_size(size):
                return fin(int(size))
            case model.Reals():
                return REAL
            case model.Euclidean(dimension) if _is_size(dimension):
                return euclidean(int(dimension))
            case model.Vectors(dimension) if _is_size(dimension):
                return vectors(fin(int(dimension)), REAL)
            case model.Pairs(first, second):
                return product(
                    self.from_model(run, first, name), self.from_model(run, second, name)
                )
        raise misfit(self.name, given, name)


TYPE = Types()

MEANINGS = Meanings()
MEANINGS.update({"#type": lambda: TYPE}, is_type=True)


def _instance(run: Evaluation, name: str, space: SomeSpace, is_known: bool) -> Truth:
    """A class that a type does not list is unknown, and not false."""
    if not is_known:
        raise NoInstance(f"the class {name} on {space.name}")
    return true_if_finite(run) if name == "CompactSpace" else TRUE


def _has_class(name: str) -> Callable[..., Truth]:
    def on_type(run: Evaluation, space: SomeSpace) -> Truth:
        if name in ("Fintype", "Finite"):
            if space.elements is not None:
                return TRUE
            if isinstance(space, Subtype):
                members = restricted(run, space.region, space.predicate)
                return truth(all_members(run, members) is not None)
        return _instance(run, name, space, name in space.classes)

    def over_scalars(run: Evaluation, scalars: SomeSpace, space: SomeSpace) -> Truth:
        return _instance(run, name, space, scalars is REAL and name in space.classes)

    return over_scalars if name in OVER_REALS else on_type


MEANINGS.update({name: _has_class(name) for space in STAND_INS for name in sorted(space.classes)})


@MEANINGS.of("Nonempty Inhabited")
def is_nonempty(run: Evaluation, kind: "SomeSpace | Truth") -> Truth:
    space = as_space(run, kind)
    if space.elements is None and not space.is_infinite:
        space.draw(run)
    return truth(space.elements is None or space.elements)


@MEANINGS.of("Nat.card")
def size_of_type(run: Evaluation, space: SomeSpace) -> int:
    if space.is_infinite:
        return run.notes.junk(0, "`Nat.card` of an infinite type is 0")
    return len(space.listed())


@MEANINGS.of("Nontrivial")
def is_nontrivial(run: Evaluation, space: SomeSpace) -> Truth:
    if space.elements is not None:
        return truth(len(space.elements) > 1)
    return _instance(run, "Nontrivial", space, space.is_infinite)


MEANINGS.update(
    {
        "DecidableEq Decidable DecidableLE DecidableLT BEq LawfulBEq": lambda _subject: TRUE,
        "DecidablePred": lambda _space, _predicate: TRUE,
        "DecidableRel": lambda _first, _second, _relation: TRUE,
    }
)
