"""The process that `fivefoot run` starts: its logs, its heartbeat and its shutdown."""
