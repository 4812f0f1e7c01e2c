"""One instance's values and candidates, as the evaluator takes them."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from harness.model import Among, Approach, Instance
from harness.numeric.core.quantifiers import Binder, Offer
from harness.numeric.core.trial import Mode, Value, now
from harness.numeric.models.convert import call_model, from_lean, to_lean
from harness.numeric.search.sampler import Pins
from harness.numeric.spaces.base import Space

STEPS = 3_000_000
"""For one point. A model's definitions sum series inside gradients inside quantifiers."""


class _Scope(Mapping[str, Any]):
    """The variables around a binder, converted when the model reads them."""

    def __init__(self, binder: Binder) -> None:
        self._binder = binder

    def __getitem__(self, name: str) -> Any:
        place, type_of = self._binder.site.scope[name]
        return from_lean(type_of(*self._binder.values), self._binder.values[place])

    def __iter__(self) -> Iterator[str]:
        return iter(self._binder.site.scope)

    def __len__(self) -> int:
        return len(self._binder.site.scope)


class Given:
    """A value is converted once, so that results computed from it are remembered across draws."""

    def __init__(self, instance: Instance) -> None:
        self.instance = instance
        self._converted: dict[tuple[int, str], tuple[Value, object]] = {}

    @property
    def draws(self) -> int:
        choices = [len(v.options) for v in self.instance.values.values() if isinstance(v, Among)]
        return max([self.instance.draws, *choices])

    def start(self, seed: int, *, careful: bool = False) -> None:
        now.start(Mode.FLOAT, seed, careful=careful, steps=STEPS)
        now.offers = self.offer
        now.doubt("a model's values are floating-point numbers")

    def convert(self, name: str, value: Any, space: Space) -> Value:
        key = (id(value), space.name)
        if key not in self._converted:
            self._converted[key] = (to_lean(space, value, name), value)
        return self._converted[key][0]

    def pins(self, draw: int, changes: Mapping[str, Any]) -> Pins:
        def chosen(value: Any) -> Any:
            return value.options[draw % len(value.options)] if isinstance(value, Among) else value

        values = {**self.instance.values, **changes}
        return {name: partial(self.convert, name, chosen(value)) for name, value in values.items()}

    def offer(self, binder: Binder) -> Offer | None:
        name, candidates = binder.site.name, self.instance.candidates
        found = candidates.get(f"{binder.site.owner}.{name}", candidates.get(name))
        if callable(found):
            found = call_model(found, _Scope(binder))
        if found is None:
            return None
        listed = call_model(list, found)
        convert = partial(self.convert, f"a candidate for {name}", space=binder.space)
        approaches = [[*map(convert, x.points)] for x in listed if isinstance(x, Approach)]
        return Offer([convert(x) for x in listed if not isinstance(x, Approach)], approaches)
