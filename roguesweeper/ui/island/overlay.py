"""What the island screen draws over the board's own view."""

from collections.abc import Mapping, Sequence

from roguesweeper.campaign.ashore.scoring import pointed_out
from roguesweeper.campaign.explanation import explanation_of
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn_events import Event, FoeSunk, Graded, InsightsLost, ScoreChanged
from roguesweeper.campaign.visit import Chest, Visit
from roguesweeper.engine.grid import Cell, Grid, Mask
from roguesweeper.goals.base import Targets
from roguesweeper.packs.terms import Goal
from roguesweeper.solver.grading.grades import Insight
from roguesweeper.ui.board.overlay import Callout, Light, Marker, Overlay
from roguesweeper.ui.board.walk import Walk
from roguesweeper.ui.cards import foe_looks, mine_look
from roguesweeper.ui.island.scoreboard import INSIGHT_SIGN
from roguesweeper.ui.run.narration import plus_or_minus


def island_overlay(
    view: VoyageView,
    lights: Mapping[Light, Mask],
    revealed: tuple[Mask, ...] | None = None,
    news: Sequence[Event] = (),
    walk: Walk | None = None,
) -> Overlay:
    """`lights` shine beside those of the standing advice, and of any insight among the `news`."""
    visit, board = view.ashore()
    kinds = [stock.kind.id for stock in board.setup.stocks]
    told = explanation_of(view)
    lit = {Light.CLUE: told.clues, Light.SAFE: told.safe, Light.MINE: told.mines} if told else {}
    if walk:
        lit, named = walk.lights(lit[Light.SAFE]), lit[Light.MINE]
        lit[Light.MINE] |= named
    supposed = visit.advice.supposed if visit.advice else ()
    if not (visit.advice or revealed) and (clues := pointed_out(view)):
        lit[Light.CLUE] = clues
    elif not visit.advice:
        for insight in insights_in(news):
            parts = insight.clues, insight.safe, insight.mines & board.hidden
            for light, cells in zip((Light.CLUE, Light.SAFE, Light.MINE), parts, strict=True):
                lit[light] = lit.get(light, 0) | cells
    if not (visit.advice or revealed):
        lit[Light.LOST] = _given_away(news) & ~board.uncovered
    return Overlay(
        markers=_markers(visit, board.grid),
        mines={kind: mine_look(view.content, kind) for kind in kinds},
        lights={light: lit.get(light, 0) | lights.get(light, 0) for light in Light},
        hit=view.ashore().board.hit,
        blasted=visit.paved,
        fuses=visit.fuses,
        old_chests=board.grid.mask(it.cell for it in visit.chests if it.fate != "waiting"),
        revealed=dict(zip(kinds, revealed, strict=True)) if revealed else {},
        supposed=dict(zip(kinds, supposed, strict=False)),
        callout=_callout(news),
        fleet=visit.fleet,
        foes=foe_looks(view.content),
    )


def insights_in(events: Sequence[Event]) -> list[Insight]:
    grades = (event.grade for event in events if isinstance(event, Graded))
    return [grade for grade in grades if isinstance(grade, Insight)]


def _given_away(news: Sequence[Event]) -> Mask:
    cells = 0
    for lead in (lead for it in news if isinstance(it, InsightsLost) for lead in it.leads):
        cells |= lead.insight.clues | lead.cells
    return cells


def _callout(news: Sequence[Event]) -> Callout | None:
    """The foes that were sunk; or else the last grade, and all that the action did to the wind."""
    if sunk := [it for it in news if isinstance(it, FoeSunk) and it.haul]:
        haul = plus_or_minus(sum(it.haul for it in sunk))
        many = f"{len(sunk)} " if len(sunk) > 1 else ""
        return Callout(sunk[-1].blow.foe.cell, f"{many}sunk  {haul} haul", "gold")
    if not (grades := [event for event in news if isinstance(event, Graded)]):
        return None
    cell, grade = grades[-1].cell, grades[-1].grade
    by = sum(event.wind for event in news if isinstance(event, ScoreChanged))
    wind = f"  {plus_or_minus(by)} wind" if by else ""
    if isinstance(grade, Insight):
        return Callout(cell, f"{INSIGHT_SIGN} {grade.label}{wind}", "primary")
    return Callout(cell, f"lucky{wind}", "bad")


def chest_marker(chest: Chest) -> Marker:
    return Marker.chest(chest.worth, relic=chest.relic)


def target_marker(goal: Goal) -> Marker:
    return Marker(goal.rules.sign, "primary", unsure=goal.rules.targets is Targets.ANY_LAND)


def _markers(visit: Visit, grid: Grid) -> dict[Cell, Marker]:
    targets = () if visit.goal_met else grid.cells(visit.targets_left)
    markers = dict.fromkeys(targets, target_marker(visit.goal))
    for chest in visit.waiting_chests:
        markers[chest.cell] = chest_marker(chest)
    return markers
