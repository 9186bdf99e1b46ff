"""What is kept from one drawing to the next. A cached image is shared: never draw on it."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, ParamSpec, TypeVar

from cachetools import LRUCache, cached
from cachetools.keys import hashkey
from PIL.Image import Image
from PIL.ImageFont import FreeTypeFont

P = ParamSpec("P")
T = TypeVar("T")
Cache = LRUCache[Hashable, Any]

_MIB = 1 << 20
_ENTRY_BYTES = 600
_FONT_BYTES = 120_000
_LOCK = threading.Lock()


def _weight(value: object) -> int:
    """Roughly the bytes that a value holds. Pillow gives every colour pixel four."""
    if isinstance(value, Image):
        return _ENTRY_BYTES + value.width * value.height * (1 if value.mode in "LP" else 4)
    if isinstance(value, bytes):
        return _ENTRY_BYTES + len(value)
    if isinstance(value, tuple):
        parts = (part for part in value if isinstance(part, Image | bytes | tuple))
        return _ENTRY_BYTES + sum(map(_weight, parts))
    return _FONT_BYTES if isinstance(value, FreeTypeFont) else _ENTRY_BYTES


# Separate caches, so that a run of big pictures cannot evict the parts that all fights share.
LAYERS: Cache = LRUCache(12 * _MIB, _weight)
BANDS: Cache = LRUCache(8 * _MIB, _weight)
SPRITES: Cache = LRUCache(8 * _MIB, _weight)
FONTS: Cache = LRUCache(4 * _MIB, _weight)
SMALL_VALUES = 4096
"""How many numbers and the like a function keeps in an `lru_cache`, which is quicker to ask."""


def kept_in(
    cache: Cache, key: Callable[..., Hashable] = hashkey
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """`cachetools.cached`, for a cache that several functions and threads share."""

    def decorate(make: Callable[P, T]) -> Callable[P, T]:
        return cached(cache, lambda *args, **named: (make, key(*args, **named)), _LOCK)(make)

    return decorate


def clear_caches() -> None:
    """Forgets everything, so that the next drawing starts from nothing."""
    with _LOCK:
        for cache in (LAYERS, BANDS, SPRITES, FONTS):
            cache.clear()
