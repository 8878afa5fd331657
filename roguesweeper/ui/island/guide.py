"""What the island screen tells the player beside the news: hints, explanations and coaching."""

from collections.abc import Mapping

from textual.content import Content

from roguesweeper.campaign.explanation import explanation_of
from roguesweeper.campaign.state import Phase, VoyageView
from roguesweeper.engine.grid import Mask
from roguesweeper.ui.board.overlay import Light
from roguesweeper.ui.board.walk import Walk
from roguesweeper.ui.island import foe_words, sailing, words
from roguesweeper.ui.island.outlook import Outlook
from roguesweeper.ui.island.primer import Primer
from roguesweeper.ui.keys import Keymap
from roguesweeper.ui.widgets.typeset import joined


class Guide:
    def __init__(self, view: VoyageView, primer: Primer | None) -> None:
        """`primer` is for a player's first island."""
        self._view, self.primer = view, primer
        self.walk = _walk_through(view)
        self.coaching = Content()
        self.coach_lights: Mapping[Light, Mask] = {}
        self._is_supposed_cleared = False

    @property
    def shows_supposed(self) -> bool:
        """Whether the board shows the other layout by which a lucky move is explained."""
        advice = self._view.ashore().visit.advice
        return bool(advice and advice.supposed) and not self._is_supposed_cleared

    @property
    def can_walk_on(self) -> bool:
        return self.walk is not None and not self.walk.is_at_end

    def clear_supposed(self) -> None:
        self._is_supposed_cleared = True

    def walk_by(self, deductions: int) -> None:
        self.walk = self.walk and self.walk.moved(deductions)

    def follow_note(self, view: VoyageView) -> None:
        """A note keeps the player's place in a hint, but needs the true board in sight."""
        self._view = view
        self.clear_supposed()

    def follow_move(self, view: VoyageView) -> str:
        """The words of the advice that the move has outdated, if they are worth keeping."""
        told, advice = explanation_of(self._view), view.ashore().visit.advice
        self._view, self._is_supposed_cleared = view, False
        if advice == (told.advice if told else None):
            return ""
        self.walk = _walk_through(view)
        return told.words if told and told.advice.kind != "where" else ""

    def standing(self, outlook: Outlook, keymap: Keymap, is_goal_stated: bool) -> Content:
        """What stays under the news until the next move."""
        view, visit = self._view, self._view.ashore().visit
        told, warning = explanation_of(view), foe_words.warning(view)
        can_be_paid = visit.goal_met and view.phase is not Phase.ENDED
        pay = sailing.in_a_line(outlook) if can_be_paid else Content()
        prompt = self.coaching or words.prompt(view, keymap, pay)
        if not (told or prompt or warning or visit.digs or visit.fires):
            opening = self.primer.opening(view, keymap) if self.primer else None
            return words.greeting(view, not is_goal_stated, opening)
        reasons = told.words if told else "", self.walk.words() if self.walk else ""
        return joined((warning, *reasons, prompt))


def _walk_through(view: VoyageView) -> Walk | None:
    told, flags = explanation_of(view), view.ashore().board.flags
    return Walk.past_the_flags(told.links, flags) if told and told.links else None
