"""Zeroing the unused middle of a database's pages, which `secure_delete` does not reach.

When SQLite moves a row to another page to balance a tree, it leaves the old bytes between the
page's list of cells and its cells. Deleting the row later zeroes only the live copy. No statement
but `VACUUM` touches that gap, and `VACUUM` stops all writing while it copies the whole file.

The layout is that of https://sqlite.org/fileformat2.html#b_tree_pages
"""

import os
import struct
from io import FileIO

_FILE_HEADER = 100
_HEADER_OF_KIND = {2: 12, 5: 12, 10: 8, 13: 8}
_LOCK_BYTE = 2**30
"""Its page holds nothing, and on Windows cannot be read."""
MOST_PAGES = 2 << 24
"""Any other page starts with a page's number or a zero. Below this, neither looks like a kind."""


def zero_gaps(file: FileIO, pages: range, size: int) -> bool:
    """Whether any gap of these pages, counted from 0, held anything. Nothing else may write."""
    changed = False
    for start in range(pages.start * size, pages.stop * size, size):
        if start == _LOCK_BYTE:
            continue
        file.seek(start)
        page, at = file.read(size), 0 if start else _FILE_HEADER
        if len(page) < size or not (header := _HEADER_OF_KIND.get(page[at])):
            continue
        cells, first_cell = struct.unpack_from(">HH", page, at + 3)
        left = at + header + 2 * cells
        gap = page[left : first_cell or size]
        if gap != (zeros := bytes(len(gap))):
            file.seek(start + left)
            file.write(zeros)
            changed = True
    if changed:
        os.fsync(file.fileno())
    return changed
