"""Keeps each value that is written within what the file's reader accepts."""

from collections.abc import Mapping
from typing import Any

from roguesweeper.packs.fields import Model
from roguesweeper.packs.shapes import Scalar, Shape, child, table_of
from roguesweeper.storage.snapshot.models import MOST_DIGITS, POINTS_PATTERN
from roguesweeper.storage.toml_text import Table


def within_bounds(model: type[Model], table: Table) -> Table:
    """A count that has outgrown its field stops at the field's end, and the file still opens."""
    bounded: Table = _bounded(table_of(model), table)
    return bounded


def _bounded(shape: Shape | None, value: Any) -> Any:
    if isinstance(shape, Scalar):
        return _bounded_scalar(shape.limits, value)
    if shape and isinstance(value, Mapping):
        return {key: _bounded(child(shape, key), item) for key, item in value.items()}
    if shape and isinstance(value, list | tuple):
        return [_bounded(child(shape, 0), item) for item in value]
    return value


def _bounded_scalar(limits: Mapping[str, Any], value: Any) -> Any:
    if "le" in limits and isinstance(value, int):
        return max(limits["ge"], min(limits["le"], value))
    if limits.get("pattern") == POINTS_PATTERN and len(value) > MOST_DIGITS:
        return "9" * MOST_DIGITS
    if "max_length" in limits and isinstance(value, str):
        return value[: limits["max_length"]]
    return value
