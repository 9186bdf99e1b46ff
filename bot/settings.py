"""What the host can set, from the environment or a `.env` file."""

import os
import re
from pathlib import Path
from typing import Annotated, Literal, Self

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PositiveInt,
    SecretStr,
    ValidationError,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

_PREFIX = "FIVEFOOT_"


class SettingsError(Exception):
    """A setting makes no sense. The text is one line that names it."""


def _shard_ids(text: str) -> list[int]:
    ids = set[int]()
    for part in text.split(","):
        if not (found := re.fullmatch(r"\s*([0-9]{1,5})(?:-([0-9]{1,5}))?\s*", part)):
            raise ValueError("give numbers and ranges, such as 0,1 or 4-7")
        first, last = sorted((int(found[1]), int(found[2] or found[1])))
        ids.update(range(first, last + 1))
    return sorted(ids)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=_PREFIX,
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database: Annotated[Path, AfterValidator(Path.expanduser)] = Field(
        default_factory=lambda: user_data_path("fivefoot", appauthor=False) / "fivefoot.db"
    )
    shard_count: PositiveInt | None = None
    shard_ids: Annotated[Annotated[list[int], BeforeValidator(_shard_ids)] | None, NoDecode] = None
    workers: int = Field(default=min((os.cpu_count() or 1) + 2, 8), ge=1, le=64)
    """More than there are cores, so that the system shares those out among long jobs and short."""
    log_level: Annotated[
        Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)
    ] = "INFO"

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids and self.shard_ids[-1] >= (self.shard_count or 0):
            raise ValueError(
                f"{_PREFIX}SHARD_IDS needs a {_PREFIX}SHARD_COUNT above its highest id"
            )
        return self

    @classmethod
    def load(cls) -> Self:
        try:
            return cls()
        except UnicodeDecodeError:
            raise SettingsError("The .env file is not in UTF-8. Save it again as UTF-8.") from None
        except ValidationError as error:
            # The error's own text quotes the values, the token among them.
            fault = error.errors()[0]
            name = "".join(f"{_PREFIX}{field}: ".upper() for field in fault["loc"][:1])
            raise SettingsError(f"{name}{fault['msg'].removeprefix('Value error, ')}.") from None
