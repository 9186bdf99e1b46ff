"""Prints the table of docs/performance.md, and exits with 1 if a target is missed."""

import asyncio
import sys

from tests.bench import pictures, play, searches


def rows():
    yield from searches.ranges()
    yield from searches.one_route()
    yield from searches.safest_route()
    yield from searches.big_board()
    yield from pictures.drawing()
    yield from asyncio.run(play.whole_move())
    yield from asyncio.run(play.long_fight())


def ratio(share, faster):
    return f"{1 / share:.3g}x faster" if faster else f"{share:.2g}x as much"


def line(row):
    faster = row.most is None or row.most < 1
    target = "none" if row.most is None else "at most " * (not faster) + ratio(row.most, faster)
    cells = (
        *(row.work, f"{row.ours:.1f} {row.unit}", row.against, f"{row.theirs:.1f} {row.unit}"),
        *(ratio(row.ours / row.theirs, faster), target + ": MISSED" * row.missed),
    )
    return f"| {' | '.join(cells)} |"


def main():
    print("| Work | Ours | Against | Theirs | Result | Target |\n|---|--:|---|--:|---|---|")
    missed = False
    for row in rows():
        print(line(row), flush=True)
        missed |= row.missed
    return int(missed)


sys.exit(main())
