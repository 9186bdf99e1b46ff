"""Maps that come as JSON, told apart by what they hold."""

import json
from collections.abc import Mapping

from bot.formats.imported import Imported
from bot.formats.one_page import is_one_page, read_one_page
from bot.formats.uvtt import Json, read_uvtt
from bot.rules.refusal import Refusal


def read_json_map(text: str) -> Imported:
    file = _parsed(text)
    return read_one_page(file) if is_one_page(file) else read_uvtt(file)


def _parsed(text: str) -> Mapping[str, Json]:
    try:
        file = json.loads(text)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"That map file is damaged or cut short at line {error.lineno}, column "
            f"{error.colno}. Export it again."
        ) from None
    except (ValueError, RecursionError):
        raise Refusal("That map file is damaged. Export it again.") from None
    if not isinstance(file, dict) or not ("resolution" in file or is_one_page(file)):
        raise Refusal(
            "That is JSON, but not a Universal VTT map or a One Page Dungeon: it has no resolution "
            "and no rects. In your map maker, export as Universal VTT (.dd2vtt or .uvtt)."
        )
    return file
