"""The title screen and its menu."""
