"""The files that `mods new` writes, filled in from the templates in `starter/`."""

import json
from pathlib import Path
from string import Template, ascii_uppercase

from roguesweeper.packs.migrations import PACK_FORMAT
from roguesweeper.packs.models.content import Content

_STARTER = Path(__file__).with_name("starter")
_LONGEST_PREFIX = 32


def starter_files(mod_id: str, content: Content, schema: str, symbols: set[str]) -> dict[str, str]:
    """Each file's text by its name.

    `schema` is the way from the mod's folder to the schema, and `symbols` are those in use.
    """
    taken = {"F", *symbols}
    values = {
        "schema": schema,
        "format": PACK_FORMAT,
        "id": mod_id,
        "name": mod_id.replace("_", " ").replace("-", " ").title(),
        "prefix": mod_id[:_LONGEST_PREFIX],
        "symbol": next((letter for letter in f"Z{ascii_uppercase}" if letter not in taken), "Z"),
        "seas": json.dumps(list(dict.fromkeys(content.voyage.seas))),
        "ship": content.voyage.ship,
    }
    return {
        file.name: Template(file.read_text("utf-8")).substitute(values)
        for file in sorted(_STARTER.glob("*.toml"))
    }
