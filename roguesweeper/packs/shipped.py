"""Where the packs that come with the game lie."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]


def base_folder() -> Path:
    """A wheel holds the base pack inside the package, and a checkout beside it."""
    inside = _PACKAGE / "content"
    return inside if inside.is_dir() else _PACKAGE.parent / "content"


def released_folder() -> Path:
    """It holds `format-N`, a copy of the base pack, for each format that has been released."""
    return _PACKAGE / "packs" / "released"
