"""The results of each mission: working them out, keeping them, and knowing when they are stale."""
