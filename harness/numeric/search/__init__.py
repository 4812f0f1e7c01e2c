"""The search for witnesses and counterexamples of one statement."""
