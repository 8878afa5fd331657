"""Dialogs that ask for a file: the mod to install, and where to write a packed one."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Input

from roguesweeper.packs.problems import printable
from roguesweeper.packs.reading.folders import MANIFEST, visible
from roguesweeper.ui.kit.dialogs import Dialog
from roguesweeper.ui.widgets.menu import Item, Menu
from roguesweeper.ui.widgets.text import Text, clickable
from roguesweeper.ui.widgets.typeset import joined, muted

_MOST_LISTED = 200
_QUOTED = re.compile(r"""(?:"(?P<double>[^"]+)"|'(?P<single>(?:[^']|'\\''|'')+)')$""")


class _PathDialog(Dialog[Path | None]):
    WIDTH = 72
    DEFAULT_CSS = "_PathDialog Input { margin-top: 1; }"

    def __init__(self, text: str) -> None:
        super().__init__()
        self._field = Input(printable(text), select_on_focus=False)

    def bar(self) -> Sequence[tuple[str, str]]:
        """The field takes space as typing."""
        return []


class WhereToPack(_PathDialog):
    HEADING = "Pack to share"
    HELP = "The mod is checked, and written as one zip. Type another path if you like."

    def __init__(self, name: str) -> None:
        super().__init__(_short(Path.cwd() / name))

    def contents(self) -> ComposeResult:
        yield Text("The mod is checked, and written to this file:")
        yield self._field
        button = clickable(Content.styled(" Write ", "bold reverse $primary"), "choose")
        yield Text(joined((button, muted("or press enter"))))

    def action_choose(self) -> None:
        if self._field.value.strip():
            self.dismiss(typed_path(self._field.value))


class WhatToInstall(_PathDialog):
    HEADING = "Install a mod"
    HELP = (
        "The list shows the zips and folders that fit the path. Pick a folder to look inside it, "
        "or a mod to install it. A file that is dropped on the window types its own path."
    )
    DEFAULT_CSS = "WhatToInstall Menu { height: 9; }"

    def __init__(self) -> None:
        downloads = Path.home() / "Downloads"
        super().__init__(_inside(downloads if downloads.is_dir() else Path.cwd()))
        self._menu = Menu(_listing(self._field.value))
        self._menu.can_focus = False

    def contents(self) -> ComposeResult:
        yield Text("Pick a zip or a mod's folder with the arrows and enter, or type its path.")
        yield self._field
        yield self._menu

    def on_input_changed(self) -> None:
        self._menu.show(_listing(self._field.value))
        self._menu.action_top()

    def on_paste(self) -> None:
        self._field.focus()

    def action_up(self) -> None:
        self._menu.action_up()

    def action_down(self) -> None:
        self._menu.action_down()

    def action_choose(self) -> None:
        self._menu.action_choose()

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        path = message.value
        if _is_folder(path) and not _is_mod(path):
            self._field.value = _inside(path)
            self._field.action_end()
        elif self.is_active:
            self.dismiss(path)


def typed_path(text: str) -> Path:
    """A terminal quotes or escapes the path of a dropped file, and adds it to what was there."""
    text = text.strip()
    if quoted := _QUOTED.search(text):
        # sh writes an apostrophe inside single quotes as '\'', and PowerShell as ''.
        text = quoted["double"] or re.sub(r"'\\?'+", "'", quoted["single"])
    elif os.sep == "/":
        text = re.sub(r"\\(.)", r"\1", text)
    text = re.sub(r"^.*?[/\\](?=/|[A-Za-z]:\\|~/)", "", text)
    return Path(os.path.expanduser(text)).absolute()  # noqa: PTH111 (Path's raises on "~nobody")


def _listing(text: str) -> list[Item]:
    return list(islice(_items(text), _MOST_LISTED)) or [
        Item(None, "No zip or folder fits that.", enabled=False)
    ]


def _items(text: str) -> Iterator[Item]:
    path = typed_path(text)
    is_inside = not text.strip() or text.rstrip().endswith(("/", os.sep))
    folder, start = (path, "") if is_inside else (path.parent, path.name.casefold())
    with suppress(OSError, ValueError):
        if is_inside and _is_mod(folder):
            yield Item(folder, "Install this folder", "mod")
        fitting = [inner for inner in visible(folder) if inner.name.casefold().startswith(start)]
        items = [_item(inner) for inner in fitting if _is_zip(inner) or _is_folder(inner)]
        yield from sorted(items, key=lambda item: (item.value != path, not item.note))
        if is_inside and folder.parent != folder:
            yield Item(folder.parent, f"..{os.sep}", "up")


def _item(path: Path) -> Item:
    if _is_folder(path):
        return Item(path, printable(path.name) + os.sep, "mod" if _is_mod(path) else "")
    return Item(path, printable(path.name), "zip")


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path's raises where it may not look)


def _is_mod(folder: Path) -> bool:
    return os.path.isfile(folder / MANIFEST)  # noqa: PTH113


def _short(path: Path) -> str:
    home = Path.home()
    return str("~" / path.relative_to(home) if path.is_relative_to(home) else path)


def _inside(folder: Path) -> str:
    return printable(_short(folder).rstrip(os.sep) + os.sep)
