"""Importing Textual without the parts that the game never uses, which are a fifth of its time.

Like `terminal.py`, this is written against one minor version of Textual.
"""

import sys
from importlib import import_module
from types import SimpleNamespace
from typing import Any

_OF_THE_PALETTE = (
    *("CommandListItem", "CommandPalette", "DiscoveryHit"),
    *("Hit", "Hits", "Provider", "SimpleProvider"),
)
_STAND_INS: dict[str, Any] = {
    # The command palette is switched off, and would bring in a dozen widgets.
    "textual.command": SimpleNamespace(**dict.fromkeys(_OF_THE_PALETTE, object)),
    # This serves only to hand files to a browser.
    "platformdirs": SimpleNamespace(user_downloads_path=None),
    # The game opens no connection. None makes the import fail, which asyncio allows for.
    "ssl": None,
}


def import_textual() -> None:
    """Whoever imports one of those modules afterwards gets the real one."""
    absent = {name: it for name, it in _STAND_INS.items() if name not in sys.modules}
    sys.modules.update(absent)
    try:
        import_module("textual.app")
    finally:
        for name in absent:
            del sys.modules[name]
