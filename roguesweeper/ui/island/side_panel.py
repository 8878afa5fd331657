"""The widget that holds the panel, and chooses how much of it there is room for."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Size

from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn_events import Event
from roguesweeper.ui.game import game_of
from roguesweeper.ui.island import ledger
from roguesweeper.ui.island.gunnery import Target
from roguesweeper.ui.island.outlook import Outlook
from roguesweeper.ui.island.panel import Detail, Panel
from roguesweeper.ui.island.scoreboard import Scoreboard, in_the_panel
from roguesweeper.ui.kit.screen import GameScreen
from roguesweeper.ui.run.inspector import inspectable
from roguesweeper.ui.widgets.drawn import Lines
from roguesweeper.ui.widgets.typeset import muted


class PanelState(NamedTuple):
    view: VoyageView
    outlook: Outlook
    news: Sequence[Event]
    aiming: str | None
    target: Target | None


class SidePanel(Lines):
    """It keeps one level of detail while its contents are the same, so that it does not jump."""

    def __init__(self, state: Callable[[], PanelState], score: Scoreboard | None) -> None:
        super().__init__(self._lines, id="panel")
        self._state, self._score = state, score
        self.panel_type: Callable[..., Panel] = Panel
        self._details: dict[object, Detail] = {}
        self._prints: dict[object, Sequence[Content]] = {}

    @property
    def states_the_goal(self) -> bool:
        return self._fitted(self._state())[1] >= Detail.GOAL

    def _fitted(self, state: PanelState) -> tuple[Panel, Detail]:
        view, game, size = state.view, game_of(self), self.size
        score = []
        if self._score and not self._score.display:
            score = list(in_the_panel(state.outlook, self._score.shown, size.width))
        panel = self.panel_type(
            view, game.look, game.keymap, state.news, state.aiming, size.width, score,
            self._prints, state.target,
        )  # fmt: skip
        foes = view.ashore().visit.fleet.numbered
        contents = size, len(score), view.stage, view.relics, view.held("tools"), foes
        if contents not in self._details:
            self._details[contents] = panel.most_detail(size.height)
        return panel, self._details[contents]

    def _lines(self, size: Size) -> list[Content]:
        state = self._state()
        panel, detail = self._fitted(state)
        lines = panel.lines(detail)
        if len(lines) > size.height:
            lines = panel.lines(panel.most_detail(size.height))
        if len(lines) > size.height > 0:
            lines[size.height - 1 :] = [inspectable(muted("… and more"), "island")]
        if self._score and isinstance(self.screen, GameScreen) and self.screen.is_roomy:
            parts = ledger.in_the_panel(state.view, state.outlook.tally, size.width)
            lines += [Content(), *parts] if len(lines) + len(parts) < size.height else []
        return lines
