"""Keeping a process small."""

import ctypes
import gc
import platform

_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def return_freed_memory() -> None:
    """Left alone, glibc keeps for each thread the most that it has used: 100 MB after an import."""
    if _GLIBC:
        _GLIBC.mallopt(_ARENA_MAX, 1)
        _GLIBC.mallopt(_MMAP_THRESHOLD, 8 * 2**20)
        _GLIBC.mallopt(_TRIM_THRESHOLD, 16 * 2**20)


def return_gaps() -> None:
    """Pictures leave gaps among values that stay, and glibc gives those back only when asked."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)


def collect_less() -> None:
    """A garbage collection stops every thread, and a whole one takes a tenth of a second or more.

    So the code is kept out of them, and what one command makes is given time to die young.
    """
    gc.freeze()
    gc.set_threshold(20_000, 5, 10)
