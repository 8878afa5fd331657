"""What relics and other powers would add to a dig, found by rehearsing it on the view.

The dig is supposed safe and given each grade in turn, whatever the clues say of its cell. So
nothing here tells whether a cell is safe, or where an insight waits. Whatever hangs on chance or
on what the dig opens is left out.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from roguesweeper.campaign import turn_events as told
from roguesweeper.campaign.ashore import digging, scoring
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.reactions import resolve
from roguesweeper.campaign.powers.sources import in_play
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.engine.figures import Exact, to_places
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.packs.vocabulary.amounts import Scaled
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.packs.vocabulary.word import Fact, Word
from roguesweeper.solver.grading.grades import Insight, InsightPattern, Plain

_SIMPLEST = (InsightPattern.ONE_ONE, 1)
_ANOTHER = (InsightPattern.OVERLAP, 2)
"""Two insights with no pattern or depth in common. What only one of them gains is not promised."""


class Gain(NamedTuple):
    """Beyond what the rules alone give."""

    haul: Exact = 0
    wind: Exact = 0
    coins: Exact = 0
    tide: Exact = 0


class Prospect(NamedTuple):
    plain: Gain
    insight: Gain


def prospect(view: VoyageView, cell: Cell) -> Prospect:
    """That of a dig on a hidden cell."""
    one, other = (_gain(view, cell, insight) for insight in (_SIMPLEST, _ANOTHER))
    return Prospect(_gain(view, cell, None), Gain(*map(min, one, other)))


def favoured(view: VoyageView) -> Mask:
    """Of the hidden cells beside open ground, those that would gain more than the average."""
    visit, board = view.ashore()
    grades = {_SIMPLEST if is_insight else None for is_insight in _grades_that_vary(view)}
    if not grades:
        return 0
    haul, wind = visit.score.haul, visit.score.wind

    def worth(gain: Gain) -> Exact:
        return (haul + 1 + gain.haul) * (wind + gain.wind) + gain.coins + gain.tide

    cells = board.grid.cells(board.grid.grow(board.opened) & board.hidden)
    worths = {cell: sum(worth(_gain(view, cell, grade)) for grade in grades) for cell in cells}
    total = sum(worths.values())
    return board.grid.mask(cell for cell in cells if worths[cell] * len(cells) > total)


def _grades_that_vary(view: VoyageView) -> Iterator[bool]:
    """For each power that tells one cell from another, whether it answers only an insight."""
    for _, powers in in_play(view):
        for reaction in powers.reactions:
            is_of_a_dig = reaction.on in (Trigger.DIG, Trigger.PLAIN, Trigger.INSIGHT)
            if is_of_a_dig and _reads_the_cell(*reaction.conditions, *reaction.do):
                yield reaction.on is Trigger.INSIGHT
        for modifier in powers.modifiers:
            amounts = [modifier.add] if isinstance(modifier.add, Scaled) else []
            if modifier.stat is Stat.INSIGHT_WIND and _reads_the_cell(
                *modifier.conditions, *amounts
            ):
                yield True


def _reads_the_cell(*words: Word) -> bool:
    """A word that reads the insight or the outcome is told the cell too, but has no use for it."""
    needs = (word.needs() for word in words)
    return any(Fact.CELL in it and it.isdisjoint({Fact.INSIGHT, Fact.OUTCOME}) for it in needs)


def _gain(view: VoyageView, cell: Cell, insight: tuple[InsightPattern, int] | None) -> Gain:
    turn, (visit, board) = Turn.rehearsal(view), view.ashore()
    turn.is_in_storm, turn.skips_the_unsure = visit.storm, True
    moment = Moment(cell, before=view)
    digging.pay_for_dig(turn, moment)
    turn.score_stat(Stat.GROUND_HAUL, told.Reason.GROUND)
    digging.count_dig(turn, cell)
    moment = replace(moment, opened=1)
    turn.announce(Trigger.DIG, moment)
    if insight:
        supposed = Insight(*insight, clues=0, safe=board.grid.bit(cell), mines=0, credit=())
        scoring.pay_wind(turn, supposed, moment)
    else:
        scoring.pay_dig(turn, Plain(), moment)
    resolve(turn)
    parts = zip(Gain(), *map(_part, turn.events), strict=True)
    return Gain(*(to_places(sum(amounts)) for amounts in parts))


def _part(event: told.Event) -> Gain:
    match event:
        case told.ScoreChanged(cause=told.Source()):
            return Gain(event.haul, event.wind)
        case told.CoinsChanged(cause=told.Source()) if event.by > 0:
            return Gain(coins=event.by)
        case told.TideChanged(cause=told.Source()) if event.by > 0:
            return Gain(tide=event.by)
        case _:
            return Gain()
