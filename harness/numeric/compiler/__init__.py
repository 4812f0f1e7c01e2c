"""Turns terms into Python functions."""
