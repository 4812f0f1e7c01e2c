"""The meanings of Lean's and Mathlib's constants, a file per subject. Importing fills the table."""

from harness.numeric.meanings import (
    algebra,
    calculus,
    classes,
    convexity,
    linear,
    logic,
    measures,
    numbers,
    order,
    probability,
    sets,
    special,
    sums,
    topology,
    types,
)

__all__ = [
    "algebra",
    "calculus",
    "classes",
    "convexity",
    "linear",
    "logic",
    "measures",
    "numbers",
    "order",
    "probability",
    "sets",
    "special",
    "sums",
    "topology",
    "types",
]
