"""Goes through a log: grades each move, and follows each insight until it is found or missed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from roguesweeper.review.finding import Finding, Kind
from roguesweeper.review.log import BoardLog, LoggedMove, MoveKind, State
from roguesweeper.review.missed_shots import with_missed_shots
from roguesweeper.review.position import Graded, ReviewPosition, proved_mines
from roguesweeper.solver.grading.grades import Insight, InsightPattern, Lead, Plain
from roguesweeper.solver.grading.insights import Insights


@dataclass(frozen=True)
class Analysis:
    log: BoardLog
    entries: tuple[Finding, ...]

    def count(self, *kinds: Kind) -> int:
        return sum(entry.kind in kinds for entry in self.entries)

    def patterns(self, *kinds: Kind) -> Counter[InsightPattern]:
        return Counter(it.insight.pattern for it in self.entries if it.insight and it.kind in kinds)

    @property
    def found(self) -> Counter[InsightPattern]:
        return self.patterns(Kind.INSIGHT)

    @property
    def there(self) -> Counter[InsightPattern]:
        return self.patterns(Kind.INSIGHT, Kind.MISSED)


@dataclass(frozen=True)
class _Seen:
    """An insight that the player had the chance to find, as it was at their last look."""

    lead: Lead
    position: ReviewPosition
    before: State
    turns: int

    def missed(self, spoiler: LoggedMove | None) -> Finding:
        cell, insight = self.position.cell_of(self.lead), self.lead.insight
        return Finding(
            Kind.MISSED, self.position, self.before, spoiler, cell, insight, waited=self.turns
        )


def analyse(log: BoardLog) -> Analysis:
    entries: list[Finding] = []
    seen: dict[Insight, _Seen] = {}
    position, number, last_action = _position(log, log.start), 0, None
    for before, move in log.steps():
        if move.kind is MoveKind.GAP:
            seen = {}  # What became of them is not known.
        elif move.action != last_action:  # Nobody sees the board in the middle of a chord.
            seen = _look(seen, position, before)
        last_action, made = move.action, list(_findings(position, before, move))
        if move.kind in (MoveKind.DIG, MoveKind.FIRE):
            number += 1
            made[0] = replace(made[0], number=number)
        paid = {entry.insight for entry in made if entry.insight}
        after = _position(log, move.after, position, paid)
        left = {lead.insight for lead in after.insights.waiting}
        entries += [it.missed(move) for key, it in seen.items() if key not in left | paid]
        entries += made
        position, seen = after, {key: it for key, it in seen.items() if key in left}
    if log.parting and log.parting.could_dig:
        seen = _look(seen, position, log.end)
    entries += [it.missed(None) for it in seen.values()]
    if log.is_example:
        return Analysis(log, tuple(entry for entry in entries if entry.kind is not Kind.MISSED))
    return Analysis(log, with_missed_shots(entries))


def _position(
    log: BoardLog, state: State, last: ReviewPosition | None = None, paid: Collection[Insight] = ()
) -> ReviewPosition:
    """Where the log lacks the insights that waited, they are followed as the game follows them."""
    can_fire = state.waiting is not None or log.is_example
    if state.waiting is not None:
        insights = Insights(state.credit, state.waiting)
    else:
        insights = last.insights if last else Insights()
        for lead in insights.waiting:
            insights = insights.without(lead) if lead.insight in paid else insights
        insights, view = insights.told(state.credit), state.board.view
        insights = insights.updated(view, by_insight=bool(paid), fires=can_fire).insights
    scene = log.scene.without_chests(state.lost_chests)
    return ReviewPosition(
        state.board, insights, scene, state.fleet, state.tide, state.is_goal_met, can_fire
    )


def _findings(position: ReviewPosition, before: State, move: LoggedMove) -> Iterator[Finding]:
    """Those of one move, in the order in which the game tells them."""
    entry = Finding(Kind.AID, position, before, move, move.cell)
    graded: list[Graded] = []
    if move.kind is MoveKind.DIG and move.cell:
        graded = [Graded(move.cell, position.verdict(move.cell))]
    elif move.kind is MoveKind.FIRE:
        graded = position.fired(move.chain)
        if mines := proved_mines(graded):
            yield replace(entry, kind=Kind.FIRE, shot=position.shot_of(mines))
        graded = [it for it in graded if it.verdict != Plain()]
    else:
        yield entry
    if any(isinstance(it.verdict, Insight) for it in graded):
        # An insight's cascade may sweep up others, and they are paid too.
        swept = (it for it in position.insights.waiting if not it.cells & move.after.board.hidden)
        graded += [Graded(position.board.grid.cells(it.cells)[0], it.insight) for it in swept]
    told = set()
    for cell, verdict in graded:
        if verdict not in told:
            told.add(verdict)
            yield replace(entry, kind=Kind.of(verdict), cell=cell, verdict=verdict)
    for foe in position.fleet.harmful:
        if foe.number in move.arrived:
            yield replace(entry, kind=Kind.ARRIVAL, cell=None, foe=foe)


def _look(
    seen: dict[Insight, _Seen], position: ReviewPosition, state: State
) -> dict[Insight, _Seen]:
    turns = Counter({insight: it.turns for insight, it in seen.items()})
    return {
        lead.insight: _Seen(lead, position, state, turns[lead.insight] + 1)
        for lead in position.insights.waiting
    }
