"""The rules of movement. Pure: no I/O, clock, dice or Discord."""
