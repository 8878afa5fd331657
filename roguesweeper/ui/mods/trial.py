"""`mods try`: one island, dealt again from the files at a key press."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from textual.content import Content

from roguesweeper.campaign.actions import Action
from roguesweeper.campaign.events import Event
from roguesweeper.campaign.state import Voyage
from roguesweeper.engine.errors import BadInput
from roguesweeper.packs.reading.changes import Key
from roguesweeper.session import Session
from roguesweeper.ui.island.screen import IslandScreen
from roguesweeper.ui.kit.dialogs import Notice
from roguesweeper.ui.mods.pages import refusal_page
from roguesweeper.ui.mods.trial_setup import Trial, set_up
from roguesweeper.ui.widgets.typeset import joined, muted

NOTICE_WIDTH = 76


class TrialScreen(IslandScreen):
    HEADING = "Trying a mod"
    HELP = (
        "This island is for trying one entry. Nothing is saved or earned. Edit the mod's files "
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
        return f"Trying {self.view.content.name_of(*self._trial.subject)}"

    def bar(self) -> Sequence[tuple[str, str]]:
        own = dict(super().bar())
        if own.get("back") == "title":
            own["back"] = "leave"
        first, *rest = own.items()
        return [first, ("reload", "reload"), *rest]

    def arrive(self) -> None:
        content, subject = self.view.content, self._trial.subject
        entry = getattr(content, subject.type)[subject.id]
        invitation = f"Edit it, and press {self.game.keymap.label('reload')}."
        name = Content.styled(f"{entry.name}:", "bold $gold")
        self.coach(joined((name, entry.describe(content), muted(invitation))))
        for notice in self._trial.notices:
            self.notify(notice, severity="warning")
        super().arrive()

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
            self.run_worker(partial(self._set_up, seed), thread=True)

    def _set_up(self, seed: str | None) -> None:
        try:
            outcome: Trial | BadInput = set_up(":".join(self._trial.subject), seed)
        except BadInput as refusal:
            outcome = refusal
        self.call_later(self._dealt, outcome)

    def _dealt(self, outcome: Trial | BadInput) -> None:
        self._dealing = False
        while self.is_attached and not self.is_active:
            self.app.pop_screen()
        if isinstance(outcome, Trial):
            self.app.switch_screen(TrialScreen(outcome, self._way_out))
            return
        again = f"Mend the files, and press {self.game.keymap.label('reload')} again."
        self.coach(Content.styled(f"This is still the old island. {again}", "$gold"))
        self.app.push_screen(_Refusal(outcome, self.action_reload))


def open_trial(subject: Key, voyage: Voyage, notices: tuple[str, ...]) -> TrialScreen:
    return TrialScreen(Trial(subject, voyage, notices))


class _Refusal(Notice):
    """The list of problems stays up while the files are mended."""

    def __init__(self, refusal: BadInput, reload: Callable[[], None]) -> None:
        super().__init__("Not reloaded", refusal_page(refusal), NOTICE_WIDTH)
        self.action_reload = reload

    def bar(self) -> Sequence[tuple[str, str]]:
        return [("reload", "reload"), *super().bar()]
