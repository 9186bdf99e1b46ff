"""`fivefoot play`, from the command line."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.__main__ import app

pytestmark = pytest.mark.usefixtures("toy_cogs")


def play(*arguments, typed=None):
    return CliRunner().invoke(app, ["play", *map(str, arguments)], typed, catch_exceptions=False)


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("piped", [False, True])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_json_has_a_line_for_each_message_sent_or_edited(tmp_path, encoding, piped):
    lines = ["gm: /ping who:Zoë how:plain", "", "# Next", "gm: /offer labels:On,Off private:yes"]
    script = tmp_path / "script.txt"
    script.write_bytes("\r\n".join([*lines, "gm: [On]"]).encode(encoding))
    result = play("--json", typed=script.read_bytes()) if piped else play(script, "--json")
    assert result.exit_code == 0
    blank = {"to": "gm", "buttons": [], "files": [], "pings": []}
    assert records(result) == [
        blank | {"line": 1, "to": None, "text": "@Zoë", "pings": ["Zoë"]},
        blank | {"line": 4, "text": "Choose", "buttons": ["On"]},
        blank | {"line": 5, "text": "Pressed On#0 in the server"},
    ]


def test_plain_output_is_rendered_and_shows_each_reply_once():
    assert play(typed="gm: /draw").stdout.splitlines() == [
        "gm: /draw",
        "  │ Rogue_1 moves",
        "  │ Round 1",
        "  │ Attached: map.png",
        "",
    ]


def test_saved_attachments_never_collide_or_leave_their_folder(tmp_path):
    out, script = tmp_path / "out" / "deep", "gm: /draw\ngm: /draw name:../../map.png"
    runs = [records(play("--json", "--out", out, typed=script)) for _ in range(2)]
    paths = [Path(path) for run in runs for record in run for path in record["files"]]
    assert len(set(paths)) == 4
    assert {(path.parent, path.read_bytes()) for path in paths} == {(out, b"picture")}


def test_a_seed_makes_the_dice_repeat():
    rolls = [play("--seed", seed, typed="gm: /roll").stdout for seed in (1, 1, 2)]
    assert rolls[0] == rolls[1] != rolls[2]


def test_a_bad_line_is_named_and_the_rest_are_still_played():
    result = play("--json", typed="\ngm: [Confirm]\ngm: /roll")
    assert result.exit_code == 1
    assert result.stderr == "Line 2, “gm: [Confirm]”: gm can see no button [Confirm].\n"
    assert [record["line"] for record in records(result)] == [3]


def test_a_logged_error_fails_the_run():
    assert play(typed="gm: /fail").exit_code == 1


def test_a_script_or_database_that_cannot_be_used_gets_one_line(tmp_path):
    junk = tmp_path / "junk"
    junk.write_bytes(bytes(range(256)) * 9)
    for arguments, why in (
        ([tmp_path / "missing"], "No such file"),
        ([junk], "not plain text"),
        (["--db", junk], "not a database"),
        (["--out", junk / "under"], "Not a directory"),
    ):
        result = play(*arguments, typed="")
        [line] = result.stderr.splitlines()
        assert (result.exit_code, why in line) == (1, True), line
