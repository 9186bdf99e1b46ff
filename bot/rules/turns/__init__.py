"""Whose turn it is, passing it on, and what ends with it."""
