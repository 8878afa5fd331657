"""Frozen dataclasses that cost little to define.

`dataclass(frozen=True)` compiles six methods for each class, which for all the game's classes is a
third of its start-up. Here `dataclasses` still writes them, but each only when it is first used.
"""

from copy import copy
from dataclasses import FrozenInstanceError, dataclass, field, fields
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")

_NO_METHODS = {"init": False, "repr": False, "eq": False}
_METHODS = {
    "__init__": {"init": True, "frozen": True},
    "__repr__": {"repr": True},
    "__eq__": {"eq": True},
    "__hash__": {"unsafe_hash": True},
}


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """Use it as `dataclass(frozen=True)`, on a class and on all its bases or on none of them."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # Or else one is worked out, slowly.
    dataclass(**_NO_METHODS)(cls)
    for name in _METHODS.keys() - vars(cls).keys():
        setattr(cls, name, _Unwritten(cls, name))
    for name in ("__setattr__", "__delattr__"):
        setattr(cls, name, _refuse)
    return cls


class _Unwritten:
    """Stands in for a method, until that is asked for."""

    def __init__(self, owner: Any, name: str) -> None:
        self._owner, self._name = owner, name

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        method = getattr(self._likeness(), self._name)
        setattr(self._owner, self._name, method)
        return method.__get__(instance, owner)

    def _likeness(self) -> type:
        """A dataclass with the same fields, and with this one method."""
        members: dict[str, Any] = {each.name: copy(each) for each in fields(self._owner)}
        members["__annotations__"] = {name: each.type for name, each in members.items()}
        members["__doc__"] = self._owner.__doc__
        if hasattr(self._owner, "__post_init__"):
            members["__post_init__"] = self._owner.__post_init__
        options = _NO_METHODS | _METHODS[self._name]
        return dataclass(**options)(type(self._owner.__name__, (), members))


def _refuse(self: object, name: str, value: object = None) -> None:
    raise FrozenInstanceError(f"cannot change field {name!r}")
