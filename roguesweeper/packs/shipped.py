"""What comes with the game: the folder of the base pack, and the names of its own themes."""

from pathlib import Path

THEMES = ("dark", "light", "colour-blind")
_PACKAGE = Path(__file__).resolve().parents[1]


def base_folder() -> Path:
    """A wheel holds the base pack inside the package, and a checkout beside it."""
    inside = _PACKAGE / "content"
    return inside if inside.is_dir() else _PACKAGE.parent / "content"
