"""Elementary functions that need no junk value. `Arithmetic.apply` evaluates them."""

import numpy as np
from flint import arb

from harness.numeric.arithmetic.protocol import Elementary

EXP = Elementary(arb.exp, np.exp)
SIN = Elementary(arb.sin, np.sin)
COS = Elementary(arb.cos, np.cos)
COS_PI = Elementary(arb.cos_pi, lambda x: np.cos(np.pi * x))
ARCTAN = Elementary(arb.atan, np.arctan)
SINH = Elementary(arb.sinh, np.sinh)
COSH = Elementary(arb.cosh, np.cosh)
TANH = Elementary(arb.tanh, np.tanh)
SQRT = Elementary(lambda x: x.nonnegative_part().sqrt(), lambda x: np.sqrt(np.maximum(x, 0)))
LOG = Elementary(arb.log, lambda x: np.log(np.where(x == 0, 1, x)))
"""For an argument that is not negative."""
