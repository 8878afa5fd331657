"""A file that the player has dropped on the page: a mod, a save, or a whole folder."""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from textual.app import App, ComposeResult

from roguesweeper.engine.english import listed
from roguesweeper.packs.problems import printable
from roguesweeper.ui.kit.dialogs import Dialog
from roguesweeper.ui.kit.file_errors import attempt
from roguesweeper.ui.mods.sharing import ModDialogs
from roguesweeper.ui.widgets.menu import Item, Menu
from roguesweeper.ui.widgets.text import Text
from web.host.folder_zip import Files, Plan, load, plan_load, read_folder

_MOST_NAMED = 6


def offer_file(
    app: App[None],
    file: Path,
    restart: Callable[[Callable[[], str]], None],
    mods_changed: Callable[[], None],
) -> None:
    """`restart` stops the game, calls its argument, and starts again by showing what that says."""

    def read(incoming: Files | None) -> None:
        if incoming is None:
            ModDialogs(app, lambda _id: mods_changed()).install_from(file)
            return
        plan = plan_load(incoming)
        if plan.clashing:
            app.push_screen(_WhichToKeep(plan), partial(answered, incoming, plan))
        elif plan.new:
            answered(incoming, plan, ())
        else:
            app.notify(printable(f"All that {file.name} holds is here already."))

    def answered(incoming: Files, plan: Plan, replacing: Collection[str] | None) -> None:
        if replacing is not None:
            restart(lambda: _report(load(incoming, replacing), plan))

    attempt(app, partial(read_folder, file), read)


class _WhichToKeep(Dialog[Collection[str]]):
    """Closes with the items that may be replaced, or with None to load nothing."""

    HEADING = "Replace your files?"
    HELP = "A file that is replaced is gone. To keep a copy, go back and choose Download first."
    WIDTH = 68
    DEFAULT_CSS = "_WhichToKeep Menu { margin-top: 1; }"

    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self._clashing = tuple(plan.clashing)

    def contents(self) -> ComposeResult:
        named = _named(self._clashing)
        yield Text(f"This browser has its own copy, with other contents, of {named}.")
        yield Menu(
            [
                Item((), "Keep this browser's, and load the rest"),
                Item(self._clashing, "Replace this browser's for good"),
                Item(None, "Load nothing"),
            ]
        )

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        if self.is_active:
            self.dismiss(message.value)


def _report(loaded: Collection[str], plan: Plan) -> str:
    renamed = (f" Its run {old} is called {new} here." for old, new in plan.renamed.items())
    return printable(f"Loaded {_named(loaded) or 'nothing new'}.{''.join(renamed)}")


def _named(items: Collection[str]) -> str:
    """What a player would miss most comes first."""
    names = sorted(items, key=lambda item: ("/" in item, not item.startswith("saves/"), item))
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} others"]
    return printable(listed(names)) if names else ""
