"""Installing, packing and removing a mod from the Mods screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from textual.app import App, ComposeResult
from textual.content import Content

from roguesweeper.engine.errors import BadInput
from roguesweeper.packs.problems import printable
from roguesweeper.packs.reading.pack import Pack
from roguesweeper.storage import mod_installing
from roguesweeper.storage.mod_packing import overwrite_warning, pack_mod, zip_name, zip_path
from roguesweeper.ui.kit.dialogs import Confirm, Dialog, Notice, ask
from roguesweeper.ui.kit.workers import start_in_background
from roguesweeper.ui.mods.file_dialogs import WhatToInstall, WhereToPack
from roguesweeper.ui.mods.pages import NOTICE_WIDTH, refusal_page
from roguesweeper.ui.widgets.text import Text
from roguesweeper.ui.widgets.typeset import muted, paragraphs


class ModDialogs:
    """`changed` is called once the mods are no longer as they were, with the id of any new one."""

    def __init__(self, app: App[Any], changed: Callable[[str | None], None]) -> None:
        self._app, self._changed = app, changed

    def install(self) -> None:
        self._app.push_screen(WhatToInstall(), self.install_from)

    def pack(self, mod: Pack) -> None:
        self._app.push_screen(WhereToPack(zip_name(mod)), partial(self._pack, mod))

    def remove(self, mod: Pack) -> None:
        try:
            place = Content.styled(printable(str(mod_installing.footprint(mod))), "$primary")
            warning = mod_installing.removal_warning([mod])
        except (BadInput, OSError) as refusal:
            self._refuse("Not removed", refusal)
            return
        title = f"{mod.name} {mod.version}".strip()
        kept = muted("Runs in progress keep their content.")
        question = paragraphs(f"Delete {title} for good?", place, warning, kept)
        confirm = Confirm("Remove a mod", question, "Delete", "Keep")
        self._app.push_screen(confirm, partial(self._remove, mod))

    def install_from(self, source: Path | None) -> None:
        def checked(plan: mod_installing.InstallPlan) -> None:
            self._confirm("Replace your files?", plan.warning, partial(agreed, plan))

        def agreed(plan: mod_installing.InstallPlan) -> None:
            self._in_background(partial(mod_installing.install, plan), done, "Not installed")

        def done(mods: list[mod_installing.Incoming]) -> None:
            self._app.notify(" ".join(map(str, mods)))
            self._changed(mods[0].id)

        if source:
            self._in_background(
                partial(mod_installing.plan_install, source), checked, "Not installed"
            )

    def _pack(self, mod: Pack, to: Path | None) -> None:
        def checked(file: Path) -> None:
            self._confirm("Replace this file?", overwrite_warning(mod, file), partial(agreed, file))

        def agreed(file: Path) -> None:
            self._in_background(lambda: pack_mod(Pack(mod.folder), file), done, "Not packed")

        def done(file: Path) -> None:
            place = Content.styled(printable(str(file)), "$primary")
            how = "Whoever has this file adds the mod with Install a mod, on this screen."
            self._app.push_screen(Notice("Packed", paragraphs(place, how), NOTICE_WIDTH))

        if to:
            try:
                checked(zip_path(mod, to))
            except (BadInput, OSError) as refusal:
                self._refuse("Not packed", refusal)

    def _confirm(self, heading: str, warning: str | None, go_ahead: Callable[[], None]) -> None:
        if warning:
            ask(self._app, Confirm(heading, warning, "Replace", "Keep"), go_ahead)
        else:
            go_ahead()

    def _remove(self, mod: Pack, sure: bool | None) -> None:
        if sure:
            try:
                mod_installing.remove([mod])
            except (BadInput, OSError) as refusal:
                self._refuse("Not removed", refusal)
            self._changed(None)

    def _in_background(
        self, work: Callable[[], Any], done: Callable[[Any], None], failed: str
    ) -> None:
        def ended(outcome: object) -> None:
            if isinstance(outcome, BadInput | OSError):
                self._refuse(failed, outcome)
            else:
                done(outcome)

        self._app.push_screen(_Checking(work), ended)

    def _refuse(self, heading: str, refusal: BadInput | OSError) -> None:
        self._app.push_screen(Notice(heading, refusal_page(refusal), NOTICE_WIDTH))


class _Checking(Dialog[object]):
    """Stays up while the work runs, and closes with its result or its refusal."""

    HEADING = "One moment"
    WIDTH = 48

    def __init__(self, work: Callable[[], object]) -> None:
        super().__init__()
        self._work = work

    def contents(self) -> ComposeResult:
        yield Text("Checking the mod, and dealing its islands.")

    def allows(self, action: str) -> bool:
        return False

    def action_back(self) -> None:
        """A click outside does not close it."""

    def on_mount(self) -> None:
        start_in_background(self, self._run)

    def _run(self) -> None:
        try:
            outcome = self._work()
        except (BadInput, OSError) as refusal:
            outcome = refusal
        self.call_later(self._close, outcome)

    def _close(self, outcome: object) -> None:
        self.dismiss(outcome)
