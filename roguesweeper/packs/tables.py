"""Models as plain tables, and back again without a check."""

from collections.abc import Callable, Collection
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from roguesweeper.packs.model import (
    Decoded,
    Model,
    NumberOrTable,
    Options,
    defaults_of,
    per_model,
    slots_of,
)

M = TypeVar("M", bound=Model)
_Builder = Callable[[Any], Any]


def as_table(model: Model, *, whole: bool = False, without: Collection[str] = ()) -> dict[str, Any]:
    """As a file would give it. Unless it is to be `whole`, defaults are left out."""
    return {
        slot.key: _plain(getattr(model, name), whole)
        for name, slot in slots_of(type(model)).items()
        if name not in without and (whole or getattr(model, name) != slot.default)
    }


def trusted(model: type[M], table: dict[str, Any]) -> M:
    """Only for a table that this very code has written. Any other goes through `checked`."""
    made = object.__new__(model)
    values, plan = vars(made), _plan(model)
    values.update(defaults_of(model))
    for key, value in table.items():
        name, build = plan[key]
        values[name] = build(value) if build else value
    return made


def _plain(value: Any, whole: bool) -> Any:
    if isinstance(value, Model):
        return as_table(value, whole=whole)
    if isinstance(value, dict):
        return {_plain(key, whole): _plain(item, whole) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_plain(item, whole) for item in value]
    return value.value if isinstance(value, Enum) else value


@per_model
def _plan(model: type) -> dict[str, tuple[str, _Builder | None]]:
    return {slot.key: (name, _builder(slot.annotation)) for name, slot in slots_of(model).items()}


def _builder(annotation: Any) -> _Builder | None:
    """None where the plain value will do as it is."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _noted(arguments[0], arguments[1:])
    if origin in (Union, UnionType):
        (form,) = (form for form in arguments if form is not NoneType)
        return _builder(form)
    if origin is tuple:
        item = _builder(arguments[0])
        return (lambda items: tuple(map(item, items))) if item else tuple
    if origin is dict:
        key, value = (_builder(part) or (lambda same: same) for part in arguments)
        return lambda table: {key(name): value(item) for name, item in table.items()}
    if origin is None and issubclass(annotation, Model):
        return lambda table: trusted(annotation, table)
    return annotation if origin is None and issubclass(annotation, Enum) else None


def _noted(annotation: Any, notes: tuple[object, ...]) -> _Builder | None:
    for note in notes:
        if isinstance(note, Decoded):
            return note.decode
        if note is NumberOrTable:
            model = get_args(annotation)[1]
            return lambda value: trusted(model, value) if isinstance(value, dict) else value
        if isinstance(note, Options) and "discriminator" in note.given:
            return _word(annotation, note.given["discriminator"])
    return _builder(annotation)


@cache
def _word(union: Any, tag: str) -> _Builder:
    models = {get_args(slots_of(model)[tag].annotation)[0]: model for model in get_args(union)}
    return lambda table: trusted(models[table[tag]], table)
