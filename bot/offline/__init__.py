"""The real bot on a simulated Discord: `fivefoot play` and `fivefoot demo`."""
