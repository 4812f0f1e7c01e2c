"""The numbers inside a point, which solving, descent and shrinking change."""

from collections.abc import Iterable
from dataclasses import dataclass

from harness.numeric.core.trial import Value
from harness.numeric.search.claim import Claim, Values
from harness.numeric.spaces.base import Path, Space
from harness.numeric.spaces.components import part_at, with_part


@dataclass(frozen=True)
class Slot:
    path: Path
    """Its first index is the level of the variable."""
    space: Space

    def get(self, values: Values) -> Value:
        return part_at(values, self.path)


def slots_of(claim: Claim, values: Values, frozen: Iterable[int] = ()) -> list[Slot]:
    fixed = set(frozen)
    return [
        Slot((variable.level, *path), space)
        for variable in claim.variables
        if not variable.is_shape and variable.level not in fixed
        for path, space in variable.space(*values).slots(values[variable.level])
    ]


def filled(values: Values, changes: Iterable[tuple[Slot, Value]]) -> Values:
    for slot, value in changes:
        values = with_part(values, slot.path, value)
    return values
