"""The games. Each is one `Game` value, in a file of its own, and no rule asks for its name."""
