"""The pictures that a scene file holds."""

from collections.abc import Mapping

from bot.formats.picture_limits import check_stored, digest_of, from_base64
from bot.formats.values import read_text
from bot.rules.refusal import Refusal
from bot.rules.words import quoted


class Album:
    """A file's pictures. Its names for them are only labels: digests come from the bytes."""

    def __init__(self, table: Mapping[str, object]) -> None:
        self.table = table
        self.taken: dict[str, bytes] = {}
        self.digests: dict[tuple[str, int], str] = {}

    def take(self, value: object, longest_side: int) -> str:
        label = read_text(value, "name of a picture")
        if label not in self.table:
            raise Refusal(
                f"The file holds no picture called {quoted(label)}. Take that key out, and "
                "upload the picture once the fight has started."
            )
        if (label, longest_side) not in self.digests:
            data = from_base64(read_text(self.table[label], "picture"))
            check_stored(data, longest_side)
            self.digests[label, longest_side] = digest_of(data)
            self.taken[digest_of(data)] = data
        return self.digests[label, longest_side]
