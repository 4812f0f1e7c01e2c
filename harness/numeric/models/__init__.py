"""Checking statements on the instances that a `model.py` supplies."""
