"""Lean terms as the exporter writes them: their syntax, reading and printing."""
