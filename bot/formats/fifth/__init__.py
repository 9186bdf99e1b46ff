"""Stat blocks of 5e, in the layouts of 2014 and of 2024."""
