"""The numeric check: evaluates Lean statements, as elaborated, on concrete values."""
