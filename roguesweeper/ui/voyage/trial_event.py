"""An event of `mods try`, which leads to the trial's next stop and can be read again."""

from collections.abc import Callable, Sequence

from roguesweeper.campaign.trial import Trial
from roguesweeper.engine.errors import BadInput
from roguesweeper.session import Session
from roguesweeper.ui import routes
from roguesweeper.ui.kit.dialogs import Notice
from roguesweeper.ui.voyage.sea_event import SeaEventScreen

_NOTICE_WIDTH = 76


class TrialEventScreen(SeaEventScreen):
    HEADING = "Trying a mod"
    HELP = (
        "Nothing here is saved or earned. Edit the mod's files and press {reload}: they are read "
        "again, and the event starts afresh. An island follows it."
    )

    def __init__(self, trial: Trial, leave: Callable[[], object] | None = None) -> None:
        """Going back calls `leave`, or else ends the game."""
        super().__init__(Session.unsaved(trial.voyage))
        self._trial, self._way_out = trial, leave

    def bar(self) -> Sequence[tuple[str, str]]:
        return list((dict(super().bar()) | {"reload": "reload", "back": "leave"}).items())

    def move_on(self) -> None:
        if not self.ask_about_offer():
            self.game.go(routes.to_trial(self._trial.after(self.session.voyage), self._way_out))

    def action_reload(self) -> None:
        try:
            trial = self._trial.deal_again(self.view.seed)
        except BadInput as refusal:
            self.app.push_screen(Notice("Not reloaded", str(refusal), _NOTICE_WIDTH))
        else:
            self.game.go(routes.to_trial(trial, self._way_out))

    def action_back(self) -> None:
        (self._way_out or self.app.exit)()
