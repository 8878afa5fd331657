"""Fits shots between the digs of one of the scout's runs, so as to stop a fleet."""

from __future__ import annotations

from collections.abc import Sequence

from roguesweeper.campaign.dealing.scout import ROUTINE_TIER, Run
from roguesweeper.campaign.planned_move import PlannedMove
from roguesweeper.engine.firing import blast_of
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.layout import Layout
from roguesweeper.foes.fleet import Fleet
from roguesweeper.foes.shots import Arsenal, Shot


class Course:
    """A run, with the mines that it had proved before each dig.

    Its digs do not depend on the foes, so one course serves to try any number of paths.
    """

    def __init__(self, run: Run, layout: Layout, tier: int) -> None:
        self._legs, self._layout = run.legs, layout
        self.arsenals: list[Arsenal] = []
        prover, earlier = run.legs[0].prover.copy(), None
        for leg in run.legs:
            prover.see_more(leg.prover.view)
            prover.settle(min(tier, ROUTINE_TIER))
            self.arsenals.append(Arsenal.of(prover, earlier))
            earlier = self.arsenals[-1], prover.knowledge.copy()

    def solution(self, fleet: Fleet) -> tuple[PlannedMove, ...] | None:
        """The moves until the goal is met and each harmful foe sunk; None if one gets through."""
        is_tough = any(foe.pips > 1 for foe in fleet.harmful)
        fights = (self._fought(fleet, is_patient) for is_patient in (True, False)[: 1 + is_tough])
        return next((moves for moves in fights if moves is not None), None)

    def _fought(self, fleet: Fleet, is_patient: bool) -> tuple[PlannedMove, ...] | None:
        moves: list[PlannedMove] = []
        grid, digs, fired = self._layout.grid, 0, 0
        while fleet.harmful or not self._legs[digs].is_goal_met:
            dig = self._legs[digs].dig
            shot = self.arsenals[digs].without(fired).thriftiest_shot(fleet)
            if shot and not (is_patient and dig and _can_wait(shot)):
                moves.append(PlannedMove(shot.chain[0], grid.mask(shot.chain)))
                fleet, fired = struck(fleet, shot.chain, self._layout), fired | moves[-1].chain
            elif dig:
                moves.append(PlannedMove(grid.cells(dig)[0]))
                digs += 1
            else:
                return None
            fleet, foe_turns = fleet.advanced()
            if any(foe_turn.got_through for foe_turn in foe_turns):
                return None
        return tuple(moves)


def struck(fleet: Fleet, chain: Sequence[Cell], layout: Layout) -> Fleet:
    """After a chain, whose mines may do more than the scout could be sure of."""
    kinds = {cell: kind for cell in chain if (kind := layout.kind_at(cell))}
    return fleet.struck([blast_of(layout.setup, kind, at) for at, kind in kinds.items()])[0]


def _can_wait(shot: Shot) -> bool:
    """One more dig may prove another mine, so a shot that only wounds is held while it can be."""
    return not shot.sunk and all(blow.foe.wait > 1 for blow in shot.blows)
