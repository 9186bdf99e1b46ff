"""Times every command and autocomplete. It exits with 1 for a missed target or a broken row."""

import argparse
import asyncio
import re
import sys
from statistics import median

from bot.rules.model.ruleset import RULESETS
from tests.bench.commands import WRITTEN_FOR, Bench
from tests.bench.earlier import rows_timed_at
from tests.bench.meter import print_profile
from tests.bench.random_rows import random_rows
from tests.bench.rows import PLAIN_MOVE, matching
from tests.bench.scenes import SIZES

PLAIN_LAPS = 15
PROFILE_SECONDS = 10
NOISE, NOISE_MS = 1.2, 2
"""A row is slower than it was if it costs over so many times as much, and so much more."""
HEADINGS = (
    "| Board | Plain moves | Target | Median | First | On the loop | Row |\n"
    "|---|--:|--:|--:|--:|--:|---|"
)


def line(result):
    multiple = f"{result.multiple:.1f}x"
    cells = (
        result.board,
        f"cut off at {multiple}" if result.cut_off else multiple,
        f"{result.target}x MISSED" if result.missed else f"{result.target}x",
        f"{result.ms:.1f} ms",
        f"{result.laps[0].ms:.1f} ms" if result.laps else "",
        f"{result.loop_ms:.0f} ms",
        f"`{result.row.name}`" + (f" BROKEN: {result.fault}" if result.fault else ""),
    )
    return f"| {' | '.join(cells)} |"


def print_table(title, results):
    if results:
        print(f"\n{title}\n\n{HEADINGS}", *(line(each) for each in results), sep="\n")


def uploading(rows):
    return any(re.search("file:|portrait:|<", row.name + row.after) for row in rows)


async def plain_move_ms(seed):
    """Always on the usual board, so that a slow move on the largest cannot loosen its targets."""
    async with Bench.open("usual", seed, uploads=False) as bench:
        result = await bench.measure(PLAIN_MOVE, PLAIN_LAPS)
    if result.fault:
        sys.exit(f"The plain move is broken: {result.fault}")
    return result.ms


def slower(results, earlier):
    """A line for each row that costs more than it did, the worst first."""
    pairs = [(each, earlier[each.row.name]) for each in results if each.row.name in earlier]
    print(f"\n{len(pairs)} rows are in both, at a median of", end=" ")
    print(f"{median([each.ms / ms for each, ms in pairs] or [1]):.2f}x their earlier cost")
    return [
        f"{each.board}: {each.ms:.0f} ms, was {ms:.0f}: {each.row.name}"
        for each, ms in sorted(pairs, key=lambda pair: -pair[0].ms / pair[1])
        if each.ms > max(NOISE * ms, ms + NOISE_MS)
    ]


async def time_rows(rows, options):
    """Whether all is well."""
    results, slowed, seed = [], [], options.seed
    for board in options.board or SIZES:
        plain_ms = await plain_move_ms(seed)
        print(f"\nSeed {seed}. A plain move with its picture: {plain_ms:.1f} ms\n\n{HEADINGS}")
        if options.random:
            rows = list(random_rows(board, seed, options.random))
        async with Bench.open(board, seed, uploading(rows), options.rules) as bench:
            bench.checked &= not options.random
            for row in (row for row in rows if row.not_on != board):
                result = await bench.measure(row, options.laps, plain_ms, options.cut_off)
                if result.laps or result.fault:
                    results.append(result)
                    print(line(result), flush=True)
        if options.against:
            earlier = rows_timed_at(options.against, board, seed, options.words)
            slowed += slower([each for each in results if each.board == board], earlier)
    results.sort(key=lambda result: -result.multiple)
    misses = [result for result in results if result.missed]
    misses.sort(key=lambda result: -result.multiple / result.target)
    broken = [result for result in results if result.fault]
    print_table("The ten dearest", results[:10])
    print_table("Missed, the worst first", misses)
    print_table("Broken", broken)
    if slowed:
        print(f"\nSlower than at {options.against}\n", *slowed, sep="\n")
    print(f"\n{len(results)} rows: {len(misses)} missed, {len(broken)} broken")
    return not (misses or broken or slowed)


async def profile_row(row, board, seed, seconds, rules):
    """Whether it did what it claims."""
    profiles = []
    async with Bench.open(board, seed, uploading([row]), rules) as bench:
        await bench.lap(PLAIN_MOVE)  # So that the profile is not one of imports and fonts.
        lap, fault = await bench.lap(row, seconds, profiles)
    print_profile(profiles)
    print(f"{board}: {row.name}")
    if lap.cut_off:
        print(f"Cut off after {seconds} s")
    if fault:
        print(f"BROKEN: {fault}")
    return not fault


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("words", nargs="*", help="only the rows that have all of these")
    parser.add_argument("--skip", action="append", default=[], help="no row that has this")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--board", action="append", choices=SIZES, help="all, if left out")
    parser.add_argument("--rules", choices=RULESETS, default=WRITTEN_FOR, help="the game to play")
    parser.add_argument("--laps", type=int, default=3, help="a row's figure is their median")
    parser.add_argument(
        "--cut-off", type=float, default=3, help="at so many times the target; 0 for never"
    )
    parser.add_argument("--random", type=int, metavar="N", help="so many random commands instead")
    parser.add_argument("--against", metavar="COMMIT", help="compare each row with that commit's")
    parser.add_argument("--list", action="store_true", help="name the rows, and run none")
    parser.add_argument("--profile", action="store_true", help="one row, on one board")
    options = parser.parse_args()
    skipped = {row for word in options.skip for row in matching([word])}
    rows = [row for row in matching(options.words) if row not in skipped]
    rows = [row for row in rows if [row.name] == options.words] or rows
    names = "\n".join(row.name for row in rows)
    if not rows:
        parser.error("no row has those words; --list names the rows")
    if options.laps < 1 or not (options.cut_off == 0 or options.cut_off > 1):
        parser.error("--laps must be at least 1, and --cut-off 0 or over 1")
    if options.list:
        return print(names)
    if options.profile:
        if len(rows) > 1:
            parser.error(f"--profile takes one row. Give the whole name of one of these:\n{names}")
        seconds = PROFILE_SECONDS if options.cut_off else 0
        work = profile_row(
            rows[0], (options.board or ["usual"])[0], options.seed, seconds, options.rules
        )
    else:
        work = time_rows(rows, options)
    return int(not asyncio.run(work))


if __name__ == "__main__":
    sys.exit(main())
