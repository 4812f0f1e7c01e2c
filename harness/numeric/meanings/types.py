"""Types, and the values of products, subtypes and structures."""

from harness.numeric.core.table import meaning, meanings
from harness.numeric.core.trial import Value
from harness.numeric.spaces.base import BOOL, PROP, UNIT, Space
from harness.numeric.spaces.extended import ENNREAL, EREAL
from harness.numeric.spaces.fields import NNREAL, RAT, REAL
from harness.numeric.spaces.functions import DependentFunctions, functions
from harness.numeric.spaces.integers import INT, NAT, fin
from harness.numeric.spaces.matrices import matrices
from harness.numeric.spaces.measures import measures
from harness.numeric.spaces.products import Subtype, product
from harness.numeric.spaces.sets import sets
from harness.numeric.spaces.universe import TYPE

meanings(
    {
        "#type": lambda: TYPE,
        "#prop": lambda: PROP,
        "Bool": lambda: BOOL,
        "PUnit": lambda: UNIT,
        "Nat": lambda: NAT,
        "Int": lambda: INT,
        "Rat": lambda: RAT,
        "Real": lambda: REAL,
        "NNReal": lambda: NNREAL,
        "ENNReal": lambda: ENNREAL,
        "EReal": lambda: EREAL,
        "Fin": lambda n: fin(n),
        "Prod": lambda first, second: product(first, second),
        "Subtype": lambda base, predicate: Subtype(base, predicate),
        "Set": lambda base: sets(base, False),
        "Finset": lambda base: sets(base, True),
        "Matrix": lambda rows, columns, entries: matrices(rows, columns, entries),
        "WithLp": lambda p, space: space.with_exponent(p),
        "MeasureTheory.Measure": lambda base: measures(base),
    },
    is_type=True,
)


@meaning("lp", is_type=True)
def lp(domain: Space, fibre: Value, p: Value) -> Space:
    """Stands for the subtype. Only on a finite domain is every function a member."""
    fibres = {fibre(i) for i in domain.listed()} or {REAL}
    if len(fibres) > 1:
        return DependentFunctions(domain, fibre, p)
    return functions(domain, fibres.pop(), p)


meanings(
    {
        "Prod.mk": lambda _a, _b, first, second: (first, second),
        "Prod.fst": lambda _a, _b, pair: pair[0],
        "Prod.snd": lambda _a, _b, pair: pair[1],
        "PUnit.unit": lambda: (),
        "Subtype.mk Subtype.val": lambda _base, _predicate, x: x,
        "WithLp.toLp WithLp.ofLp": lambda _p, _space, x: x,
        "DFunLike.coe": lambda _bundle, _domain, _codomain, f, x: f(x),
        "id": lambda _space, x: x,
        "record.mk": lambda *fields: fields,
        "record.get": lambda index, record: record[index],
    }
)
