"""How a table of a pack or a save is declared: a frozen class, with limits on its fields.

Pydantic takes longer to import and to set up than the game may take to start. So a model is a
plain class that only notes its rules, and `checking.py` hands them to pydantic when there is
something to check. The notes are those of pydantic, and mostly have its names.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import MISSING, FrozenInstanceError
from functools import cache
from inspect import get_annotations
from operator import attrgetter
from typing import (
    Annotated,
    Any,
    ClassVar,
    NamedTuple,
    Self,
    TypeVar,
    dataclass_transform,
    get_origin,
)

T = TypeVar("T")
Method = TypeVar("Method", bound=Callable[..., object])


class Options:
    def __init__(self, given: Mapping[str, Any]) -> None:
        self.given = given


def Field(**options: Any) -> Any:  # noqa: N802
    """Takes what `pydantic.Field` does. A default and an alias go after the field's `=`."""
    return Options(options)


class Checked(NamedTuple):
    """A rule of one field. It raises `ValueError`, or returns the value in its usual form."""

    check: Callable[[Any], Any]


class CheckedWith(NamedTuple):
    """As `Checked`, but it is also given the sound fields that come before its own."""

    check: Callable[[Any, Mapping[str, Any]], Any]


class Decoded(NamedTuple):
    """A value that files spell otherwise, so that even a trusted one must be converted."""

    decode: Callable[[Any], Any]


class NumberOrTable:
    """Marks the union of a number and a model, which the value's own type decides."""


StrictBool = Annotated[bool, Field(strict=True)]
StrictInt = Annotated[int, Field(strict=True)]
StrictFloat = Annotated[float, Field(strict=True)]
StrictStr = Annotated[str, Field(strict=True)]


def whole_check(method: Method) -> Method:
    """Marks a rule between several fields. It runs once each is sound, and raises `ValueError`."""
    vars(method)["is_whole_check"] = True
    return method


class Slot(NamedTuple):
    """One field of a model."""

    name: str
    key: str
    """What files call it."""
    annotation: Any
    default: Any
    """`MISSING` if it must be given. Values are never changed, so even a dict can be shared."""
    options: Mapping[str, Any]


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(Field,))
class Model:
    def __init__(self, **values: Any) -> None:
        """Checks only the names. What comes from a file goes through `checked`."""
        vars(self).update(defaults_of(type(self)), **values)
        if wrong := vars(self).keys() ^ slots_of(type(self)).keys():
            raise TypeError(f"{type(self).__name__} lacks, or has no, {sorted(wrong)}")

    @classmethod
    def completed(cls, table: Any, checked: Callable[[Any, Any], Any]) -> Any:
        """The unchecked table, with any fields that follow from others filled in."""
        return table

    def model_copy(self, *, update: Mapping[str, Any]) -> Self:
        return type(self)(**{**dict(self), **update})

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        return ((name, getattr(self, name)) for name in slots_of(type(self)))

    def __eq__(self, other: object) -> bool:
        values = _values_of(type(self))
        return type(other) is type(self) and values(self) == values(other)

    def __hash__(self) -> int:
        return hash(_values_of(type(self))(self))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={it!r}' for name, it in self)})"

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"cannot assign to field {name!r}")


def per_model(work: Callable[[Any], T]) -> Callable[[type], T]:
    """`functools.cache`, under a type by which mypy knows that a class can be hashed."""
    return cache(work)


@per_model
def slots_of(model: type) -> dict[str, Slot]:
    """By name, with those of its bases first."""
    return {slot.name: slot for base in reversed(model.__mro__) for slot in _own_slots(base)}


@per_model
def defaults_of(model: type) -> dict[str, Any]:
    return {name: it.default for name, it in slots_of(model).items() if it.default is not MISSING}


@per_model
def _own_slots(model: type) -> list[Slot]:
    slots = []
    for name, annotation in get_annotations(model, eval_str=True).items():
        origin: object = get_origin(annotation)
        if origin is not ClassVar:
            value = vars(model).get(name, MISSING)
            options = value.given if isinstance(value, Options) else {"default": value}
            make = options.get("default_factory")
            default = make() if make else options.get("default", MISSING)
            slots.append(Slot(name, options.get("alias", name), annotation, default, options))
    return slots


@per_model
def _values_of(model: type) -> Callable[[object], object]:
    return attrgetter("__class__", *slots_of(model))
