"""Finding and loading the packs."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from roguesweeper.packs.models.content import Content

_PACKAGE = Path(__file__).resolve().parents[1]


def base_folder() -> Path:
    """A wheel holds the base pack inside the package, and a checkout beside it."""
    inside = _PACKAGE / "content"
    return inside if inside.is_dir() else _PACKAGE.parent / "content"


@cache
def base_content() -> Content:
    tables: dict[str, dict[str, Any]] = {}
    for path in sorted(base_folder().rglob("*.toml")):
        if path.name != "pack.toml":
            for table, entries in tomllib.loads(path.read_text("utf-8")).items():
                tables.setdefault(table, {}).update(entries)
    return Content.model_validate(tables)
