"""The reasons for which a term can have no value. None of them is a fault of the evaluator."""

from collections.abc import Iterable


class Undecided(Exception):
    """A term has no value that the evaluator can vouch for. The message names the obstacle."""

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(self.args)


class Unsupported(Undecided):
    """A constant, type or instance has no meaning here."""


class WrongType(Unsupported):
    """An operation has no meaning at this type. If the type was sampled, another may do."""


class NoInstance(Unsupported):
    """This type is not known to have a class. Another may."""


class NoType(Unsupported):
    """No concrete type has the classes of a type variable, given the other types drawn."""


class Inconclusive(Undecided):
    """A search over infinitely many values settled nothing."""


class Limit(Undecided):
    """This point is too large, slow or ill-conditioned; other points may do."""


class Imprecise(Limit):
    """A ball is too wide to compare; more precision may help."""

    def __init__(self, message: str = "the limit on precision") -> None:
        super().__init__(message)


class Unsettled(Limit):
    """A limit or a set was followed as far as it can be, and what was seen settles nothing."""


class EmptyType(Limit):
    """A value was needed from a type that has none."""


class UnmetCondition(Limit):
    """A constant that takes a proof, such as `Fin.mk`, was reached where its claim is false.

    That happens only where a hypothesis is false or unknown, and has not been looked at yet.
    """

    def __init__(self, constant: str) -> None:
        super().__init__(f"an argument outside the domain of {constant}")


def most_telling(obstacles: Iterable[Undecided]) -> Undecided:
    """The obstacle that best explains an unknown truth value."""
    return min(
        obstacles,
        key=lambda found: (not isinstance(found, Unsupported), not isinstance(found, Inconclusive)),
        default=Inconclusive("a condition that could not be decided"),
    )


class OutOfTime(BaseException):
    """The clock ran out. It is no `Exception`, so that no handler in a model swallows it."""
