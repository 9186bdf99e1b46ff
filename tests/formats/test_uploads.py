import json

import pytest

from bot.formats.imported import MAX_UPLOAD
from bot.formats.samples import load_sample
from bot.formats.scene_file import write_scene
from bot.formats.text import decode
from bot.formats.uploads import read_stat_upload, read_upload
from bot.rules.refusal import Refusal
from tests.formats.inputs import plain_picture


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["é", "ab", "Zoë!", "“Ogre” –1", "..~~##\n" * 300 + "é"], ids=len)
def test_text_comes_out_as_it_was_saved(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["×", "Name,Speed\n★,30", "Name,Speed\nΩ,30"])
def test_a_short_file_in_utf8_is_never_taken_for_another_encoding(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("padding", [b"", b"# a long comment\n" * 2000], ids=["small", "big"])
def test_a_scene_file(padding):
    scene = load_sample("crypt")
    imported = read_upload(write_scene(scene, {}) + padding)
    assert (imported.scene, imported.draft) == (scene, False)


@pytest.mark.parametrize("count", [1, 300])
def test_a_file_of_stat_blocks(count):
    blocks = read_stat_upload(("Éel CR 1 Small animal Speed 5 ft.\n" * count).encode("utf-16"))
    assert [block.creature.name for block in blocks] == ["Éel"] * count


def test_a_map_is_known_by_its_content():
    text = '\n {"resolution": {"map_size": {"x": 3, "y": 2}}, "image": ""}'
    imported = read_upload(text.encode("utf-16"))
    assert (imported.scene.board.width, imported.draft) == (3, True)


@pytest.mark.parametrize("rooms", [1, 5000], ids=["small", "big"])
def test_a_one_page_dungeon_is_known_by_its_content(rooms):
    text = json.dumps({"rects": [{"x": 0, "y": 0, "w": 3, "h": 2}] * rooms})
    assert (read_upload(text.encode("utf-8-sig"))).scene.board.width == 5


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (bytes(MAX_UPLOAD + 1), "50 MiB"),
        (plain_picture(2, 2), "/terrain background"),
        (b"PK\3\4\0\0\x81", "not plain text"),
        (b'{"image": ', "cut short"),
    ],
    ids=range(5),
)
def test_other_files_are_explained(data, message):
    with pytest.raises(Refusal, match=message):
        read_upload(data)
