"""An earlier commit, to be timed beside this one."""

import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from shutil import unpack_archive
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[2]
_ROW = re.compile(r"^\| \w+ \| [^|]+ \| [^|]+ \| ([0-9.]+) ms \|.*\| `(.+)` \|$", re.MULTILINE)


@contextmanager
def checked_out(commit):
    with TemporaryDirectory() as name:
        archive = Path(name) / "commit.zip"
        subprocess.run(["git", "archive", "-o", archive, commit], cwd=ROOT, check=True)
        unpack_archive(archive, name)
        yield Path(name)


def rows_timed_at(commit, board, seed, words):
    """The milliseconds of each row of that commit's own benchmark, by name."""
    command = [sys.executable, "-m", "tests.bench", "--board", board, "--seed", str(seed), *words]
    with checked_out(commit) as root:
        printed = subprocess.run(command, cwd=root, capture_output=True, text=True).stdout
    return {name: float(ms) for ms, name in _ROW.findall(printed)}
