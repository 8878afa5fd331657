"""The base of the screens between islands, where the rack can be put in order."""

from collections.abc import Sequence

from roguesweeper.campaign.actions import Arrange
from roguesweeper.campaign.state import VoyageView
from roguesweeper.ui.run.inspector import Inspector
from roguesweeper.ui.run.rack import RackDialog
from roguesweeper.ui.run.screen import VoyageScreen
from roguesweeper.ui.run.status import ship_topics


class _ShipPage(Inspector):
    """The ship's topics, with a way on to the rack."""

    def __init__(self, under: "AfloatScreen") -> None:
        super().__init__("The ship", ship_topics(under.view, under.game.look), "ship")
        self._under = under

    def bar(self) -> Sequence[tuple[str, str]]:
        return [("rack", "order relics"), *super().bar()]

    def action_rack(self) -> None:
        self.dismiss()
        self._under.call_next(self._under.action_rack)


class AfloatScreen(VoyageScreen):
    @property
    def can_arrange(self) -> bool:
        return len(self.view.relics) > 1

    def allows(self, action: str) -> bool:
        return self.can_arrange if action == "rack" else super().allows(action)

    def action_ship(self) -> None:
        if self.can_arrange:
            self.app.push_screen(_ShipPage(self))
        else:
            super().action_ship()

    def action_rack(self) -> None:
        if not self.ask_about_offer():
            self.app.push_screen(RackDialog(self.view, self._arrange))

    def _arrange(self, move: Arrange) -> VoyageView:
        self.act(move)
        return self.view
