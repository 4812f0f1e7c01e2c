"""Lean types as Python objects, each with its operations and its random values."""
