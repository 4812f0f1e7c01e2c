"""What can be known of a project from its files alone, without Lean."""
