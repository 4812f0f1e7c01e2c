"""`Filter α`: neighbourhoods, the ends of a line, and the atoms of a measure."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from harness.numeric.arithmetic.numbers import Number
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.logic import Predicate
from harness.numeric.core.space import SomeSpace, Space
from harness.numeric.terms.printing import bracketed

Path: TypeAlias = Callable[[Evaluation, Number], Value]
"""It tends to a filter as the number grows."""


@dataclass(frozen=True, eq=False)
class Filter:
    """What holds eventually holds at each of the points, and far along each of the paths."""

    points: Sequence[Value] = ()
    paths: Sequence[Path] = ()
    centre: Value = None
    """What the paths approach: a value, or an infinity. `None` if it is no such filter."""
    within: Predicate[Value] | None = None
    """Only the members of this set count."""
    is_discrete: bool = False
    """The paths take whole numbers only."""


class Filters(Space[Filter]):
    """No filter is drawn, so a statement about all filters is undecided."""

    def __init__(self, base: SomeSpace) -> None:
        self.name = f"Filter {bracketed(base.name)}"


filters = lru_cache(maxsize=256)(Filters)
