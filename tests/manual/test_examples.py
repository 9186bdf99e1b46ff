"""Every example in the README and the manual is played as printed."""

import json
import re
import shlex
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from bot.__main__ import app
from tests.bench import rows
from tests.formats.inputs import plain_picture
from tests.formats.test_uvtt import line, uvtt
from tests.manual import pages
from tests.manual.playing import faults
from tests.test_docs import PAGES, ROOT, text_of

SCRIPTS = Path(__file__).with_name("scripts")
MANUAL = {path.stem: pages.read(text_of(path)) for path in PAGES}
PROGRAM = re.compile(r"(?:^|uv run |=\S+ |exec fivefoot |:/data )fivefoot (\w[^#\n]*)", re.M)

HUT = uvtt(
    line((1, 2), (1, 1), (7, 1), (7, 2)),
    line((7, 3), (7, 5), (1, 5), (1, 3)),
    size=(8, 6),
    portals=[
        {"bounds": line((1, 2), (1, 3)), "closed": True},
        {"bounds": line((7, 2), (7, 3)), "closed": False},
    ],
    objects_line_of_sight=[line((4.1, 3.1), (4.9, 3.1), (4.9, 3.9), (4.1, 3.9), (4.1, 3.1))],
)


def code(language):
    return [
        pytest.param(block, id=name)
        for name, page in MANUAL.items()
        for kind, block in page.code
        if kind == language
    ]


def script_of(name):
    """A page with no script must have only examples that work at an empty table."""
    path = SCRIPTS / f"{name}.play"
    if path.exists():
        return text_of(path)
    lines = (line for example in MANUAL[name].examples for line in example)
    return "\n".join(f"gm: {line}" for line in dict.fromkeys(lines))


@pytest.mark.parametrize("name", MANUAL)
async def test_a_pages_examples_play_and_its_replies_match(table, name):
    (table.folder / "hut.dd2vtt").write_bytes(HUT)
    for picture, size in (("cave.jpg", (1470, 280)), ("ogre.png", (64, 64))):
        (table.folder / picture).write_bytes(plain_picture(*size))
    found = await faults(table, MANUAL[name], script_of(name))
    assert not found, "\n\n".join([*found, f"See tests/manual/playing.py, and {name}.play"])


def test_no_script_has_lost_its_page_and_no_language_is_overlooked():
    assert {path.stem for path in SCRIPTS.iterdir()} <= MANUAL.keys()
    languages = {language for page in MANUAL.values() for language, _ in page.code}
    assert languages == {"sh", "toml", "python", "json"}


@pytest.mark.parametrize(
    ("text", "script", "fault"),
    [
        ("Type `/travel speed:20`.", "gm: /travel speed:200", "Not played"),
        ("| To |\n|---|\n| `/help` |", "", "Not played"),
        ("```\n/help\n/travel\n```", "gm: /travel\ngm: /help", "Not played"),
        ("`/move to:A1`", "gm: /move to:A1", "Refused"),
        ("`gm: [Go]`", "gm: [Go]", "Impossible"),
        ("> Hello", "gm: /help", "Not checked"),
        ("> Hello", "gm: /help\n# quoted: Hello", "Misquoted"),
        ("", "gm: /help\n# quoted: Hello", "Not on the page"),
    ],
)
async def test_a_page_that_has_rotted_is_found(table, text, script, fault):
    [found] = await faults(table, pages.read(text), script)
    assert found.startswith(fault)


async def test_one_person_makes_the_first_move(table):
    section = text_of(ROOT / "README.md").partition("## Your first move")[2]
    steps = "\n".join(re.findall(r"^\d\. .*`/.*", section.partition("\n## ")[0], re.M))
    for command, button in re.findall(r"`(/.+?)`|\*\*(.+?)\*\*", steps):
        replies = await table.play(f"ann: {command or f'[{button}]'}")
        assert "🚫" not in replies.text
    assert pages.as_read(replies.public.text)[0].startswith("Rogue moves C7 → F7")


@pytest.mark.parametrize("block", code("toml"))
async def test_a_scene_file_opens(table, block):
    replies = await table.command("gm", "encounter start", file=("scene.toml", block.encode()))
    assert await table.encounter(), replies.text


@pytest.mark.parametrize("block", code("python"))
async def test_python_runs(table, block):
    names = dict(vars(rows))
    exec(block, names)
    for name in re.findall(r"async def (test_\w+)", block):
        await names[name](table)


def fivefoot(*words, typed=None):
    result = CliRunner().invoke(app, words, typed, catch_exceptions=False)
    assert (result.exit_code, "🚫" in result.stdout) == (0, False), result.output
    return result.stdout


def shell_commands(page):
    """The words after `fivefoot`, wherever the page runs it."""
    shell = [block for language, block in page.code if language == "sh"]
    return [shlex.split(found) for found in PROGRAM.findall("\n".join(shell + page.spans))]


@pytest.mark.parametrize("name", [name for name, page in MANUAL.items() if page.scripts])
def test_a_script_plays_in_the_terminal(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plays = (words for words in shell_commands(MANUAL[name]) if words[:2] == ["play", "--out"])
    words = next(plays, ["play"])
    for script in MANUAL[name].scripts:
        assert "Rogue moves" in fivefoot(*words, typed=script)
    assert bool(list(tmp_path.glob("*/*.png"))) == ("--out" in words)


@pytest.mark.parametrize("block", code("json"))
def test_the_json_has_the_keys_that_play_prints(block):
    assert (
        json.loads(block).keys() == json.loads(fivefoot("play", "--json", typed="gm: /help")).keys()
    )


def test_shell_commands_have_real_options_and_files():
    program = get_command(app)
    for name, *words in (words for page in MANUAL.values() for words in shell_commands(page)):
        options = {each for param in program.commands[name].params for each in param.opts}
        assert {word for word in words if word.startswith("--")} <= options, name
        assert all((ROOT / word).exists() for word in words if word.startswith("tests/"))


def test_a_backup_is_restored_as_hosting_prints_it(tmp_path, monkeypatch):
    database = tmp_path / "fivefoot.db"
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FIVEFOOT_DATABASE", str(database))
    printed = (words for words in shell_commands(MANUAL["hosting"]) if "/data/" in words[-1])
    backup, restore = ([word.removeprefix("/data/") for word in words] for words in printed)
    play = ("play", "--db", str(database))
    fivefoot(*play, typed="gm: /encounter start size:5x5\ngm: /creature add name:Orc at:B2")
    fivefoot(*backup)
    fivefoot(*play, typed="gm: /creature remove who:Orc")
    fivefoot(*restore)
    assert "Orc" in fivefoot(*play, typed="gm: /status")
