"""What is kept from one drawing to the next. A cached image is shared: never draw on it."""

import threading
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from cachetools import LRUCache
from PIL.Image import Image
from PIL.ImageFont import FreeTypeFont

P = ParamSpec("P")
T = TypeVar("T")

_MIB = 1 << 20
_ENTRY_BYTES = 600
_FONT_BYTES = 120_000
_MISSING = object()


def _weight(value: object) -> int:
    """Roughly the bytes that a value holds. Pillow gives every colour pixel four."""
    if isinstance(value, Image):
        return _ENTRY_BYTES + value.width * value.height * (1 if value.mode in "LP" else 4)
    if isinstance(value, bytes):
        return _ENTRY_BYTES + len(value)
    if isinstance(value, tuple):
        return _ENTRY_BYTES + sum(_weight(part) for part in value if isinstance(part, Image))
    return _FONT_BYTES if isinstance(value, FreeTypeFont) else _ENTRY_BYTES


class Shelf:
    """A cache that is capped by bytes and safe to share between threads."""

    def __init__(self, capacity: int) -> None:
        self._kept: LRUCache[Hashable, Any] = LRUCache(capacity, _weight)
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        """The value kept under a key. It is made outside the lock, so no thread waits for it."""
        with self._lock:
            value: T = self._kept.get(key, _MISSING)
        if value is _MISSING:
            value = make()
            if _weight(value) <= self._kept.maxsize:
                with self._lock:
                    self._kept[key] = value
        return value

    def keeps(self, make: Callable[P, T]) -> Callable[P, T]:
        """Decorates a function whose result depends on its arguments alone."""

        @wraps(make)
        def kept(*args: P.args, **kwargs: P.kwargs) -> T:
            return self.get((make, args, *kwargs.items()), lambda: make(*args, **kwargs))

        return kept

    def clear(self) -> None:
        with self._lock:
            self._kept.clear()


# Separate shelves, so that a run of big pictures cannot evict the parts that all fights share.
LAYERS = Shelf(22 * _MIB)
PHOTOS = Shelf(10 * _MIB)
SPRITES = Shelf(12 * _MIB)
FONTS = Shelf(4 * _MIB)


def clear_caches() -> None:
    """Forgets everything, so that the next drawing starts from nothing."""
    for shelf in (LAYERS, PHOTOS, SPRITES, FONTS):
        shelf.clear()
