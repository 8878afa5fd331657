"""What the island screen draws over the board's own view."""

from collections.abc import Mapping

from roguesweeper.campaign.state import Chest, Visit, VoyageView
from roguesweeper.engine.grid import Cell, Grid, Mask
from roguesweeper.goals.base import Targets
from roguesweeper.packs.terms import Goal
from roguesweeper.ui.board.overlay import Light, Marker, Overlay
from roguesweeper.ui.cards import mine_look


def island_overlay(
    view: VoyageView, lights: Mapping[Light, Mask], revealed: tuple[Mask, ...] | None = None
) -> Overlay:
    """`lights` shine beside those of the standing advice."""
    visit, board = view.ashore()
    kinds = [stock.kind.id for stock in board.setup.stocks]
    lit = {Light.CLUE: visit.advice.clues, Light.SAFE: visit.advice.safe} if visit.advice else {}
    return Overlay(
        markers=_markers(visit, board.grid),
        mines={kind: mine_look(view.content, kind) for kind in kinds},
        lights={light: lit.get(light, 0) | lights.get(light, 0) for light in Light},
        hit=view.hit,
        blasted=visit.paved,
        revealed=dict(zip(kinds, revealed, strict=True)) if revealed else {},
    )


def chest_marker(chest: Chest) -> Marker:
    return Marker.chest(chest.worth, relic=chest.relic, strongbox=chest.heft > 0)


def target_marker(goal: Goal) -> Marker:
    return Marker(goal.rules.sign, "primary", unsure=goal.rules.targets is Targets.ANY_LAND)


def _markers(visit: Visit, grid: Grid) -> dict[Cell, Marker]:
    targets = () if visit.goal_met else grid.cells(visit.targets_left)
    markers = dict.fromkeys(targets, target_marker(visit.goal))
    for chest in visit.waiting_chests:
        markers[chest.cell] = chest_marker(chest)
    return markers
