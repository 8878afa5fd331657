"""The types of the content models' fields, as a tree that code can walk.

Unvalidated TOML is walked beside it to find ids, to patch and to word mistakes, and the modding
reference is written from it, so none of those knows any model by name.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from roguesweeper.packs.fields import Model, Ref
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.models.puzzles import Kit
from roguesweeper.packs.problems import KeyPath

_LIMITS = ("ge", "le", "min_length", "max_length", "pattern")


@dataclass(frozen=True)
class Scalar:
    kind: type
    limits: Mapping[str, object]
    choices: tuple[str, ...] = ()
    ref: str | None = None
    """The type of entry whose id it is."""


@dataclass(frozen=True)
class ListOf:
    item: Shape
    limits: Mapping[str, object]


@dataclass(frozen=True)
class MapOf:
    key: Shape
    value: Shape


@dataclass(frozen=True)
class Table:
    model: type[Model]

    @cached_property
    def infos(self) -> dict[str, FieldInfo]:
        """Each field, under the key that a file uses for it."""
        return {info.alias or name: info for name, info in self.model.model_fields.items()}

    @cached_property
    def fields(self) -> dict[str, Shape]:
        return {key: _shape(info.annotation, (info,)) for key, info in self.infos.items()}


@dataclass(frozen=True)
class OneOf:
    """Tables told apart by the value of their `tag`, or else forms told apart by their type."""

    forms: tuple[Shape, ...]
    tag: str | None

    @cached_property
    def by_tag(self) -> dict[str, Table]:
        tables = [form for form in self.forms if isinstance(form, Table)]
        return {get_args(t.infos[self.tag].annotation)[0]: t for t in tables if self.tag}

    def form_of(self, value: object) -> Shape | None:
        if self.tag:
            return self.by_tag.get(str(value.get(self.tag))) if isinstance(value, dict) else None
        wanted = Table if isinstance(value, dict) else ListOf if isinstance(value, list) else Scalar
        return next((form for form in self.forms if isinstance(form, wanted)), self.forms[0])


Shape = Scalar | ListOf | MapOf | Table | OneOf


@cache
def table_of(model: type[Model]) -> Table:
    return Table(model)


@cache
def entry_types() -> dict[str, Table]:
    """The shape of an entry of each type, such as "relics", the single "voyage" included."""
    shapes = {
        name: shape.value if isinstance(shape, MapOf) else shape
        for name, shape in table_of(Content).fields.items()
    }
    return {name: shape for name, shape in shapes.items() if isinstance(shape, Table)}


def is_single(entry_type: str) -> bool:
    """Whether the type is one table, rather than many under their ids."""
    return isinstance(table_of(Content).fields[entry_type], Table)


def singular(entry_type: str) -> str:
    return entry_type.removesuffix("es" if entry_type.endswith("sses") else "s")


def child(shape: Shape | None, step: str | int) -> Shape | None:
    if isinstance(shape, Table):
        return shape.fields.get(str(step))
    if isinstance(shape, ListOf):
        return shape.item
    return shape.value if isinstance(shape, MapOf) else None


def references(
    shape: Shape | None, value: object, path: KeyPath = ()
) -> Iterator[tuple[KeyPath, str, str]]:
    """Each id in the value, with its place and its type of entry. Faulty parts are skipped."""
    if isinstance(shape, OneOf):
        shape = shape.form_of(value)
    if isinstance(shape, Scalar):
        if shape.ref and isinstance(value, str):
            yield path, shape.ref, value
    elif isinstance(shape, ListOf) and isinstance(value, list):
        for index, item in enumerate(value):
            yield from references(shape.item, item, (*path, index))
    elif isinstance(shape, Table) and shape.model is Kit:
        return  # Its entries name one another, and are checked with the puzzles that use them.
    elif isinstance(shape, Table | MapOf) and isinstance(value, dict):
        for key, item in value.items():
            yield from references(child(shape, key), item, (*path, key))


def _shape(annotation: object, notes: tuple[object, ...] = ()) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _shape(arguments[0], (*arguments[1:], *notes))
    if origin in (Union, UnionType):
        return _union([form for form in arguments if form is not NoneType], notes)
    if origin is dict:
        return MapOf(_shape(arguments[0]), _shape(arguments[1]))
    if isinstance(annotation, type) and issubclass(annotation, Model):
        return table_of(annotation)
    notes = _unpacked(notes)
    limits = {key: getattr(it, key) for it in notes for key in _LIMITS if hasattr(it, key)}
    if origin is tuple:
        return ListOf(_shape(arguments[0]), limits)
    if origin is Literal:
        return Scalar(type(arguments[0]), limits, tuple(map(str, arguments)))
    assert isinstance(annotation, type), f"a content model cannot hold a {annotation}"
    if issubclass(annotation, Enum):
        return Scalar(str, limits, tuple(member.value for member in annotation))
    return Scalar(
        annotation, limits, ref=next((m.table for m in notes if isinstance(m, Ref)), None)
    )


def _union(forms: list[object], notes: tuple[object, ...]) -> Shape:
    if len(forms) == 1:
        return _shape(forms[0], notes)
    tags = (note.discriminator for note in notes if isinstance(note, FieldInfo))
    return OneOf(tuple(map(_shape, forms)), next((t for t in tags if isinstance(t, str)), None))


def _unpacked(notes: tuple[object, ...]) -> tuple[object, ...]:
    """The metadata of an annotation, with each `Field` replaced by the constraints in it."""
    groups = (note.metadata if isinstance(note, FieldInfo) else [note] for note in notes)
    return tuple(note for group in groups for note in group)
