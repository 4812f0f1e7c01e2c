"""harness.lock: what was agreed, and how a project departs from it."""
