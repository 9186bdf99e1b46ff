"""Views and events as sentences, buttons and pictures.

Importing this registers the presenter of each kind of answer with `post.render`.
"""

from bot.present import docket, guide, measure, opening, overlays, preview, rule, status, travel

__all__ = [
    "docket",
    "guide",
    "measure",
    "opening",
    "overlays",
    "preview",
    "rule",
    "status",
    "travel",
]
