"""Correcting what Textual would conclude about the terminal's colours from the environment."""

from collections.abc import MutableMapping

_TRUE_COLOUR = {"alacritty", "contour", "direct", "foot", "ghostty", "kitty", "rio", "wezterm"}
"""Parts of TERM. ssh and sudo pass TERM on, but not COLORTERM."""


def declare_colours(environment: MutableMapping[str, str]) -> None:
    """Call this before Textual is imported, which is when it reads TEXTUAL_COLOR_SYSTEM."""
    if environment.get("NO_COLOR") == "":
        del environment["NO_COLOR"]  # By convention it counts only when it is not empty.
    if environment.get("COLORTERM", "").lower() in ("truecolor", "24bit"):
        return
    parts = set(environment.get("TERM", "").lower().split("-"))
    if parts & _TRUE_COLOUR:
        environment.setdefault("TEXTUAL_COLOR_SYSTEM", "truecolor")
    elif "256color" in parts:  # Rich looks for it only at the end of the name.
        environment.setdefault("TEXTUAL_COLOR_SYSTEM", "256")
