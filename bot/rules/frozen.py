"""The base of every stored value."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    """An immutable model that refuses unknown fields."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. The new values are trusted, not validated."""
        copy = self.model_copy(update=changes)
        for cached in self.__dict__.keys() - type(self).model_fields.keys():
            del copy.__dict__[cached]
        return copy
