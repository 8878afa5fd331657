"""Learning what a move would do by running the game's own handlers, and reading off the change."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from roguesweeper.campaign.ashore import digging, leaving, scoring
from roguesweeper.campaign.powers.effects import perform
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.reactions import resolve
from roguesweeper.campaign.powers.sources import in_play
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import Reason, Source
from roguesweeper.engine.actions import Dig
from roguesweeper.engine.grid import Cell
from roguesweeper.packs.vocabulary.reactions import Reaction, Trigger
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.packs.vocabulary.word import Word
from roguesweeper.solver.grading.grades import Insight, InsightPattern, Plain

SEED = "rehearsal"
"""Chances follow from the voyage's seed, but a player cannot work them out."""
USUAL_INSIGHT = Insight(InsightPattern.ONE_ONE, 1, clues=0, safe=1, mines=0, credit=())

# What the boat's belongings are worth in coins, where no rehearsal goes on to show it.
_OFFER = {"relics": 45, "tools": 25}
_RELIC, _REFIT, _STUDY, _MAX_HULL, _SLOT, _DEED, _CHARGE, _NEXT_TIDE = 40, 30, 12, 30, 50, 2, 2, 2.5


class Gain(NamedTuple):
    """How one view differs from an earlier one."""

    haul: float = 0
    wind: float = 0
    tide: float = 0
    hull: float = 0
    coins: float = 0
    chests: float = 0
    """In the worth of the island's chests, claimed or waiting."""
    other: float = 0
    """All else, at its worth in coins."""

    @classmethod
    def between(cls, before: VoyageView, after: VoyageView) -> Gain:
        return _holdings(after).plus(_holdings(before), -1)

    def plus(self, other: Gain, times: float = 1) -> Gain:
        return Gain(*[own + times * more for own, more in zip(self, other, strict=True)])


def _holdings(view: VoyageView) -> Gain:
    other = (
        sum(_OFFER[offer[0].rack] for offer in view.offers if offer)
        + _RELIC * len(view.relics)
        + _REFIT * (sum(view.levels.values()) + len(view.lifted))
        + _STUDY * sum(view.studies.values())
        + _MAX_HULL * view.extra_hull
        + _SLOT * view.extra_slots
        + _DEED * len(view.deeds)
        + _CHARGE * sum(view.tools.values())
        + _NEXT_TIDE * view.next_tide
    )
    if (visit := view.visit) is None:
        return Gain(hull=view.hull, coins=view.coins, other=other)
    haul, wind = float(visit.score.haul), float(visit.score.wind)
    chests = sum(chest.worth for chest in visit.chests if chest.fate != "destroyed")
    return Gain(haul, wind, visit.tide, view.hull, view.coins, chests, other - visit.storm_digs)


def rehearsed(view: VoyageView, act: Callable[[Turn], object]) -> VoyageView:
    """The view after the act and all that answers it. Effects that need the truth do nothing."""
    turn = Turn.rehearsal(view)
    act(turn)
    resolve(turn)
    return turn.view


def tallied(view: VoyageView) -> VoyageView:
    return rehearsed(view, leaving.tally) if any(reactions_to(view, Trigger.TALLY)) else view


def reactions_to(view: VoyageView, *triggers: Trigger) -> Iterator[Reaction]:
    return (it for _, entry in in_play(view) for it in entry.reactions if it.on in triggers)


def modified_stats(view: VoyageView) -> set[Stat]:
    return {modifier.stat for _, entry in in_play(view) for modifier in entry.modifiers}


needs_of = cache(Word.needs)


def dig(turn: Turn, cell: Cell, insight: Insight | None) -> None:
    """A safe dig whose grade is given. Without the truth, it counts as opening one cell."""
    moment = Moment(cell, before=turn.view, opened=1)
    digging.pay_for_dig(turn, moment)
    if turn.is_rehearsal:
        turn.score_stat(Stat.GROUND_HAUL, Reason.GROUND)
    else:
        closed = turn.board.hidden
        turn.play(Dig(cell))
        moment = replace(moment, opened=(closed & ~turn.board.hidden).bit_count())
    digging.count_dig(turn, cell)
    turn.announce(Trigger.DIG, moment)
    if insight:
        scoring.pay_wind(turn, insight, moment)
    else:
        scoring.pay_dig(turn, Plain(), moment)


def use_tool(turn: Turn, tool: str, cell: Cell) -> None:
    before = turn.view
    moment, was = Moment(cell, tool=tool, before=before), before.ashore().board
    turn.change_charges(tool, -1)
    turn.update_visit(tool_uses=turn.visit.tool_uses + 1)
    perform(turn, turn.content.tools[tool].do, Source("tools", tool), moment)
    now = turn.view.ashore().board
    opened, uncovered = now.opened & ~was.opened, now.uncovered & ~was.uncovered
    moment = replace(moment, opened=opened.bit_count(), uncovered=uncovered.bit_count())
    turn.announce(Trigger.TOOL, moment)
