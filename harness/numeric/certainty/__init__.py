"""How sure a value is: grades of truth, doubts, and the obstacles that leave no value."""
