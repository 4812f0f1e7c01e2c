"""The table of all meanings. A new file that has meanings is listed here, and nowhere else."""

from harness.numeric.core.meaning import Meanings
from harness.numeric.meanings import (
    algebra,
    calculus,
    convexity,
    divisibility,
    factoring,
    filters,
    geometry,
    integration,
    logic,
    number_theory,
    numbers,
    order,
    probability,
    programs,
    set_theory,
    special,
    sums,
    topology,
)
from harness.numeric.spaces import (
    adjoined,
    bijections,
    complexes,
    extended,
    finite,
    functions,
    groups,
    inductives,
    integers,
    lists,
    matrices,
    measures,
    multisets,
    polynomials,
    positive,
    products,
    reals,
    residues,
    sets,
    strings,
    structures,
    subgroups,
    subtypes,
    universe,
    words,
)
from harness.numeric.terms.reading import RESPELT

_TYPES = (
    adjoined, bijections, complexes, extended, finite, functions, groups, inductives, integers,
    lists, matrices, measures, multisets, polynomials, positive, products, reals, residues, sets,
    strings, structures, subgroups, subtypes, universe, words,
)  # fmt: skip
_SUBJECTS = (
    algebra, calculus, convexity, divisibility, factoring, filters, geometry, integration, logic,
    number_theory, numbers, order, probability, programs, set_theory, special, sums, topology,
)  # fmt: skip
TABLE = Meanings(file.MEANINGS for file in (*_TYPES, *_SUBJECTS))


def lean_constants() -> list[tuple[str, list[int]]]:
    """The table's Lean constants, each with the arguments that need not be exported."""
    found: dict[str, list[int]] = {name: [] for name in RESPELT}
    for name, meaning in TABLE.by_name.items():
        # The evaluator's own constants start with `#` or `record`.
        if not name.startswith(("#", "record")):
            found[name] = sorted(meaning.unused - set(meaning.binder or ()))
    return sorted(found.items())
