"""A bot for foes whose paths are given. It digs toward them, and fires when it has a shot."""

from roguesweeper.campaign.planned_move import PlannedMove
from roguesweeper.engine.grid import ORTHOGONAL, Grid, Mask
from roguesweeper.engine.random import Rng
from roguesweeper.engine.view import View
from roguesweeper.foes.fleet import Fleet
from roguesweeper.foes.shots import Arsenal
from roguesweeper.solver.geometry import pick
from roguesweeper.solver.prover import Prover
from roguesweeper.solver.routes import Aim, Surround, best_digs

MOST_MOVES = 200
"""Of one attempt."""
_HOLD_PERCENT = 30
"""How often it digs although it has a shot, if it `may_hold`."""


class Gunner:
    """One attempt at one board. It sees only the view, which need not show its craters."""

    def __init__(self, view: View, goal: Aim, tier: int, rng: Rng, *, may_hold: bool) -> None:
        self._prover, self._goal, self._tier, self._rng = Prover(view), goal, tier, rng
        self._hold_percent = _HOLD_PERCENT if may_hold else 0
        self._fired = 0

    def next_move(self, view: View, fleet: Fleet) -> PlannedMove | None:
        """None if it has neither a shot nor anything left to dig."""
        prover, grid, rng = self._prover, view.grid, self._rng
        is_cleared = (grid.land & ~view.opened).bit_count() == view.mines
        prover.see(view)
        prover.settle(self._tier)
        shot = Arsenal.of(prover).without(self._fired).thriftiest_shot(fleet)
        if shot and (is_cleared or not rng.chance(self._hold_percent)):
            self._fired |= grid.mask(shot.chain)
            return PlannedMove(shot.chain[0], grid.mask(shot.chain))
        if is_cleared:
            return None
        ahead = self._ground_ahead(fleet, grid)
        digs = best_digs(prover, view, Surround(ahead) if ahead else self._goal, self._tier)
        return PlannedMove(grid.cells(pick(digs, rng))[0])

    def _ground_ahead(self, fleet: Fleet, grid: Grid) -> Mask:
        """The land by the rest of a harmful foe's path: mostly that of the next to arrive."""
        if not (foes := fleet.harmful):
            return 0
        soonest = min(foes, key=lambda foe: foe.wait + foe.steps_left * foe.kind.pace)
        foe = self._rng.choice([soonest, soonest, self._rng.choice(foes)])
        return grid.land_among(
            (row + down, column + right)
            for row, column in foe.path_ahead[:-1]
            for down, right in ((0, 0), *ORTHOGONAL)
        )
