"""The special functions on ℝ that Mathlib does not define plainly from others."""

from harness.numeric.analysis.derivatives import RealMap
from harness.numeric.arithmetic import elementary
from harness.numeric.arithmetic.grades import is_batch
from harness.numeric.arithmetic.numbers import Number
from harness.numeric.arithmetic.protocol import Elementary
from harness.numeric.core.evaluation import Evaluation
from harness.numeric.core.meaning import Meanings
from harness.numeric.spaces.extended import ENNREAL
from harness.numeric.spaces.reals import REAL

MEANINGS = Meanings()


def _applying(function: Elementary) -> RealMap:
    return lambda run, x: run.arithmetic.apply(function, x)


sin, cos = _applying(elementary.SIN), _applying(elementary.COS)
arctan = _applying(elementary.ARCTAN)


@MEANINGS.of("Real.sqrt")
def sqrt(run: Evaluation, x: Number) -> Number:
    return run.arithmetic.sqrt(x)


@MEANINGS.of("Real.arcsin")
def arcsin(run: Evaluation, x: Number) -> Number:
    arithmetic = run.arithmetic
    if arithmetic.is_negative(1 - abs(x)):
        run.notes.junk(x, "arcsin and arccos are constant outside [-1, 1]")
    x = arithmetic.maximum(-1, arithmetic.minimum(1, x))
    # Unlike `arb.asin`, this form takes a ball that straddles 1.
    return 2 * arctan(run, arithmetic.divide(x, 1 + arithmetic.sqrt(1 - x * x)))


@MEANINGS.of("Real.arccos")
def arccos(run: Evaluation, x: Number) -> Number:
    if not is_batch(x) and x == 1:
        return 0
    return run.arithmetic.pi() / 2 - arcsin(run, x)


MEANINGS.update(
    {
        "Real.pi": lambda run: run.arithmetic.pi(),
        "NNReal.sqrt": lambda: sqrt,
        "Real.exp": _applying(elementary.EXP),
        "Real.log": lambda run, x: run.arithmetic.log(x),
        "Real.rpow NNReal.rpow": REAL.rpow,
        "ENNReal.rpow": ENNREAL.rpow,
        "Real.sin": sin,
        "Real.cos": cos,
        "Real.tan": lambda run, x: REAL.div(run, sin(run, x), cos(run, x)),
        "Real.cot": lambda run, x: REAL.div(run, cos(run, x), sin(run, x)),
        "Real.arctan": arctan,
        "Real.sinh": _applying(elementary.SINH),
        "Real.cosh": _applying(elementary.COSH),
        "Real.tanh": _applying(elementary.TANH),
    }
)
