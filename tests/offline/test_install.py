"""Installed as a user would install it, the program plays its sample round from anywhere."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
SOURCES = ("bot", "cogs", "pyproject.toml", "README.md", ".gitignore")

pytestmark = pytest.mark.skipif(not shutil.which("uv"), reason="needs uv")


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == 0, done.stderr
    return done.stdout


def built_wheel(source):
    run("uv", "build", "--wheel", cwd=source)
    return next((source / "dist").glob("*.whl"))


def git_address(source):
    if not shutil.which("git"):
        pytest.skip("needs git")
    author = "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    for words in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "All"]):
        run("git", *words, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [built_wheel, git_address])
def test_an_install_plays_the_sample_round_in_an_empty_folder(tmp_path, package):
    source, empty, environment = tmp_path / "source", tmp_path / "empty", tmp_path / "venv"
    for folder in (source, empty):
        folder.mkdir()
    for name in SOURCES:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    run("uv", "venv", "--python", sys.executable, environment, cwd=empty)
    run("uv", "pip", "install", "--python", environment, package(source), cwd=empty)
    shutil.rmtree(source, ignore_errors=True)

    [program] = environment.glob("*/fivefoot*")
    printed = run(program, "demo", "--no-serve", "--out", tmp_path / "out", cwd=empty)
    assert "provokes Ogre" in printed
    assert next((tmp_path / "out").glob("*map.png")).read_bytes().startswith(b"\x89PNG")
    assert not any(empty.iterdir())


def test_the_pins_hold_every_dependency_at_a_version_that_it_allows():
    pins = dict(re.findall(r"(?m)^([\w-]+)==(\S+)", (ROOT / "requirements.txt").read_text()))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for requirement in map(Requirement, project["dependencies"]):
        assert pins[canonicalize_name(requirement.name)] in requirement.specifier
