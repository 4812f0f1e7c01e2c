"""The special functions on ℝ that Mathlib does not define plainly from others."""

import numpy as np
from flint import arb

from harness.numeric.core import elementary
from harness.numeric.core.reals import divide
from harness.numeric.core.table import meanings
from harness.numeric.spaces.extended import ENNREAL

_sinh = elementary.lift(arb.sinh, np.sinh)
_cosh = elementary.lift(arb.cosh, np.cosh)
_tanh = elementary.lift(arb.tanh, np.tanh)

meanings(
    {
        "Real.pi": elementary.pi,
        "Real.sqrt": elementary.sqrt,
        "NNReal.sqrt": lambda: elementary.sqrt,
        "Real.exp": elementary.exp,
        "Real.log": elementary.log,
        "Real.rpow NNReal.rpow": elementary.real_power,
        "ENNReal.rpow": ENNREAL.rpow,
        "Real.sin": elementary.sin,
        "Real.cos": elementary.cos,
        "Real.tan": lambda x: divide(elementary.sin(x), elementary.cos(x)),
        "Real.cot": lambda x: divide(elementary.cos(x), elementary.sin(x)),
        "Real.arcsin": elementary.arcsin,
        "Real.arccos": elementary.arccos,
        "Real.arctan": elementary.arctan,
        "Real.sinh": _sinh,
        "Real.cosh": _cosh,
        "Real.tanh": _tanh,
    }
)
