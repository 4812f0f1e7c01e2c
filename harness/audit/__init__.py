"""What each declaration rests on, read from the compiled modules."""
