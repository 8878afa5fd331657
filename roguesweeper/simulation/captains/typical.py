"""Average figures of an island, for valuing a relic or a tool before it is used."""

from functools import cache
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from roguesweeper.packs.vocabulary.amounts import Measure, Scaled
from roguesweeper.packs.vocabulary.conditions import Ground, Number, Sequel
from roguesweeper.packs.vocabulary.effects import AnyEffect
from roguesweeper.packs.vocabulary.effects.chests import DestroyChest, Haul, Moor
from roguesweeper.packs.vocabulary.effects.gear import (
    GainRelic,
    GainSlot,
    ImproveRelic,
    LiftCurse,
    LoseRelic,
    OfferRelic,
    OfferTool,
    TransformRelic,
)
from roguesweeper.packs.vocabulary.effects.ground import (
    FindMines,
    OpenSafe,
    Pave,
    Sound,
    Survey,
    Uncover,
)
from roguesweeper.packs.vocabulary.effects.memory import Remember
from roguesweeper.packs.vocabulary.effects.supplies import Calm, GainMaxHull, GainTide, LoseMaxHull
from roguesweeper.packs.vocabulary.pictures import area_of
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.selectors import Anchor, Figure, Selector
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.solver.grading.grades import InsightPattern


class Island(NamedTuple):
    par: int
    digs: int
    """Those that its goal takes."""
    most_digs: int
    coins: int


ISLAND = Island(par=12, digs=13, most_digs=34, coins=6)
BOSS = Island(par=18, digs=20, most_digs=50, coins=10)
ISLANDS_A_SEA = 4
HULL = 8
CELLS_A_DIG = 1.7
SKILL = 1.35
"""What an expert without gear scores, over an island's own `score`."""
CHESTS, CHEST_WORTH = 1.5, 7
SPECIAL_SHARE = 0.25
RULED_SHARE = 0.4
DEED_SHARE = 0.1
"""The chance that a deed which is not yet remembered will be."""


class Sighting(NamedTuple):
    share: float
    depth: float


PATTERNS = {
    InsightPattern.ONE_ONE: Sighting(0.45, 1.05),
    InsightPattern.ONE_TWO: Sighting(0.18, 1.1),
    InsightPattern.OVERLAP: Sighting(0.1, 1.1),
    InsightPattern.ONE_TWO_ONE: Sighting(0.1, 2),
    InsightPattern.CHAIN: Sighting(0.05, 2.4),
    InsightPattern.ONE_TWO_TWO_ONE: Sighting(0.01, 3),
    InsightPattern.MINE_COUNT: Sighting(0.03, 1.7),
    InsightPattern.LAW: Sighting(0.06, 1.1),
    InsightPattern.READING: Sighting(0.02, 1.1),
}
RARE_PATTERN = Sighting(0.005, 2)
"""Any other."""
DEPTH = sum(share * depth for share, depth in PATTERNS.values())
MOST_PATTERNS, DEEPEST = 4, 2.4
"""What an island's insights tend to as they grow in number."""
SEQUELS = {Sequel.NEW: 0.5, Sequel.SAME: 0.27, Sequel.DIFFERENT: 0.58, Sequel.DEEPER: 0.18}

OCCASIONS = {
    Trigger.SEA: 0.2,
    Trigger.PORT: 0.45,
    Trigger.BUY: 0.5,
    Trigger.EVENT: 0.25,
    Trigger.CLEAR: 0.1,
    Trigger.STORM: 0.7,
    Trigger.WAVE: 0.3,
    Trigger.SINKING: 0.15,
}
"""How often, for each island, the triggers come that a forecast does not play out."""

SUNDRY_STATS: dict[Stat, tuple[int | None, float]] = {
    Stat.MAX_HULL: (HULL, 2.5),
    Stat.RELIC_SLOTS: (None, 10),
    Stat.TOOL_SLOTS: (None, 3),
    Stat.DESERTION: (None, -0.3),
    Stat.RELIC_PRICE: (60, -0.3),
    Stat.TOOL_PRICE: (35, -0.1),
    Stat.REPAIR_PRICE: (None, -0.6),
    Stat.REROLL_PRICE: (None, -0.2),
    Stat.BUYBACK: (None, 0.05),
    Stat.PORT_RELICS: (None, 2),
    Stat.PORT_TOOLS: (None, 1),
    Stat.PORT_STUDIES: (None, 1),
    Stat.STUDY_PRICE: (None, -0.3),
    Stat.SLOT_PRICE: (None, -0.05),
    Stat.IMPROVE_PRICE: (35, -0.15),
    Stat.LIFT_PRICE: (35, -0.03),
    Stat.MINE_PERCENT: (22, -0.2),
    Stat.SPECIAL_MINES: (3, 0.5),
    Stat.EXTRA_KINDS: (None, -0.5),
    Stat.RULE_CHANCE: (None, -0.01),
}
"""The stats that a forecast does not play out: the usual value of each, unless the pack sets it,
and the coins that one more is worth for each island."""

SUNDRY_EFFECTS: dict[type[AnyEffect], float] = {
    OfferRelic: 45,
    GainRelic: 35,
    TransformRelic: -10,
    Remember: 2,
    OfferTool: 25,
    LoseRelic: -55,
    GainMaxHull: 30,
    LoseMaxHull: -30,
    Haul: CHEST_WORTH,
    Moor: CHEST_WORTH,
    DestroyChest: -CHEST_WORTH,
    ImproveRelic: 35,
    LiftCurse: 10,
    GainSlot: 50,
}
"""In coins, the effects that a forecast does not play out."""

GROUNDS = {
    Ground.COAST: 0.3,
    Ground.INLAND: 0.7,
    Ground.MARKED: 0.1,
    Ground.JOINED: 0.9,
    Ground.APART: 0.1,
    Ground.BY_CHEST: 0.15,
    Ground.BY_MINE: 0.1,
    Ground.IN_LINE: 0.4,
    Ground.KNIGHTS_MOVE: 0.3,
    Ground.BY_CRATER: 0.2,
    Ground.ON_PATH: 0.2,
    Ground.KNOWN_SAFE: 0.12,
}

MEASURED: dict[Measure, tuple[int, ...]] = {
    Measure.HULL: (2, 4, 5, 6, 7, 8, 8, 8),
    Measure.MISSING_HULL: (0, 0, 0, 1, 2, 3, 4, 6),
    Measure.COINS: (5, 15, 25, 40, 60, 90),
    Measure.CHARGES: (0, 1, 2, 3, 4),
    Measure.CHESTS_LEFT: (0, 0, 1, 1, 2, 2),
    Measure.SPECIAL_KINDS: (0, 1, 1, 2, 2),
    Measure.MINES_SHOWN: (0, 0, 1, 2, 3, 5),
    Measure.OPEN_PERCENT: (25, 40, 50, 60, 70, 80, 90),
    Measure.FULL_ROWS: (0, 0, 0, 1, 1, 2),
    Measure.DISTANCE: (2, 3, 4, 5, 6, 7, 9),
    Measure.LEAP: (1, 1, 1, 1, 2, 2, 3, 6),
    Measure.HIDDEN_NEIGHBOURS: (1, 3, 3, 4, 4, 5, 5, 6, 7),
    Measure.CLUE: (0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 4),
    Measure.CELLS_OPENED: (1,) * 17 + (3, 5, 9),
    Measure.MINES_UNCOVERED: (0, 1, 1, 2, 2, 3),
    Measure.WORTH: (4, 4, 9, 12),
    **dict.fromkeys((Measure.FIRES, Measure.FOES, Measure.FOES_SUNK), (0, 1, 2, 3)),
    **dict.fromkeys((Measure.CRATERS, Measure.STEPS_LEFT), (1, 3, 5, 8)),
    **dict.fromkeys((Measure.CHAIN, Measure.LONGEST_CHAIN), (1, 2, 3, 4)),
    **dict.fromkeys((Measure.VOLLEY, Measure.FOES_ARRIVED), (0, 0, 1)),
    Measure.INSIGHT_RUN: (1,) * 12 + (2, 2, 2, 2, 3, 3, 4, 5),
    Measure.PLAIN_RUN: (0, 0, 0, 1, 1, 2, 2, 3, 4, 6),
    Measure.HINTS: (0,),
    Measure.DEPTH: (1,) * 15 + (2, 2, 2, 2, 3),
    Measure.MINES_PROVED: (0, 0, 0, 1, 1, 2),
    Measure.SAFE_PROVED: (1, 1, 1, 2, 2, 3, 3),
}
"""Equally likely readings of each measure that a forecast neither counts nor reads off the boat."""
_RARELY = 0.03


def digs_saved(effect: AnyEffect) -> float:
    """What an effect on the board usually saves, if it is well aimed."""
    match effect:
        case Uncover():
            return 2.4 * _span(effect.cells)
        case Sound():
            return 1.3 * _span(effect.cells)
        case Survey():
            return 0.2 * _span(effect.cells)
        case OpenSafe():
            return effect.count
        case FindMines():
            return effect.count * 0.6
        case GainTide(amount=amount):
            return amount if isinstance(amount, int) else amount.given(3)
        case Calm() | Haul() | Moor():
            return 2
        case Pave():
            return 0.3
        case _:
            return 0


def cells_opened(effect: AnyEffect) -> float:
    match effect:
        case Uncover():
            return 1.8 * _span(effect.cells)
        case OpenSafe():
            return effect.count
        case _:
            return 0


def _span(selector: Selector) -> float:
    """About how many steps of a way the cells cover."""
    width = 2 * selector.reach + 1
    span = {
        Figure.CELL: 0.6,
        Figure.SQUARE: width,
        Figure.CROSS: width * 0.45,
        Figure.SALTIRE: width * 0.6,
        Figure.ROW: 6,
        Figure.COLUMN: 5,
        Figure.ISLAND: 20,
    }[selector.shape]
    if selector.area:
        span = sqrt(len(area_of(selector.area)) + 1)
    anchors = {
        Anchor.CELL: 1,
        Anchor.LANDING: 0.2,
        Anchor.CHESTS: 1,
        Anchor.FAR_CHEST: 0.4,
        Anchor.GOAL: 1.5,
    }
    return span * anchors[selector.at] * (0.5 if selector.only else 1)


@cache
def amount_of(amount: Scaled) -> float:
    return fmean(map(amount.given, MEASURED[amount.per]))


@cache
def share_admitted(condition: Number) -> float:
    return max(_RARELY, fmean(map(condition.admits, MEASURED[condition.of])))
