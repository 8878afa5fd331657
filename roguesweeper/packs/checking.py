"""Checking a table against its model. Pydantic does it, on a twin that is made on first use."""

import ast
from collections.abc import Callable, Iterator
from dataclasses import MISSING
from datetime import datetime
from functools import cache, partial, reduce
from inspect import cleandoc, getsource
from itertools import pairwise
from operator import or_
from textwrap import dedent
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

import pydantic
from pydantic.json_schema import GenerateJsonSchema

from roguesweeper.packs.model import (
    Checked,
    CheckedWith,
    Decoded,
    Model,
    NumberOrTable,
    Options,
    Slot,
    per_model,
    slots_of,
)
from roguesweeper.packs.tables import as_table

M = TypeVar("M", bound=Model)


def checked(model: type[M], table: object) -> M:
    """Raises pydantic's `ValidationError`. A part that is already a model is taken as sound."""
    sound: M = _twin(model).model_validate(table)
    return sound


def json_schema(model: type[Model]) -> dict[str, Any]:
    schema: dict[str, Any] = _twin(model).model_json_schema(schema_generator=_Schemas)
    return schema


def descriptions(model: type[Model]) -> dict[str, str]:
    """The docstring under each field that has one, by the field's key."""
    found = dict(pair for base in reversed(model.__mro__[:-2]) for pair in _docstrings(base))
    return {slot.key: found[name] for name, slot in slots_of(model).items() if found[name]}


@per_model
def _twin(model: type[Model]) -> Any:
    members = {name: it for base in reversed(model.__mro__) for name, it in vars(base).items()}
    checks = [member for member in members.values() if hasattr(member, "is_whole_check")]

    def validate(table: object, check_fields: Callable[[object], Any]) -> Model:
        if isinstance(table, model):
            return table
        made = model(**vars(check_fields(model.completed(table, _checked_value))))
        for check in checks:
            check(made)
        return made

    describe = partial(_describe, model)
    around_fields: Any = pydantic.model_validator(mode="wrap")
    fields: dict[str, Any] = {name: _field(slot) for name, slot in slots_of(model).items()}
    return pydantic.create_model(
        model.__name__,
        __config__={"extra": "forbid", "defer_build": True, "json_schema_extra": describe},
        __doc__=model.__doc__,
        __module__=model.__module__,
        __validators__={"whole": around_fields(validate)},
        **fields,
    )


def _field(slot: Slot) -> tuple[Any, Any]:
    options = {name: value for name, value in slot.options.items() if value is not MISSING}
    return _translated(slot.annotation), pydantic.Field(**options)


def _translated(annotation: Any) -> Any:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        if NumberOrTable in arguments:
            return _number_or_table(*map(_translated, get_args(arguments[0])))
        return Annotated[_translated(arguments[0]), *map(_note, arguments[1:])]
    if origin in (Union, UnionType):
        return reduce(or_, map(_translated, arguments))
    if origin in (tuple, dict):
        return origin[*map(_translated, arguments)]
    if isinstance(annotation, type) and issubclass(annotation, Model):
        # Put off, since a condition may hold conditions.
        later = pydantic.GetPydanticSchema(lambda _, on: on.generate_schema(_twin(annotation)))
        return Annotated[annotation, later]
    return pydantic.AwareDatetime if annotation is datetime else annotation


def _note(note: object) -> object:
    match note:
        case Options():
            return pydantic.Field(**note.given)
        case Checked(check) | Decoded(check):
            return pydantic.AfterValidator(check)
        case CheckedWith(check):
            return pydantic.AfterValidator(lambda value, info: check(value, info.data))
        case _:
            return note


def _number_or_table(number: Any, table: Any) -> Any:
    def form(value: object) -> str:
        return "scaled" if isinstance(value, dict | Model) else "number"

    forms = Annotated[number, pydantic.Tag("number")] | Annotated[table, pydantic.Tag("scaled")]
    return Annotated[forms, pydantic.Discriminator(form)]


def _checked_value(annotation: Any, value: object) -> Any:
    return _adapter(annotation).validate_python(value)


@cache
def _adapter(annotation: Any) -> pydantic.TypeAdapter[Any]:
    return pydantic.TypeAdapter(_translated(annotation))


class _Schemas(GenerateJsonSchema):
    def encode_default(self, dft: Any) -> Any:
        return super().encode_default(as_table(dft, whole=True) if isinstance(dft, Model) else dft)


def _describe(model: type[Model], schema: dict[str, Any]) -> None:
    for key, description in descriptions(model).items():
        schema["properties"][key]["description"] = description


@per_model
def _docstrings(model: type) -> list[tuple[str, str]]:
    definition = ast.parse(dedent(getsource(model))).body[0]
    assert isinstance(definition, ast.ClassDef)
    return list(_under_fields(definition.body))


def _under_fields(body: list[ast.stmt]) -> Iterator[tuple[str, str]]:
    for statement, following in pairwise((*body, None)):
        match statement, following:
            case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(words))):
                yield name, cleandoc(words)
            case ast.AnnAssign(ast.Name(name)), _:
                yield name, ""
            case _:
                pass
