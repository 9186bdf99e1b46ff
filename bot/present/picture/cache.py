"""What is kept from one drawing to the next. A cached image is shared: never draw on it."""

import threading
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, ParamSpec, TypeVar, cast

from cachetools import LRUCache, cached
from cachetools.keys import hashkey
from PIL.Image import Image
from PIL.ImageFont import FreeTypeFont

P = ParamSpec("P")
T = TypeVar("T")
Cache = LRUCache[Hashable, Any]

_MIB = 1 << 20
_ENTRY_BYTES = 600
_PART_BYTES = 50
_FONT_BYTES = 120_000
_LOCK = threading.Lock()


def _weight(value: object) -> int:
    return _ENTRY_BYTES + _held(value)


def _held(value: object) -> int:
    """Roughly the bytes that a value holds. Pillow gives every colour pixel four."""
    if isinstance(value, bytes):
        return len(value)
    if isinstance(value, tuple):
        return sum(_PART_BYTES + _held(part) for part in value)
    if isinstance(value, Image):
        return value.width * value.height * (1 if value.mode in "LP" else 4)
    return _FONT_BYTES if isinstance(value, FreeTypeFont) else 0


# Separate caches, so that a run of big pictures cannot evict the parts that all fights share.
LAYERS: Cache = LRUCache(12 * _MIB, _weight)
BANDS: Cache = LRUCache(14 * _MIB, _weight)
"""The bands that hold tokens, of the last pictures of about 125 fights."""
SPRITES: Cache = LRUCache(6 * _MIB, _weight)
FONTS: Cache = LRUCache(4 * _MIB, _weight)
_CLEARERS = [cache.clear for cache in (LAYERS, BANDS, SPRITES, FONTS)]


def kept_in(
    cache: Cache, key: Callable[..., Hashable] = hashkey
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """`cachetools.cached`, for a cache that several functions and threads share."""

    def decorate(make: Callable[P, T]) -> Callable[P, T]:
        return cached(cache, lambda *args, **named: (make, key(*args, **named)), _LOCK)(make)

    return decorate


def last_kept(most: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """For values too small to weigh. This is several times quicker to ask than `kept_in`."""

    def decorate(make: Callable[P, T]) -> Callable[P, T]:
        kept = lru_cache(most)(make)
        _CLEARERS.append(kept.cache_clear)
        return cast(Callable[P, T], kept)

    return decorate


def clear_caches() -> None:
    """Forgets everything, so that the next drawing starts from nothing."""
    with _LOCK:
        for clear in _CLEARERS:
            clear()
