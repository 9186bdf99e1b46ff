"""The process that `fivefoot run` starts: its logs, its chores and its shutdown."""
