"""Frozen dataclasses that cost little to define.

`dataclass(frozen=True)` compiles six methods for each class, which for all the game's classes takes
half as long as importing Textual. Here each method is compiled when it is first used.
"""

from dataclasses import MISSING, Field, FrozenInstanceError, dataclass, field, fields
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """Use it as `dataclass(frozen=True)`, on a class and on all its bases or on none of them."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # Or else one is worked out, slowly.
    dataclass(init=False, repr=False, eq=False)(cls)
    methods = {name: _Uncompiled(cls, name) for name in _SOURCES}
    for name, method in (methods | _SHARED).items():
        if name not in vars(cls):
            setattr(cls, name, method)
    return cls


class _Uncompiled:
    """Stands in for a method, until that is asked for."""

    def __init__(self, owner: Any, name: str) -> None:
        self._owner, self._name = owner, name

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        known = {f"_{each.name}": each for each in fields(self._owner)}
        scope: dict[str, Any] = {"MISSING": MISSING, "_set": object.__setattr__, **known}
        exec(_SOURCES[self._name](self._owner), scope)
        method = scope[self._name]
        method.__qualname__ = f"{self._owner.__qualname__}.{self._name}"
        setattr(self._owner, self._name, method)
        return method.__get__(instance, owner)


def _init(cls: Any) -> str:
    steps = [f"_set(self, {each.name!r}, {_value(each)})" for each in fields(cls)]
    steps.append("self.__post_init__()" if hasattr(cls, "__post_init__") else "pass")
    return f"def __init__(self, {', '.join(map(_parameter, fields(cls)))}): {'; '.join(steps)}"


def _parameter(each: Field[Any]) -> str:
    is_required = each.default is MISSING and each.default_factory is MISSING
    return each.name if is_required else f"{each.name}=_{each.name}.default"


def _value(each: Field[Any]) -> str:
    if each.default_factory is MISSING:
        return each.name
    return f"_{each.name}.default_factory() if {each.name} is MISSING else {each.name}"


def _eq(cls: Any) -> str:
    equal = f"{_compared(cls, 'self')} == {_compared(cls, 'other')}"
    answer = f"{equal} if type(other) is type(self) else NotImplemented"
    return f"def __eq__(self, other): return {answer}"


def _hash(cls: Any) -> str:
    return f"def __hash__(self): return hash({_compared(cls, 'self')})"


def _compared(cls: Any, owner: str) -> str:
    return f"({''.join(f'{owner}.{each.name},' for each in fields(cls) if each.compare)})"


def _repr(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"


def _refuse(self: object, name: str, value: object = None) -> None:
    raise FrozenInstanceError(f"cannot change field {name!r}")


_SOURCES = {"__init__": _init, "__eq__": _eq, "__hash__": _hash}
_SHARED = {"__repr__": _repr, "__setattr__": _refuse, "__delattr__": _refuse}
