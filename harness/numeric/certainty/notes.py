"""What an evaluation writes down beside its values: doubts, junk values, remarks and obstacles."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, NamedTuple, TypeVar

from harness.numeric.certainty.obstacles import Undecided, most_telling

T = TypeVar("T")


class Cause(Enum):
    """Why a value may be wrong."""

    TIE = auto()
    SAMPLING = auto()
    FLOATING_POINT = auto()
    SERIES = auto()
    INTEGRAL = auto()
    DERIVATIVE = auto()
    BOUND = auto()
    CONTINUITY = auto()
    LIMIT = auto()
    UNSEEN_MEMBERS = auto()


class Doubt(NamedTuple):
    """A value may be wrong, so nothing that was computed from it can refute."""

    cause: Cause
    reason: str


class Junk(NamedTuple):
    """An operation was used outside its natural domain, and gave Lean's conventional value."""

    explanation: str


class Remark(NamedTuple):
    """Something that a reader should know about why a claim came out true."""

    text: str


Note = Doubt | Junk | Remark | Undecided
NoteKind = TypeVar("NoteKind", Doubt, Junk, Remark, Undecided)

TIE = Doubt(Cause.TIE, "two numbers that agree to the working precision were taken as equal")
ONLY_SAMPLED = Remark("a quantifier in the conclusion was sampled")
SAMPLED_EXAMPLE = Remark("the value that was found for an ∃ was tested on samples only")
ONLY_FINITE = Remark("part of the conclusion holds just because the instance is finite")
ASSUMED = Remark("part of the conclusion holds of everything that can be sampled")


@dataclass(slots=True)
class Noted(Generic[T]):
    """A value with all that was noted while it was computed.

    A value is kept for later, or leaves a fork, only in this form. `Notebook.accept` opens it.
    """

    value: T
    notes: tuple[Note, ...]

    def of_kind(self, kind: type[NoteKind]) -> list[NoteKind]:
        return [note for note in self.notes if isinstance(note, kind)]


class Notebook:
    """The notes of one evaluation, in order. There is no way to take a doubt out of it."""

    __slots__ = ("_doubts", "entries")

    def __init__(self, inherited: Iterable[Doubt] = ()) -> None:
        self._doubts = dict.fromkeys(inherited)
        self.entries: list[Note] = []
        """Its length marks a moment, for the methods that take `start`."""

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return tuple(self._doubts)

    @property
    def has_estimates(self) -> bool:
        """Whether some ball may have a radius that is a guess at an error, and so is wide."""
        return any(doubt.cause is not Cause.TIE for doubt in self._doubts)

    def add(self, note: Note) -> None:
        self.entries.append(note)
        if type(note) is Doubt:
            self._doubts[note] = None

    def junk(self, value: T, explanation: str) -> T:
        """Note that `value` is a junk value, and give it back."""
        self.entries.append(Junk(explanation))
        return value

    def accept(self, noted: Noted[T]) -> T:
        """Take over a value from a memo or a fork, and with it its notes."""
        for note in noted.notes:
            self.add(note)
        return noted.value

    def since(self, start: int) -> tuple[Note, ...]:
        """The notes after a moment, each once. Their repeats are dropped here too."""
        if len(self.entries) == start:
            return ()
        self.entries[start:] = distinct = tuple(dict.fromkeys(self.entries[start:]))
        return distinct

    def obstacle_since(self, start: int) -> Undecided:
        """The best explanation for a truth value that came out unknown after a moment."""
        return most_telling(note for note in self.entries[start:] if isinstance(note, Undecided))

    def withdraw(self, remark: Remark, start: int) -> None:
        """Take back a remark that was made after a moment."""
        if len(self.entries) > start:
            self.entries[start:] = [note for note in self.entries[start:] if note is not remark]
