"""A player's first island: each word and sign is explained once, when it first matters."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from textual.content import Content

from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn_events import Event, InsightsLost, ScoreChanged
from roguesweeper.packs.vocabulary.effects.gear import GainSlot, OfferTool
from roguesweeper.packs.vocabulary.effects.score import Study
from roguesweeper.ui.board.signs import OLD_CHEST, PASSED
from roguesweeper.ui.island import words
from roguesweeper.ui.island.outlook import Outlook
from roguesweeper.ui.island.overlay import insights_in
from roguesweeper.ui.island.panel import LOW_TIDE, TOOL_KEYS, Detail, Panel
from roguesweeper.ui.keys import Keymap
from roguesweeper.ui.run.narration import HAUL, WIND
from roguesweeper.ui.widgets.typeset import joined

_CLOSE_STEPS = 3
_TOOL = "A tool is gear that you aim at a cell."
_BONUSES: dict[type, str] = {
    Study: "To study a pattern of clues makes its insights add more wind.",
    OfferTool: _TOOL,
    GainSlot: "A relic stays aboard, in a slot, and helps on every island.",
}


class Primer:
    def __init__(self) -> None:
        self._told: set[str] = set()

    @property
    def has_shown_tools(self) -> bool:
        return "tools" in self._told

    def opening(self, view: VoyageView, keymap: Keymap) -> Content:
        visit = view.ashore().visit
        tide = "A dig spends 1 tide." if visit.has_tide else ""
        chests = "$ is a chest of coins, and always safe to dig." if visit.chests else ""
        score = Content.assemble(
            "Digs add ",
            ("haul", f"bold {HAUL}"),
            ". An insight, a dig that takes two clues to prove, adds ",
            ("wind", f"bold {WIND}"),
            ".",
        )
        sail = (keymap.label("sail"), "bold $gold")
        aim = Content.assemble("Meet the goal and score the quota. Then ", sail, " sails on.")
        return joined((score, joined((tide, chests)), aim), "\n")

    def tips(self, outlook: Outlook, news: Sequence[Event], keymap: Keymap) -> Content:
        """Those that have become due, and have not been given before."""
        due = {key: tip for key, tip in _due(outlook, news, keymap) if key not in self._told}
        self._told.update(due)
        return joined(due.values()).stylize("italic $primary")


def _due(outlook: Outlook, news: Sequence[Event], keymap: Keymap) -> Iterator[tuple[str, str]]:
    view = outlook.view
    visit, board = view.ashore()
    found = insights_in(news)
    lost = [lead.insight for it in news if isinstance(it, InsightsLost) for lead in it.leads]
    for insight in (*found, *lost):
        yield insight.pattern, f'"{insight.label}" means {insight.pattern.meaning}.'
    if lost:
        yield "lost", "An insight pays only while no one clue proves the same."
    if any(insight.depth > 1 for insight in found):
        yield "depth", "Depth counts the clues compared, and each adds wind."
    if outlook.waiting[1]:
        yield "deep", "A deep insight takes three clues or more, or the count of mines."
    if (visit.digs or visit.fires) and any(isinstance(it, ScoreChanged) for it in news):
        yield "change", "▲ and ▼ show what a move changed."
    if len(visit.waiting_chests) < len(visit.chests):
        yield "old chest", f"{OLD_CHEST} is where a chest lay."
    if any(board.opened & board.grid.bit(chest.cell) for chest in visit.waiting_chests):
        yield "open chest", f"{PASSED} is a chest, dug but not yet joined."
    if board.craters:
        yield "crater", "✱ is a fired mine: clues still count it."
    if outlook.rewards and not outlook.shortfall:
        yield "bonus", "The quota is met. A higher score earns the bonus shown beside it."
        reward = outlook.next_reward
        for effect in reward.effects if reward else ():
            if meaning := _BONUSES.get(type(effect)):
                yield meaning, meaning
    if visit.has_tide and visit.tide <= LOW_TIDE:
        waves = words.storm_words(view)
        yield "storm", f"With no tide left comes a storm, and a wave: {waves}."
    is_close = any(foe.steps_left <= _CLOSE_STEPS for foe in visit.fleet.harmful)
    if is_close and (tools := view.held("tools")):
        key, name = keymap.label(TOOL_KEYS[0]), view.content.tools[tools[0]].name
        yield "tools", f"A foe is close! {key} takes up your {name}, and ● is one use of it."
        yield _TOOL, _TOOL


@dataclass(frozen=True, kw_only=True)
class FirstPanel(Panel):
    """The goal goes unnamed, foes are spelled out, and tools wait until one is wanted."""

    primer: Primer

    @property
    def _goal_name(self) -> str:
        return "Goal"

    def _spells_out_foes(self, detail: Detail) -> bool:
        return detail >= Detail.HEADINGS

    def _tools(self, detail: Detail) -> Iterator[Content]:
        if self.primer.has_shown_tools or self.aiming:
            yield from super()._tools(detail)
