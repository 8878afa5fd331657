"""TOML files that lie in a pack's folder, but belong to some other program."""

from pathlib import Path

from roguesweeper.packs.reading.changes import PREFIXES
from roguesweeper.packs.reading.documents import PackFiles
from roguesweeper.packs.shapes import entry_types

HOW_TO_KEEP_OUT = (
    "If this file is not part of the mod, move it out of the folder, or start its name with a dot."
)
_WELL_KNOWN = frozenset({
    "taplo.toml", "tombi.toml", "pyproject.toml", "ruff.toml", "uv.toml", "pixi.toml", "mise.toml",
    "typos.toml", "_typos.toml", "netlify.toml", "rustfmt.toml", "stylua.toml", "REUSE.toml",
    "Cargo.toml",
})  # fmt: skip


def is_foreign_file(file: Path, reading: PackFiles) -> bool:
    """Whether it has a well-known name and holds no entries; a mod may use any file name."""
    return file.name in _WELL_KNOWN and not has_entries(reading)


def has_entries(reading: PackFiles) -> bool:
    """Whether any heading is the game's, such as [relics.ID]."""
    headings = {*entry_types(), *PREFIXES}
    return any(heading.partition(".")[0] in headings for heading in reading.lost) or any(
        isinstance(table, dict) and any(isinstance(inner, dict) for inner in table.values())
        for document in reading.documents
        for name, table in document.data.items()
        if name in headings
    )
