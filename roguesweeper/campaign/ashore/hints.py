"""Which hint to give: a shot, a dig or, only if that is asked for, a waiting insight."""

from dataclasses import replace
from functools import cached_property

from roguesweeper.campaign.ashore import scoring
from roguesweeper.campaign.ashore.blasts import ChainLink, chain_at
from roguesweeper.campaign.ashore.preview import rehearse
from roguesweeper.campaign.ground import waiting_chests
from roguesweeper.campaign.record import Total
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import FoeHit, FoeSunk
from roguesweeper.campaign.visit import Advice, HintTopic
from roguesweeper.engine.errors import Refused
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.foes.fleet import Foe
from roguesweeper.foes.shots import Arsenal, Shot
from roguesweeper.solver.deduction import pair_steps
from roguesweeper.solver.grading.grades import Lead
from roguesweeper.solver.knowledge import kinds_in
from roguesweeper.solver.reasons import Reason, distance, easiest, next_safe, reason_at
from roguesweeper.solver.routes import Join, worth_a_hint

_SOON, _IN_TIME = 4, 10
"""Within so many moves of a foe's arrival, a hint is for any hit on it; and for mines to fire."""
ONLY_INSIGHTS = "Only insights are left to show."


def can_ask_hint(view: VoyageView) -> bool:
    """False once a dig has been shown with its reason, unless an insight can still be asked for."""
    return not _has_shown_a_dig(view) or bool(scoring.waiting(view))


def needs_an_insight(view: VoyageView) -> bool:
    """Whether the only hint that is left would show an insight, and so must be asked for."""
    return bool(scoring.waiting(view)) and _ordinary(view) is None


def hint(turn: Turn, *, of_insight: bool) -> None:
    view = turn.view
    if of_insight:
        if not scoring.waiting(view):
            raise Refused("No insight is waiting.")
        lead, advice = _Hints(view).insight()
        turn.update_score(insights=turn.visit.score.insights.without(lead))
        # As when one is paid, the others keep their cells. So the price is this one alone.
        scoring.follow_insights(turn, by_insight=True)
    elif ordinary := _ordinary(view):
        advice = ordinary
    elif scoring.waiting(view):
        raise Refused(ONLY_INSIGHTS)
    else:
        raise Refused(
            "Every safe cell is open." if turn.board.cleared else "That is the whole hint."
        )
    turn.count(Total.HINTS)
    turn.update_visit(advice=advice, hints=turn.visit.hints + 1)


def _has_shown_a_dig(view: VoyageView) -> bool:
    advice = view.ashore().visit.advice
    return advice is not None and advice.kind == "why" and advice.topic in ("dig", "foe")


def _ordinary(view: VoyageView) -> Advice | None:
    """Each is told in two steps. A dig follows a shot, for the player who would rather hold."""
    advice, hints = view.ashore().visit.advice, _Hints(view)
    if advice and advice.kind == "where":
        return replace(advice, kind="why")
    if _has_shown_a_dig(view):
        return None
    if advice and advice.topic == "shot":
        return hints.dig()
    return hints.shot() or hints.dig()


class _Hints:
    def __init__(self, view: VoyageView) -> None:
        self._view = view
        self._visit, self._board = view.ashore()
        self._insights = self._visit.score.insights
        self._plain = self._insights.plain_prover(self._board)
        self._toward = waiting_chests(view) if self._visit.goal_met else self._visit.targets_left

    def shot(self) -> Advice | None:
        """One that sinks a foe, or hits one that is soon to arrive."""
        shots = filter(_is_worth_telling, self._arsenal.shots(self._visit.fleet))
        best_first = sorted(shots, key=lambda it: (-it.haul, -it.harm))
        if (shot := next(filter(self._holds_with_relics, best_first), None)) is None:
            return None
        return replace(self._advice("shot", shot.chain[0]), chain=self._board.grid.mask(shot.chain))

    def dig(self) -> Advice | None:
        safe = self._clear_of_insights(self._plain.safe)
        for foe in sorted(self._visit.fleet.harmful, key=lambda it: it.moves_left):
            unknown = self._unknown_by_path(foe)
            if cells := self._board.grid.grow(unknown) & safe:
                return replace(self._advice("foe", self._easiest(cells, unknown)), foe=foe.number)
        # The player can see a marked cell, so one off the way is named only as a last resort.
        last_resort = safe & ~self._board.known_safe if self._insights.waiting else safe
        if cells := self._on_the_way(safe) or last_resort:
            return self._advice("dig", self._easiest(cells, self._toward))
        # The search for insights may give up on a mod's wide areas, where a cell is still provable.
        reason = None if self._insights.waiting else next_safe(self._board, self._toward)
        return self._advice("dig", reason.cell) if reason else None

    def insight(self) -> tuple[Lead, Advice]:
        """Of those that rest on no other, the one nearest to the goal."""
        board, waiting = self._board, self._insights.waiting
        pairs = {step.evidence for step in pair_steps(self._plain)}
        direct = [lead for lead in waiting if lead.insight.clues in pairs] or waiting[:1]
        lead = min(direct, key=lambda it: distance(board, self._cell_of(it), self._toward))
        cell = self._cell_of(lead)
        after = self._insights.without(lead).plain_prover(board)
        advice = replace(self._advice("insight", cell), insight_clues=lead.insight.clues)
        return lead, replace(advice, chain=after.mines & board.grid.bit(cell))

    def _holds_with_relics(self, shot: Shot) -> bool:
        """They may weaken a blast, or carry it or the chain on to a friend."""
        board, links = self._board, []
        for cell in chain_at(self._view, shot.chain[0], board.grid.mask(shot.chain)):
            known = self._plain.knowledge.cells.items()
            domain = next(domain for domain, cells in known if cells & board.grid.bit(cell))
            links.append(ChainLink(cell, kinds_in(domain, board.setup)[0]))
        events = rehearse(self._view, links).events
        blows = [event.blow for event in events if isinstance(event, FoeHit | FoeSunk)]
        done = {(blow.foe.number, False) for blow in blows}
        done |= {(blow.foe.number, blow.sinks) for blow in blows}
        is_as_told = all((blow.foe.number, blow.sinks) in done for blow in shot.blows)
        return is_as_told and not any(blow.foe.kind.is_friend for blow in blows)

    def _cell_of(self, lead: Lead) -> Cell:
        return self._board.grid.cells(lead.clearest_cells)[0]

    @cached_property
    def _arsenal(self) -> Arsenal:
        mines = self._plain.mines
        return Arsenal.of(self._plain).without(mines & ~self._clear_of_insights(mines))

    def _unknown_by_path(self, foe: Foe) -> Mask:
        """Where a mine would be of use; nowhere if one is proved, or there is no hurry."""
        visit, grid, ahead = self._visit, self._board.grid, foe.path_ahead[:-1]
        is_pressing = visit.goal_met or visit.goal.rules.sinks_foes or foe.moves_left <= _IN_TIME
        charges = self._arsenal.charges.values()
        if not is_pressing or any(not it.sure.cells.isdisjoint(ahead) for it in charges):
            return 0
        undecided = grid.cells(self._plain.knowledge.undecided)
        return grid.mask(
            (row, column)
            for row, column in undecided
            if any(abs(row - r) <= 1 and abs(column - c) <= 1 for r, c in ahead)
        )

    def _on_the_way(self, safe: Mask) -> Mask:
        """Digs are scarce, so a hint leads to the goal, or after it to a chest."""
        visit, board = self._visit, self._board
        if not visit.has_tide:
            return safe & ~board.known_safe
        landing = board.grid.bit(visit.landing)
        to_goal = visit.goal.rules.aim(landing, visit.targets_left)
        aim = Join(landing, self._toward) if visit.goal_met else to_goal
        return worth_a_hint(board, aim, safe, self._plain.mines)

    def _clear_of_insights(self, cells: Mask) -> Mask:
        """Those of the plain cells whose reasons say nothing of a waiting insight's cells."""
        grid, spared = self._board.grid, self._insights.cells & ~self._plain.knowledge.undecided
        if not spared:
            return cells
        reasons = map(self._reason, grid.cells(cells & ~spared))
        return grid.mask(it.cell for it in reasons if not it.consulted & spared)

    def _reason(self, cell: Cell) -> Reason:
        reason = reason_at(self._board, cell, self._insights.credit)
        assert reason, "the cell is plain"
        return reason

    def _easiest(self, cells: Mask, toward: Mask) -> Cell:
        return easiest(self._board, cells, toward, self._insights.credit)

    def _advice(self, topic: HintTopic, cell: Cell) -> Advice:
        board, credit = self._board, self._insights.credit
        focus, tallies = board.grid.bit(cell), len(board.tallies)
        return Advice("where", focus, board.known_safe, tallies, credit=credit, topic=topic)


def _is_worth_telling(shot: Shot) -> bool:
    return any(blow.sinks or blow.foe.moves_left <= _SOON for blow in shot.blows)
