"""The bytes of a file as text."""

import re

from charset_normalizer import from_bytes

from bot.rules.refusal import Refusal

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
"""What editors save, best first. Left to guess freely, a short file comes out as anything."""
_FENCE = re.compile(r"^```\w{0,9}$", re.MULTILINE)
_STRAIGHT = str.maketrans("“”„\u00a0\u202f\u2009", '"""   ', "\u200b\ufeff\u00ad")


def decode(data: bytes) -> str:
    """The text, with a line feed ending each line."""
    # A map is nearly all punctuation, which the default threshold would reject as noise.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    best = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if best is None or "\0" in (text := str(best)):
        raise Refusal("That file is not plain text. Save it as text, in UTF-8, and try again.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def straightened(text: str) -> str:
    """The text without what a chat or a word processor adds: fences, curly quotes, odd spaces.

    Single quotes are straightened only where they enclose something, so apostrophes survive.
    """
    text = _FENCE.sub("", text).translate(_STRAIGHT)
    return re.sub("‘([^‘’\n]{0,200})’", r"'\1'", text)
