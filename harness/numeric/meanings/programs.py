"""What the library's programs bottom out in: operations on ℕ, `==`, defaults, and `do` blocks."""

from typing import TypeVar

from harness.numeric.arithmetic.numbers import MAX_INTEGER_BITS, too_large
from harness.numeric.certainty.obstacles import Unsupported
from harness.numeric.core.evaluation import Evaluation, Function, Value
from harness.numeric.core.logic import decide
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.space import SomeSpace, Space
from harness.numeric.spaces.integers import NAT

T = TypeVar("T")
Monad = Function[SomeSpace, SomeSpace]
_ANY_TYPE: SomeSpace = Space()

MEANINGS = Meanings()
MEANINGS.update(
    {
        "Nat.sub": NAT.sub,
        "Nat.div": NAT.div,
        "Nat.mod": NAT.mod,
        "Nat.pow": NAT.npow,
        "Nat.le": NAT.le,
        "Nat.land": lambda a, b: a & b,
        "Nat.lor": lambda a, b: a | b,
        "Nat.xor": lambda a, b: a ^ b,
        "Nat.shiftRight": lambda a, b: a >> min(b, a.bit_length()),
        "Nat.log2": lambda n: max(n.bit_length() - 1, 0),
    }
)
MEANINGS.update({"Id": lambda space: space}, is_type=True)


@MEANINGS.of("Nat.shiftLeft")
def shift_left(a: int, bits: int) -> int:
    if a and bits > MAX_INTEGER_BITS:
        raise too_large()
    return a and a << bits


@MEANINGS.of("Int.casesOn")
def cases_of_int(
    run: Evaluation, _motive: None, n: int, natural: Function[int, T], negative: Function[int, T]
) -> T:
    return natural(run, n) if n >= 0 else negative(run, -n - 1)


@MEANINGS.of("BEq.beq")
def are_equal(run: Evaluation, space: SomeSpace, a: Value, b: Value) -> bool:
    """The exporter lets an instance pass only if Lean knows that it is equality."""
    return decide(run, space.eq(run, a, b))


@MEANINGS.of("Inhabited.default")
def default(run: Evaluation, space: SomeSpace) -> Value:
    return space.default(run)


@MEANINGS.of("outOfBounds")
def out_of_bounds(run: Evaluation, space: SomeSpace) -> Value:
    return run.notes.junk(space.default(run), "an index past the end gives the default value")


@MEANINGS.of("panicWithPosWithDecl")
def panic(
    run: Evaluation,
    space: SomeSpace,
    _file: None,
    _declaration: None,
    _line: None,
    _column: None,
    _message: None,
) -> Value:
    return run.notes.junk(space.default(run), "a panic gives the default value")


def _require_identity(run: Evaluation, monad: Monad) -> None:
    if monad(run, _ANY_TYPE) is not _ANY_TYPE:
        raise Unsupported("a loop in a monad other than `Id`")


@MEANINGS.of("Pure.pure")
def pure(run: Evaluation, monad: Monad, _space: None, value: T) -> T:
    _require_identity(run, monad)
    return value


@MEANINGS.of("Bind.bind")
def bind(
    run: Evaluation, monad: Monad, _first: None, _second: None, value: Value, f: Function[Value, T]
) -> T:
    _require_identity(run, monad)
    return f(run, value)


@MEANINGS.of("Functor.map")
def map_over(
    run: Evaluation, monad: Monad, _first: None, _second: None, f: Function[Value, T], value: Value
) -> T:
    return bind(run, monad, None, None, value, f)
