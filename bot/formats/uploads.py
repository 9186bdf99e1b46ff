"""A file given to `/encounter start`, told apart by what it holds and not by its name."""

import asyncio
import re
from functools import partial

from bot.formats.child import in_child
from bot.formats.imported import MAX_UPLOAD, Imported, check_upload_size
from bot.formats.scene_file import read_scene_text
from bot.formats.text import decode
from bot.formats.uvtt import read_uvtt_text
from bot.rules.refusal import Refusal

__all__ = ["MAX_UPLOAD", "check_upload_size", "decode", "read_upload"]

_SMALL = 16 * 2**10
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP", re.DOTALL)
_JSON = re.compile(r"\s*(?:\{|\[\s*\{)")


async def read_upload(data: bytes) -> Imported:
    """A scene file or a Universal VTT map."""
    check_upload_size(len(data))
    if _PICTURE.match(data):
        raise Refusal(
            "That is a picture, not a scene file or a Universal VTT map. Start a blank "
            "encounter, and add the picture with /terrain background."
        )
    # A small file with no picture is read at once, and never queues behind someone's big map.
    if len(data) <= _SMALL and not re.search("(?i)image|picture", decode(data)):
        return await asyncio.to_thread(_read, data)
    return await in_child(partial(_read, data))


def _read(data: bytes) -> Imported:
    text = decode(data)
    return read_uvtt_text(text) if _JSON.match(text) else read_scene_text(text)
