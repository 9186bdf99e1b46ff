"""Uploaded text files, told apart by what they hold."""

import re

from bot.formats.imported import Imported, check_upload_size
from bot.formats.json_maps import read_json_map
from bot.formats.scene_file import read_scene_text
from bot.formats.stat_block import StatBlock, read_portfolio, read_stat_blocks
from bot.formats.text import decode
from bot.rules.refusal import Refusal

_JSON = re.compile(r"\s*(?:\{|\[\s*\{)")
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftypavi[fs]", re.DOTALL)
_ZIP = b"PK\3\4"


def read_upload(data: bytes) -> Imported:
    """A scene file, a Universal VTT map or a One Page Dungeon."""
    check_upload_size(len(data))
    if _PICTURE.match(data):
        raise Refusal(
            "That is a picture, not a scene file or a Universal VTT map. Start a blank "
            "encounter, and add the picture with /terrain background."
        )
    return read_json_map(text) if _JSON.match(text := decode(data)) else read_scene_text(text)


def read_stat_upload(data: bytes) -> list[StatBlock]:
    """A file of stat blocks, or one from Hero Lab."""
    check_upload_size(len(data))
    return read_portfolio(data) if data.startswith(_ZIP) else read_stat_blocks(decode(data))
