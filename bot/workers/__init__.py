"""Ruling, wording and drawing, away from the process that talks to Discord."""
