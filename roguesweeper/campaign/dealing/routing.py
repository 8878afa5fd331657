"""Paths and delays that a foe could be given on one dealt board."""

from collections.abc import Sequence
from enum import IntEnum
from functools import partial

from roguesweeper.campaign.dealing.plan import Deal, IslandPlan
from roguesweeper.engine.grid import AROUND, Cell, Grid, Mask
from roguesweeper.engine.random import Rng
from roguesweeper.foes.fleet import Foe
from roguesweeper.foes.kinds import FoeAim, FoeKind
from roguesweeper.foes.paths import Waters, distance

_PATHS_INTO_BATTLE = 30
_FEWEST_STEPS = 5
"""No tide cuts a path shorter than this."""


class Leeway(IntEnum):
    """What is given up for a foe that no better path suits. Each includes those before it."""

    NONE = 0
    SHORT = 1
    """It may set out later on a shorter path, and share its aim."""
    LATE = 2
    """It may be due after the tide is out."""


class Routes:
    """Draws paths and delays with which a foe would arrive before the tide is out."""

    def __init__(self, plan: IslandPlan, dealt: Deal, rng: Rng) -> None:
        self._plan, self._dealt, self._rng = plan, dealt, rng
        self._waters = Waters(dealt.layout.grid)
        self.moves = plan.moves_allowed(dealt.par)
        shore = sorted(self._waters.shore, key=partial(distance, dealt.landing))
        self._far_shore = shore[len(shore) // 2 :]

    def drawn(
        self, kind: FoeKind, others: Sequence[Foe], count: int, leeway: Leeway = Leeway.NONE
    ) -> list[Foe]:
        """With no leeway, the first foe of an island is on the board at once."""
        rng, taken = self._rng, () if leeway else [foe.path[-1] for foe in others]
        aims, is_delayed = self._aims(kind, taken), bool(others or leeway)
        time = self.moves - 1 - (kind.convoy - 1) * kind.pace
        time += self.moves // 3 if leeway is Leeway.LATE else 0
        most = max(_FEWEST_STEPS, kind.steps_in(time - kind.pace * bool(others)))
        fewest = min(kind.steps[0], _FEWEST_STEPS if leeway else most - bool(others))
        foes = []
        for _ in range(count):
            steps = rng.between(fewest, min(kind.steps[1], most))
            if path := self._waters.path_to(rng.choice(aims), kind, steps, rng):
                spare = int(max(0, time - Foe.setting_out(0, kind, path, 0).moves_left))
                delay = rng.between(spare // 2 if leeway else 0, spare) if is_delayed else 0
                foes.append(Foe.setting_out(len(others), kind, path, delay))
        return list(dict.fromkeys(foes))

    def leaders(self) -> list[Foe]:
        """The first harmful foe of a battle, on several paths, the best first. Empty if none."""
        layout, harmful = self._dealt.layout, [it for it in self._plan.foes if not it.is_friend]
        if not (self._plan.goal.rules.sinks_foes and harmful):
            return []
        first_mines = layout.grid.grow(self._dealt.first_board(self._plan.goal).opened)

        def promise(foe: Foe) -> int:
            """It should come from afar, and pass mines that the landing does not give away."""
            mines = self.battleground(foe) & layout.mines
            afar = distance(foe.path[0], self._dealt.landing)
            return 2 * mines.bit_count() - (mines & first_mines).bit_count() + afar

        return sorted(self.drawn(harmful[0], (), _PATHS_INTO_BATTLE), key=promise, reverse=True)

    def battleground(self, leader: Foe) -> Mask:
        """The cells whose mines can hit it, once a player has had time to dig that far."""
        return flanks(leader, self.moves // 3, self._dealt.layout.grid)

    def _aims(self, kind: FoeKind, taken: Sequence[Cell]) -> Sequence[Cell]:
        """Those that no other foe has taken, if there are any; the far coast, if it has no aim."""
        dealt, setup, boat = self._dealt, self._dealt.layout.setup, self._dealt.landing
        aims: Sequence[Cell] = {
            FoeAim.CHEST: dealt.chests,
            FoeAim.CACHE: setup.grid.cells(dealt.targets & setup.safe),
            FoeAim.BOAT: self._waters.beside(boat) if kind.keeps_to_water else [boat],
            FoeAim.COAST: (),
        }[kind.aim]
        return [it for it in aims if it not in taken] or aims or self._far_shore


def flanks(foe: Foe, moves: int, grid: Grid) -> Mask:
    """The land under or beside it wherever it will stand, from so many moves on."""
    steps = {step for spell, step in foe.spells() if spell.stop > moves}
    under = {cell for step in steps for cell in foe.kind.cells_at(foe.path[step])}
    beside = {(row + down, column + right) for row, column in under for down, right in AROUND}
    return grid.mask(cell for cell in under | beside if cell in grid)
