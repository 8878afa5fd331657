"""`mods try`: one island, dealt again from the files at a key press."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from textual.content import Content

from roguesweeper.campaign.actions import Action
from roguesweeper.campaign.trial import Trial
from roguesweeper.campaign.turn_events import Event
from roguesweeper.engine.english import listed
from roguesweeper.engine.errors import BadInput
from roguesweeper.session import Session
from roguesweeper.ui import routes
from roguesweeper.ui.island.screen import IslandScreen
from roguesweeper.ui.kit.dialogs import Notice
from roguesweeper.ui.kit.workers import start_in_background
from roguesweeper.ui.mods.pages import NOTICE_WIDTH, refusal_page
from roguesweeper.ui.widgets.typeset import joined, muted


class TrialScreen(IslandScreen):
    HEADING = "Trying a mod"
    HELP = (
        "This island is for trying entries. Nothing is saved or earned. Edit the mod's files "
        "and press {reload}: they are read again, and the island is dealt from the same seed. "
        "Sail with {sail} for a new one. {legend} draws how each mine is counted."
    )
    INTRODUCES = False

    def __init__(self, trial: Trial, leave: Callable[[], object] | None = None) -> None:
        """Going back calls `leave`, or else ends the game."""
        super().__init__(Session.unsaved(trial.voyage))
        self._trial, self._way_out = trial, leave
        self._dealing = False

    @property
    def place(self) -> str:
        first, *others = self._trial.subjects
        more = f" +{len(others)}" if others else ""
        return f"Trying {self.view.content.name_of(*first)}{more}"

    def bar(self) -> Sequence[tuple[str, str]]:
        own = dict(super().bar())
        if own.get("back") == "title":
            own["back"] = "leave"
        first, *rest = own.items()
        return [first, ("reload", "reload"), *rest]

    def arrive(self) -> None:
        it = "them" if len(self._trial.subjects) > 1 else "it"
        invitation = f"Edit {it}, and press {self.game.keymap.label('reload')}."
        self.coach(joined((self._introduction(), muted(invitation))))
        for notice in self._trial.notices:
            self.notify(notice, severity="warning")
        super().arrive()

    def _introduction(self) -> Content:
        """What is being tried. Several entries are only named, to leave room for the board."""
        content, subjects = self.view.content, self._trial.subjects
        entries = [getattr(content, subject.type)[subject.id] for subject in subjects]
        names = listed(entry.name for entry in entries)
        has_text = len(entries) == 1 and hasattr(entries[0], "describe")
        if not (text := entries[0].describe(content) if has_text else ""):
            return Content.styled(f"{names}.", "bold $gold")
        return joined((Content.styled(f"{names}:", "bold $gold"), text))

    def acted(self, action: Action, events: Sequence[Event]) -> None:
        self.coach(None)

    def permits(self, action: Action) -> bool:
        return not self._dealing and self.view.visit is not None

    def action_reload(self) -> None:
        self._deal(self.view.seed)

    def move_on(self) -> None:
        self._deal(None)

    def action_back(self) -> None:
        if self.board.aiming and not self.sunk:
            super().action_back()
        else:
            (self._way_out or self.app.exit)()

    def _deal(self, seed: str | None) -> None:
        if not self._dealing:
            self._dealing = True
            self.coach(muted("Reading the mods, and dealing..."))
            start_in_background(self, partial(self._set_up, seed))

    def _set_up(self, seed: str | None) -> None:
        try:
            outcome: Trial | BadInput = self._trial.deal_again(seed)
        except BadInput as refusal:
            outcome = refusal
        self.call_later(self._dealt, outcome)

    def _dealt(self, outcome: Trial | BadInput) -> None:
        self._dealing = False
        while self.is_attached and not self.is_active:
            self.app.pop_screen()
        if isinstance(outcome, Trial):
            self.game.go(routes.to_trial(outcome, self._way_out))
            return
        again = f"Fix the files, and press {self.game.keymap.label('reload')} again."
        self.coach(Content.styled(f"This is still the old island. {again}", "$gold"))
        self.app.push_screen(_Refusal(outcome, self.action_reload))


class _Refusal(Notice):
    """The list of problems stays up while the files are being fixed."""

    def __init__(self, refusal: BadInput, reload: Callable[[], None]) -> None:
        super().__init__("Not reloaded", refusal_page(refusal), NOTICE_WIDTH)
        self.action_reload = reload

    def bar(self) -> Sequence[tuple[str, str]]:
        return [("reload", "reload"), *super().bar()]
