"""Answers about overland travel. Importing this registers their presenters."""

from bot.present.travel import estimate, itinerary, paced, rolled

__all__ = ["estimate", "itinerary", "paced", "rolled"]
