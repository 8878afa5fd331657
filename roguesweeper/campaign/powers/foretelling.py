"""What reactions will take in answer to a moment ashore, known before it comes.

What a dig or a tool finds is hidden until it is done. So a reaction with a cost is judged in the
view in which the action was chosen, both here and when it fires, and the two cannot disagree.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from roguesweeper.campaign.powers.conditions import Situation
from roguesweeper.campaign.powers.effects import toll_of
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.prices import can_buy
from roguesweeper.campaign.powers.sources import in_play
from roguesweeper.campaign.powers.stats import situation
from roguesweeper.campaign.powers.tolls import Toll, most
from roguesweeper.campaign.powers.uses import progress, uses_left
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn_events import Source
from roguesweeper.packs.vocabulary.reactions import Reaction, Trigger

FORETOLD = (
    Trigger.STORM, Trigger.WAVE, Trigger.HIT, Trigger.TOOL,
    Trigger.CHEST, Trigger.GOAL, Trigger.CLEAR, Trigger.FOE_ARRIVES,
)  # fmt: skip
"""The moments that may follow from something hidden."""


def toll_on(view: VoyageView, trigger: Trigger, moment: Moment, times: int = 1) -> Toll:
    """What it takes if the trigger comes so many times in the next action, at the most."""
    toll = Toll()
    for source, number, reaction in costly(view, trigger):
        own_tool = source.table == "tools" and not moment.tool
        seen = foreseen(view, trigger, replace(moment, tool=source.id) if own_tool else moment)
        if seen.holds(reaction.conditions) and can_buy(seen, reaction.do, source):
            due = (progress(view, source, number, reaction) + times) // reaction.every
            left = uses_left(view, source, number, reaction)
            for _ in range(due if left is None else min(due, left)):
                toll += toll_of(seen, reaction.do, source)
    return toll


def dearest_toll_on(view: VoyageView, trigger: Trigger, moment: Moment, times: int) -> Toll:
    """The most that it takes for one of so many in one action. A reaction may wait for the last."""
    totals = (toll_on(view, trigger, moment, count) for count in range(times + 1))
    return most(later - earlier for earlier, later in pairwise(totals))


def costly(view: VoyageView, trigger: Trigger) -> Iterator[tuple[Source, int, Reaction]]:
    for source, powers in in_play(view):
        for number, reaction in enumerate(powers.reactions):
            if reaction.on is trigger and reaction.may_harm:
                yield source, number, reaction


def foreseen(view: VoyageView, trigger: Trigger, moment: Moment) -> Situation:
    """The view in which an action is chosen, with only what the trigger itself makes certain."""
    visit = view.ashore().visit
    match trigger:
        case Trigger.STORM | Trigger.WAVE:
            visit = replace(visit, tide=0)
        case Trigger.HIT:
            visit = replace(visit, other_hits=visit.other_hits + 1)
        case Trigger.TOOL:
            visit = replace(visit, tool_uses=visit.tool_uses + 1)
        case Trigger.CHEST:
            chests = (
                replace(it, fate="claimed") if it.cell == moment.cell else it for it in visit.chests
            )
            visit = replace(visit, chests=tuple(chests))
        case Trigger.GOAL | Trigger.CLEAR:
            visit = replace(visit, goal_met=visit.goal_met or trigger is Trigger.GOAL)
        case _:
            pass
    return situation(replace(view, visit=visit), moment)
