"""The map picture: a sketch goes in, and an encoded image with its alt text comes out."""

from bot.present.picture.cache import clear_caches
from bot.present.picture.drawing import compose, draw_map, is_big
from bot.present.picture.names import monograms

__all__ = ["clear_caches", "compose", "draw_map", "is_big", "monograms"]
