"""The three ways to compute with real numbers: exactly, in doubles, and in batches."""
