"""Limits, computed approximately: series, integrals, derivatives and suprema."""
