"""The evaluator: terms, truth values, numbers and quantifiers."""
