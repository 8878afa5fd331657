"""The model of a file, derived from the dataclass that the file holds."""

from collections.abc import Collection, Mapping
from dataclasses import MISSING, fields
from typing import Any, TypeVar, get_type_hints

from pydantic import Field, create_model

from roguesweeper.packs.fields import Model
from roguesweeper.packs.problems import KeyPath, dotted
from roguesweeper.storage.documents import InvalidField


class SavedModel(Model):
    """A table of a file that the game writes."""


M = TypeVar("M", bound=SavedModel)


def with_fields_of(dataclass: Any, base: type[M], without: Collection[str] = ()) -> type[M]:
    """A subclass of `base` that also has each field of the dataclass that `base` does not name."""
    types, added = get_type_hints(dataclass, include_extras=True), dict[str, Any]()
    for field in fields(dataclass):
        if field.name not in (*base.model_fields, *without):
            default = ... if field.default is MISSING else field.default
            if field.default_factory is not MISSING:
                default = Field(default_factory=field.default_factory)
            added[field.name] = types[field.name], default
    return create_model(f"Saved{dataclass.__name__}", __base__=base, **added)


def require_keys(file: Mapping[str, Any], required: Mapping[str, str]) -> None:
    """Refuse a file that has lost a key which its dataclass would fill in with a default.

    `required` has the keys, parted by spaces, for each table by its dotted path, in which `*`
    stands for any key. A table that is absent, or is no table, is left to the model.
    """
    for table, keys in required.items():
        _require(file, table.split(".") if table else [], keys.split(), ())


def _require(value: Any, steps: list[str], keys: list[str], path: KeyPath) -> None:
    if isinstance(value, list):
        for index, item in enumerate(value):
            _require(item, steps, keys, (*path, index))
    elif isinstance(value, dict) and steps:
        for key in value if steps[0] == "*" else steps[:1]:
            _require(value.get(key), steps[1:], keys, (*path, key))
    elif isinstance(value, dict) and (missing := [key for key in keys if key not in value]):
        raise InvalidField(dotted((*path, missing[0])), "it is missing")
