"""Answers about overland travel. Importing this registers their presenters."""

from bot.present.travel import estimate, itinerary, rolled

__all__ = ["estimate", "itinerary", "rolled"]
