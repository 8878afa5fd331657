"""Deals an island: tries boards until one is fair and worth playing, easing the plan if it must."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter, itemgetter

from roguesweeper.campaign.dealing.draft import Candidate, Draft
from roguesweeper.campaign.dealing.plan import Deal, IslandPlan
from roguesweeper.campaign.dealing.sites import choose_landing, choose_targets
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.random import Rng
from roguesweeper.engine.setup import Setup
from roguesweeper.generator.proof import Proof
from roguesweeper.generator.recipe import Placement
from roguesweeper.generator.repair import NoRoom, Order, Workshop, stocks_in_words
from roguesweeper.generator.setups import setup_for, with_specials
from roguesweeper.generator.shapes import coastline

KEEP_PERCENTS = (100, 85, 70)
"""How many of the mines are kept in each round of tries."""
OPENING_PERCENT = 18
"""The most of the land that the landing's cascade opens, except on the smallest islands."""
_SMALLEST_OPENING = 9

_BOARDS, _GOALS_PER_BOARD, _CHESTS_PER_GOAL = 12, 3, 3
_MOVES_PER_BOARD, _MOVES_PER_MINE = 60, 6
_STUBBORN_BOARDS = 3
"""A round also ends once it has made the moves that so many boards are allowed."""
_NEAR_MISSES = 12
"""...or once it has finished so many islands that were fair but missed a bar."""


def deal(plan: IslandPlan, rng: Rng) -> Deal:
    """A proved island. Raises `BadInput` if neither fewer mines nor no rule yields one."""
    recipe = plan.recipe
    if recipe.tier == 1:
        recipe = replace(recipe, insights=0)
    for rule in dict.fromkeys((recipe.rule, ())):
        for keep_percent in KEEP_PERCENTS:
            easier = replace(plan, recipe=replace(recipe, rule=rule))
            if best := _Round(easier, keep_percent, rng).best():
                dropped = rule != recipe.rule
                return replace(best.deal, rule_dropped=dropped, eased=best.shortfall > 0)
    grid = coastline(recipe.shape, recipe.width, recipe.height, rng)
    mines = stocks_in_words(setup_for(recipe, grid, 100, rng))
    raise BadInput(
        f"found no {recipe.width}x{recipe.height} {plan.goal} with {mines} that tier {recipe.tier} "
        f"can clear, even with {100 - KEEP_PERCENTS[-1]}% fewer mines; "
        "use fewer mines, milder kinds, a higher tier or a larger island"
    )


class _Round:
    """A bounded search for the best island with one number of mines."""

    def __init__(self, plan: IslandPlan, keep_percent: int, rng: Rng) -> None:
        self._plan, self._keep_percent, self._rng = plan, keep_percent, rng
        self._effort = 0.0

    def best(self) -> Candidate | None:
        candidates: list[Candidate] = []
        doubtful: list[tuple[float, Draft]] = []
        for draft in self._drafts():
            if shortfall := draft.likely_shortfall():
                doubtful.append((shortfall, draft))
                continue
            for candidate in self._finished(draft):
                if not candidate.shortfall:
                    return candidate
                candidates.append(candidate)
            if len(candidates) >= _NEAR_MISSES:
                break
        for _, draft in sorted(doubtful, key=itemgetter(0)):
            candidates += self._finished(draft)
            if candidates:
                break
        return min(candidates, key=attrgetter("shortfall"), default=None)

    def _drafts(self) -> Iterator[Draft]:
        plan, recipe, rng = self._plan, self._plan.recipe, self._rng
        for _ in range(_BOARDS):
            if self._effort >= _STUBBORN_BOARDS:
                return
            grid = coastline(recipe.shape, recipe.width, recipe.height, rng)
            landing = choose_landing(grid, rng)
            (start,) = grid.cells(landing)
            proof = self._proved(setup_for(recipe, grid, self._keep_percent, rng), start)
            if proof is None:
                continue
            gates, tried = proof.gates(recipe.insights), set()
            for _ in range(_GOALS_PER_BOARD):
                targets = choose_targets(plan, proof.layout, landing, gates, rng)
                if targets in tried:
                    continue
                tried.add(targets)
                draft = Draft(plan, proof, start, targets, rng)
                if draft.is_playable():
                    yield draft

    def _proved(self, setup: Setup, start: Cell, like: Layout | None = None) -> Proof | None:
        recipe = self._plan.recipe
        opening = max(_SMALLEST_OPENING, setup.grid.land.bit_count() * OPENING_PERCENT // 100)
        workshop = Workshop(Order(setup, start, recipe.tier, recipe.insights, opening), self._rng)
        allowed = _MOVES_PER_BOARD + _MOVES_PER_MINE * setup.mines
        try:
            proof = workshop.build(workshop.scattered(like), allowed)
        except NoRoom:
            return None
        self._effort += workshop.moves / allowed
        return proof

    def _finished(self, draft: Draft) -> Iterator[Candidate]:
        guarded = any(kind.placement is Placement.CHEST for kind in self._plan.recipe.specials)
        for _ in range(_CHESTS_PER_GOAL if self._plan.chests and not guarded else 1):
            chests = draft.choose_chests()
            final = self._guarded(draft, chests) if guarded else draft
            if final and (candidate := final.with_chests(chests)):
                yield candidate

    def _guarded(self, draft: Draft, chests: Mask) -> Draft | None:
        """The draft again, now that the mines that keep by a chest have somewhere to be."""
        layout = draft.board.layout
        setup = replace(layout.setup, safe=layout.setup.safe | chests)
        setup = with_specials(setup, self._plan.recipe, self._keep_percent, chests)
        proof = self._proved(setup, draft.landing, like=layout)
        return Draft(self._plan, proof, draft.landing, draft.targets, self._rng) if proof else None
