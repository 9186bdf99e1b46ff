"""Where long work may be made to wait for others. Whoever runs the thread decides if it does."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")


class _Thread(threading.local):
    pause: Callable[[], None] | None = None


_thread = _Thread()


def give_way() -> None:
    """Call it every few milliseconds in a loop that can run long, with no lock held."""
    if pause := _thread.pause:
        pause()


def with_pauses(items: Iterable[T]) -> Iterator[T]:
    for item in items:
        give_way()
        yield item


@contextmanager
def pausing(pause: Callable[[], None]) -> Iterator[None]:
    """Have `give_way` call this, on the current thread."""
    _thread.pause = pause
    try:
        yield
    finally:
        _thread.pause = None
