"""`Char`, whose values are code points, and `String`, whose values are Python's strings."""

from collections.abc import Iterable, Iterator

from harness.numeric.arithmetic.grades import Truth, truth
from harness.numeric.arithmetic.numbers import Number
from harness.numeric.certainty.obstacles import UnmetCondition
from harness.numeric.core.evaluation import Evaluation
from harness.numeric.core.foreign import misfit
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.space import Space, shorter
from harness.numeric.spaces.lists import require_length

_ALPHABET = 'abcAZz019 _-.,\n"\\é∀😀'
"""The characters that are sampled, from the simplest."""


def _is_character(code: int) -> bool:
    return code < 0xD800 or 0xDFFF < code < 0x110000


def _quoted(text: str, mark: str) -> str:
    """A Lean literal."""

    def escaped(character: str) -> str:
        if character in (mark, "\\"):
            return f"\\{character}"
        is_plain = character.isprintable() or ord(character) > 0xFFFF
        return character if is_plain else "\\n" if character == "\n" else f"\\u{ord(character):04x}"

    return mark + "".join(map(escaped, text)) + mark


class Characters(Space[int]):
    name = source = "Char"
    is_plain = True
    is_linear = True

    def le(self, run: Evaluation, a: int, b: int) -> Truth:
        return truth(a <= b)

    def default(self, run: Evaluation) -> int:
        return ord("A")

    def draw(self, run: Evaluation) -> int:
        roll = run.rng.random()
        if roll > 0.8:
            return run.rng.randrange(128)
        return ord(run.rng.choice(_ALPHABET[:3] if roll < 0.45 else _ALPHABET))

    def coordinate(self, run: Evaluation, value: int) -> Number:
        return value - ord("a")

    def complexity(self, run: Evaluation, value: int) -> float:
        place = _ALPHABET.find(chr(value))
        return 1 if place < 0 else place / len(_ALPHABET)

    def simpler(self, run: Evaluation, value: int) -> Iterable[int]:
        return map(ord, _ALPHABET.partition(chr(value))[0])

    def cut_to_fit(self, run: Evaluation, value: int) -> int:
        return value

    def show(self, run: Evaluation, value: int) -> str:
        return _quoted(chr(value), "'")

    write = show

    def from_model(self, run: Evaluation, given: object, name: str) -> int:
        if not (isinstance(given, str) and len(given) == 1 and _is_character(ord(given))):
            raise misfit(self.name, given, name)
        return ord(given)

    def to_model(self, run: Evaluation, value: int) -> str:
        return chr(value)


CHAR = Characters()


class Strings(Space[str]):
    name = source = "String"
    is_plain = True
    is_linear = True
    is_infinite = True

    def le(self, run: Evaluation, a: str, b: str) -> Truth:
        return truth(a <= b)

    def default(self, run: Evaluation) -> str:
        return ""

    def first_values(self, run: Evaluation, low: str | None) -> list[str]:
        return [""]

    def draw(self, run: Evaluation) -> str:
        length = run.rng.choice((0, 1, 1, 2, 2, 3, 4, 6, 10))
        return "".join(chr(CHAR.draw(run)) for _ in range(length))

    def coordinate(self, run: Evaluation, value: str) -> Number:
        return sum((i + 1) * (ord(character) - ord("a") + 1) for i, character in enumerate(value))

    def complexity(self, run: Evaluation, value: str) -> float:
        return sum(2 + CHAR.complexity(run, ord(character)) for character in value)

    def simpler(self, run: Evaluation, value: str) -> Iterator[str]:
        yield from map("".join, shorter(value))
        for place, character in enumerate(value):
            for code in CHAR.simpler(run, ord(character)):
                yield value[:place] + chr(code) + value[place + 1 :]

    def cut_to_fit(self, run: Evaluation, value: str) -> str:
        return value

    def show(self, run: Evaluation, value: str) -> str:
        return _quoted(value, '"')

    write = show

    def from_model(self, run: Evaluation, given: object, name: str) -> str:
        if not (isinstance(given, str) and all(_is_character(ord(c)) for c in given)):
            raise misfit(self.name, given, name)
        return given


STRING = Strings()

MEANINGS = Meanings()
MEANINGS.update({"Char": lambda: CHAR, "String": lambda: STRING}, is_type=True)
MEANINGS.update(
    {"Char.val": lambda code: code, "Char.ofNat": lambda code: code * _is_character(code)}
)


@MEANINGS.of("Char.mk")
def character_of(code: int) -> int:
    if not _is_character(code):
        raise UnmetCondition("Char.mk")
    return code


@MEANINGS.of("String.toList")
def characters(text: str) -> tuple[int, ...]:
    return tuple(map(ord, text))


@MEANINGS.of("String.ofList")
def of_characters(codes: tuple[int, ...]) -> str:
    return "".join(map(chr, codes))


@MEANINGS.of("String.append")
def append(run: Evaluation, front: str, back: str) -> str:
    require_length(run, len(front) + len(back))
    return front + back


@MEANINGS.of("String.push")
def push(run: Evaluation, text: str, code: int) -> str:
    return append(run, text, chr(code))


@MEANINGS.of("String.length")
def length(text: str) -> int:
    return len(text)


@MEANINGS.of("String.utf8ByteSize")
def size_in_bytes(text: str) -> int:
    return len(text.encode())
