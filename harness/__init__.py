"""Audit, lock and numerically test the theorems of a Lean 4 project."""
