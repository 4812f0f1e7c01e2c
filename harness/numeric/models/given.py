"""One instance's values and candidates, as the evaluator takes them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from harness.model import Among, Approach, Instance
from harness.numeric.arithmetic.floating import FloatArithmetic
from harness.numeric.core.evaluation import Evaluation, Meter, Value, address
from harness.numeric.core.foreign import Misfit, call_model, listed
from harness.numeric.core.quantifiers import Candidates, Site
from harness.numeric.core.space import SomeSpace
from harness.numeric.search.sampler import Pins

STEPS = 3_000_000
"""For one point. A model's definitions sum series inside gradients inside quantifiers."""


class _Scope(Mapping[str, object]):
    """The variables around a binder, converted when the model reads them."""

    def __init__(self, run: Evaluation, site: Site, values: Sequence[Value]) -> None:
        self._run, self._site, self._values = run, site, values

    def __getitem__(self, name: str) -> object:
        place, type_of = self._site.scope[name]
        return type_of(self._run, self._values).to_model(self._run, self._values[place])

    def __iter__(self) -> Iterator[str]:
        return iter(self._site.scope)

    def __len__(self) -> int:
        return len(self._site.scope)


class Given:
    """A value is converted once, so that results computed from it are remembered across draws."""

    def __init__(self, instance: Instance) -> None:
        self.instance = instance
        self._converted: dict[tuple[int, str], tuple[Value, object]] = {}

    @property
    def draws(self) -> int:
        choices = [len(v.options) for v in self.instance.values.values() if isinstance(v, Among)]
        return max([self.instance.draws, *choices])

    def evaluation(self, seed: int, *, careful: bool = False) -> Evaluation:
        """One in floating point, whose quantifiers take this instance's candidates."""
        run = Evaluation(FloatArithmetic(), Meter(), seed, careful=careful, steps=STEPS)
        run.candidates = self._candidates
        return run

    def _convert(self, name: str, given: object, run: Evaluation, space: SomeSpace) -> Value:
        key = (address(given), space.name)
        if key not in self._converted:
            # The entry holds what was given, or its identity could be reused.
            self._converted[key] = (space.from_model(run, given, name), given)
        return self._converted[key][0]

    def pins(self, draw: int, changes: Mapping[str, object]) -> Pins:
        """The instance's values in one draw, with some of them changed."""

        def chosen(given: object) -> object:
            return given.options[draw % len(given.options)] if isinstance(given, Among) else given

        values = {**self.instance.values, **changes}
        return {name: partial(self._convert, name, chosen(given)) for name, given in values.items()}

    def _candidates(
        self, run: Evaluation, site: Site, space: SomeSpace, values: Sequence[Value]
    ) -> Candidates | None:
        offered = self.instance.candidates
        found = offered.get(f"{site.owner}.{site.name}", offered.get(site.name))
        if callable(found):
            found = call_model(found, _Scope(run, site, values))
        if found is None:
            return None
        if (entries := listed(found)) is None:
            raise Misfit(f"The candidates for {site.name} are not a list.")

        def convert(given: object) -> Value:
            return self._convert(f"a candidate for {site.name}", given, run, space)

        approaches = [[*map(convert, x.points)] for x in entries if isinstance(x, Approach)]
        return Candidates([convert(x) for x in entries if not isinstance(x, Approach)], approaches)
