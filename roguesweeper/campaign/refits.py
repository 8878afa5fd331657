"""Lasting gains other than gear: improved relics, lifted curses, studied patterns, more slots."""

from roguesweeper.campaign import racks
from roguesweeper.campaign.powers.stats import slots
from roguesweeper.campaign.saved_types import MAX_AMOUNT
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn import Turn, added
from roguesweeper.campaign.turn_events import CurseLifted, Improved, SlotGained, Source, Studied
from roguesweeper.packs.vocabulary.stats import STATS, Stat
from roguesweeper.solver.grading.grades import InsightPattern


def studied_wind(view: VoyageView, pattern: InsightPattern) -> int:
    """What the voyage's studies add to each insight of that pattern."""
    return view.studies.get(pattern, 0) * view.content.voyage.study_wind(pattern)


def has_room_for_a_slot(view: VoyageView) -> bool:
    return slots(view, "relics") < STATS[Stat.RELIC_SLOTS].high


def improve(turn: Turn, relic: str) -> None:
    before = turn.view
    turn.update(levels=added(before.levels, relic, 1))
    turn.events.append(Improved(relic))
    racks.fill_capacities(turn, before, Source("relics", relic))


def lift(turn: Turn, relic: str) -> None:
    before = turn.view
    turn.update(lifted=(*before.lifted, relic))
    turn.events.append(CurseLifted(relic))
    racks.fill_capacities(turn, before, Source("relics", relic))


def study(turn: Turn, pattern: InsightPattern) -> None:
    if turn.view.studies.get(pattern, 0) < MAX_AMOUNT:
        turn.update(studies=added(turn.view.studies, pattern, 1))
        turn.events.append(Studied(pattern))


def add_slot(turn: Turn) -> None:
    if has_room_for_a_slot(turn.view):
        turn.update(extra_slots=turn.view.extra_slots + 1)
        turn.events.append(SlotGained())
