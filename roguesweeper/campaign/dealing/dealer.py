"""Deals an island: tries boards until one is fair and worth playing, easing the plan if it must."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from math import sqrt
from operator import attrgetter

from roguesweeper.campaign.dealing.arming import armed
from roguesweeper.campaign.dealing.draft import Candidate, Draft, Flaws, with_safe
from roguesweeper.campaign.dealing.drawn import drawn_board
from roguesweeper.campaign.dealing.muster import mustered
from roguesweeper.campaign.dealing.plan import Deal, IslandPlan
from roguesweeper.campaign.dealing.scout import Task
from roguesweeper.campaign.dealing.tuning import tuned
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
from roguesweeper.goals.sites import Sites, choose_landing
from roguesweeper.packs.models.maps import Drawing

KEEP_PERCENTS = (100, 85, 70, 50)
"""How many of the mines are kept in each round of tries."""
OPENING_PERCENT = 18
"""The most of the land that the landing's cascade opens, except on the smallest islands."""
_SMALLEST_OPENING = 9

_LEAST_GOALS, _MOST_GOALS = 2, 8
_LAST_RESORTS = 2
"""How many of the best drafts are finished when none promises to meet every bar."""
_WORK_PER_CELL, _LEAST_WORK, _MOST_WORK = 250, 15_000, 60_000
"""The work allowed for one board, in the prover's measure."""
_BOARDS_AT_FIRST, _BOARDS_IN_A_FALLBACK = 3, 1
"""A round ends when it has done the work that so many boards are allowed."""
_BOARDS_FOR_FOES, _BOARDS_TO_WEAKEN = 8, 2
"""How many boards are dealt for a foe that cannot be stopped, and then tried with fewer pips."""
_BOARDS_FOR_A_FIGHT, _SHORTEST_FIGHT = 3, 0.4
"""So many boards are dealt for a battle that the scout wins in under this share of its tide."""
_STEPS_PER_DIG = 0.6
"""A first guess at how far from the landing a goal lies, for each dig of its par."""
_PROOFS_PER_DRAFT, _PROOFS_PER_ISLAND = 2, 6
"""What the bot's runs count as, in proofs of the same board."""
_WORK_PER_BLEMISH = 750
"""For so much work done, one more blemish in the chests is put up with."""


def deal(plan: IslandPlan, rng: Rng) -> Deal:
    """A proved island. Raises `BadInput` if neither fewer mines nor no rule yields one."""
    if not plan.foes:
        return deal_ground(plan, rng)
    if plan.drawing and plan.drawing.mines:
        # No seed changes such an island, so what `mods check` proves of it always holds.
        return mustered(plan, deal_ground(plan, rng), Rng.of("map"))
    tries: list[Deal] = []
    for _ in range(_BOARDS_FOR_FOES):
        tries.append(mustered(plan, deal_ground(plan, rng), rng))
        if whole := [it for it in tries if not it.foes_left_out]:
            best = max(whole, key=lambda it: len(it.solution))
            if len(tries) >= _BOARDS_FOR_A_FIGHT or not _is_a_walkover(plan, best):
                return best
    tries += (mustered(plan, it, rng, may_weaken=True) for it in tries[-_BOARDS_TO_WEAKEN:])
    return min(tries, key=lambda it: (len(it.foes_left_out), -sum(f.pips for f in it.fleet.foes)))


def _is_a_walkover(plan: IslandPlan, dealt: Deal) -> bool:
    shortest = plan.moves_allowed(dealt.par) * _SHORTEST_FIGHT
    return plan.goal.rules.sinks_foes and len(dealt.solution) < shortest


def deal_ground(plan: IslandPlan, rng: Rng) -> Deal:
    """The same, before its foes are put on it."""
    if plan.drawing and plan.drawing.mines:
        return drawn_board(plan, plan.drawing)
    recipe = plan.recipe
    boards = _BOARDS_AT_FIRST
    for rule in dict.fromkeys((recipe.rule, ())):
        for keep_percent in KEEP_PERCENTS:
            easier = replace(plan, recipe=replace(recipe, rule=rule))
            if best := _Round(easier, keep_percent, rng).best(boards):
                dropped = rule != recipe.rule
                dealt = replace(best.deal, rule_dropped=dropped, eased=best.flaws.shortfall > 0)
                return _to_standard(plan, dealt, rng)
            boards = _BOARDS_IN_A_FALLBACK
    mines = stocks_in_words(setup_for(recipe, _drawing(plan, rng).grid, 100, rng))
    raise BadInput(
        f"found no {recipe.width}x{recipe.height} {plan.goal} with {mines} that depth "
        f"{recipe.tier} can clear, even with {100 - KEEP_PERCENTS[-1]}% fewer mines; "
        "use fewer mines, milder kinds, a greater depth (`tier`) or a larger island"
    )


def deals_as_planned(plan: IslandPlan, rng: Rng) -> bool:
    """Whether `deal` would need no fallback. Far quicker, as any fair board will do."""
    return _Round(plan, 100, rng).has_fair_board(_BOARDS_AT_FIRST)


def _to_standard(plan: IslandPlan, dealt: Deal, rng: Rng) -> Deal:
    standard, goal, setup = plan.standard, plan.goal.rules, dealt.layout.setup
    order = _order(plan, setup, dealt.landing, goal.shown_mines(dealt.targets))
    task = Task(goal, setup.grid.bit(dealt.landing), dealt.targets)
    if goal.sinks_foes and not (plan.drawing and plan.drawing.paths):
        dealt = armed(plan, dealt, order, task, rng)
    if standard is None:
        return dealt
    if standard.score:
        dealt = tuned(dealt, order, task, standard, rng)
    # A board that takes far longer than the chart says brings the tide that it needs.
    keeps_own = not standard.par or (dealt.par > standard.par and standard.par_miss(dealt.par))
    return dealt if keeps_own else replace(dealt, par=standard.par)


def _drawing(plan: IslandPlan, rng: Rng) -> Drawing:
    """The island's map, or else a fresh coastline with nothing on it."""
    recipe = plan.recipe
    return plan.drawing or Drawing(coastline(recipe.shape, recipe.width, recipe.height, rng))


def _order(plan: IslandPlan, setup: Setup, start: Cell, shown: Mask) -> Order:
    recipe = plan.recipe
    opening = max(_SMALLEST_OPENING, setup.grid.land.bit_count() * OPENING_PERCENT // 100)
    return Order(setup, start, recipe.tier, recipe.insights, opening, shown)


class _Round:
    """A bounded search for the best island with one number of mines."""

    def __init__(self, plan: IslandPlan, keep_percent: int, rng: Rng) -> None:
        if plan.recipe.tier == 1:  # There is no lower tier to be stuck at.
            plan = replace(plan, recipe=replace(plan.recipe, insights=0))
        self._plan, self._keep_percent, self._rng = plan, keep_percent, rng
        self._work = 0
        self._par = plan.standard.par if plan.standard else 0
        self._reach = self._par * _STEPS_PER_DIG
        cells = plan.recipe.width * plan.recipe.height
        self._work_per_board = min(max(_WORK_PER_CELL * cells, _LEAST_WORK), _MOST_WORK)

    def best(self, boards: int) -> Candidate | None:
        waiting: dict[Draft, Flaws] = {}
        candidates: list[Candidate] = []
        for draft in self._drafts(boards):
            waiting[draft] = draft.likely_flaws()
            if self._par and waiting[draft].shortfall:
                self._aim_off(draft.likely_par)
            likeliest = min(waiting, key=waiting.__getitem__)
            if self._will_do(waiting[likeliest]):
                del waiting[likeliest]
                candidates += filter(None, [self._finished(likeliest)])
            if any(self._will_do(candidate.flaws) for candidate in candidates):
                break
        else:
            finished = map(self._finished, sorted(waiting, key=waiting.__getitem__))
            candidates += islice(filter(None, finished), _LAST_RESORTS)
        return min(candidates, key=attrgetter("flaws"), default=None)

    def has_fair_board(self, boards: int) -> bool:
        # Only mines that keep by a chest make the proof depend on where the chests go.
        guarded = any(kind.placement is Placement.CHEST for kind in self._plan.recipe.specials)
        return any(not guarded or self._finished(draft) for draft in self._drafts(boards))

    def _aim_off(self, par: int) -> None:
        """Puts the next goal nearer if this one took too long, and further if it was too quick."""
        self._reach = min(max(1, self._reach * sqrt(self._par / max(1, par))), self._par)

    def _will_do(self, flaws: Flaws) -> bool:
        return not flaws.shortfall and flaws.blemishes <= self._work // _WORK_PER_BLEMISH

    def _drafts(self, boards: int) -> Iterator[Draft]:
        recipe, rng = self._plan.recipe, self._rng
        while self._work < boards * self._work_per_board:
            drawing = _drawing(self._plan, rng)
            grid, marks = drawing.grid, drawing.targets
            (landing,) = grid.cells(drawing.landing or choose_landing(grid, rng))
            before, setup = self._work, setup_for(recipe, grid, self._keep_percent, rng)
            if proof := self._proved_with(setup, landing, marks):
                yield from self._drafts_on(proof, landing, marks, self._work - before)

    def _proved_with(self, setup: Setup, landing: Cell, marks: Mask) -> Proof | None:
        """Drawn caches are kept free of mines, and drawn marked mines are laid first."""
        goal = self._plan.goal.rules
        setup = replace(setup, safe=setup.safe | goal.known_safe(marks))
        if not (shown := goal.shown_mines(marks)):
            return self._proved(setup, landing)
        placed = (shown, *(0 for _ in setup.stocks[1:]))
        return self._proved(setup, landing, Layout(setup, placed, self._rng.word()), shown)

    def _drafts_on(self, proof: Proof, landing: Cell, marks: Mask, cost: int) -> Iterator[Draft]:
        """The more a board cost, the more goals are tried on it before it is given up."""
        plan, layout = self._plan, proof.layout
        gates, tried = proof.gates(plan.recipe.insights), set()
        per_draft = _PROOFS_PER_DRAFT * proof.prover.work + 1
        for number in range(min(_LEAST_GOALS + cost // per_draft, _MOST_GOALS)):
            apart, start = number % 2 == 1 and not self._par, layout.grid.bit(landing)
            sites = Sites(layout, start, plan.marks, gates, apart, round(self._reach), self._rng)
            targets = marks or plan.goal.rules.choose_targets(sites)
            if targets not in tried:
                tried.add(targets)
                self._work += per_draft
                if (draft := Draft(plan, proof, landing, targets, self._rng)).is_playable:
                    yield draft

    def _finished(self, draft: Draft) -> Candidate | None:
        """Places the chests, and then mends the board for what they change.

        Mines that keep by a chest now have somewhere to be, and whatever is given away may have
        spared the player an insight.
        """
        drawn = self._plan.drawing.chests if self._plan.drawing else ()
        chests, prize = (draft.layout.grid.mask(drawn), 0) if drawn else draft.choose_chests()
        layout = with_safe(draft.layout, chests)
        setup = with_specials(layout.setup, self._plan.recipe, self._keep_percent, chests)
        proof = self._proved(setup, draft.landing, layout, draft.marked)
        if proof is None:
            return None
        self._work += _PROOFS_PER_ISLAND * proof.prover.work
        found = draft.finished(proof.layout, chests, prize)
        if not (found and drawn):
            return found
        as_drawn = Candidate(replace(found.deal, chests=drawn), Flaws(found.flaws.shortfall))
        return None if found.deal.targets & chests else as_drawn

    def _proved(
        self, setup: Setup, start: Cell, like: Layout | None = None, shown: Mask = 0
    ) -> Proof | None:
        workshop = Workshop(_order(self._plan, setup, start, shown), self._rng)
        try:
            proof = workshop.build(workshop.scattered(like), self._work_per_board)
        except NoRoom:
            self._work += self._work_per_board // 4
            return None
        self._work += workshop.work
        return proof
