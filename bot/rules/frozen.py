"""The base of every stored value."""

from collections.abc import Callable
from functools import cache
from typing import Any, Generic, Self, TypeVar

from pydantic import BaseModel, ConfigDict, TypeAdapter

T = TypeVar("T")

_UNTRACKED: set[str] = set()
"""A copy's `model_fields_set`, which is of no use: the real names can take 2 KB."""


class derived(Generic[T]):
    """A `cached_property` without the lock that Python 3.11 shares among all instances."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out, self._name = work_out, work_out.__name__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            raise AttributeError(self._name)
        value = instance.__dict__[self._name] = self._work_out(instance)
        return value


class Frozen(BaseModel):
    """An immutable model that refuses unknown fields."""

    model_config = ConfigDict(frozen=True, extra="forbid", ignored_types=(derived,))

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. It raises for a value that would not load."""
        checks, fields = _field_checks(type(self)), self.__dict__.copy()
        for _ in range(len(fields) - len(checks)):
            fields.popitem()  # What is `derived` was added last.
        for name, new in changes.items():
            if new is not fields[name]:
                fields[name] = checks[name](new)
        # This is what `model_copy` does, in a third of the time.
        copy, put = object.__new__(type(self)), object.__setattr__
        put(copy, "__dict__", fields)
        put(copy, "__pydantic_fields_set__", _UNTRACKED)
        put(copy, "__pydantic_extra__", None)
        put(copy, "__pydantic_private__", None)
        return copy

    def __deepcopy__(self, memo: object = None) -> Self:
        """It never changes. Pydantic would copy a default that has no hash for each new value."""
        return self

    def __getstate__(self) -> dict[str, Any]:
        """Without what is `derived`, which can be big."""
        fields = {name: self.__dict__[name] for name in type(self).model_fields}
        return super().__getstate__() | {"__dict__": fields}


@cache
def _field_checks(model: type[Frozen]) -> dict[str, Callable[[Any], Any]]:
    """A validator for each field, so that a copy pays only for what it changes."""
    return {
        name: TypeAdapter(field.rebuild_annotation()).validator.validate_python
        for name, field in model.model_fields.items()
    }
