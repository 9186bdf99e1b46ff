"""What a name may hold."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator

MAX_NAME = 32


def one_line(text: str, most: int = MAX_NAME) -> str:
    """The text with single spaces, and without characters that would hide or reorder others."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    joiners = "\u200c\u200d"
    kept = (c for c in text if c in joiners or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    text = " ".join("".join(kept).split()).strip(joiners + " ")
    if not 1 <= len(text) <= most:
        raise ValueError(f"must be 1 to {most} characters long")
    return text


Name = Annotated[str, AfterValidator(one_line)]
