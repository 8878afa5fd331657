"""Average figures of an island, for valuing a relic or a tool before it is used."""

from functools import cache
from statistics import fmean

from roguesweeper.packs.vocabulary import effects as words
from roguesweeper.packs.vocabulary.amounts import Measure, Scaled
from roguesweeper.packs.vocabulary.conditions import Ground, Number, State
from roguesweeper.packs.vocabulary.effects import AnyEffect
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.selectors import Anchor, Figure, Selector

PAR = {False: 23, True: 50}
"""By whether the island is a boss."""
DIGS_A_PAR = 1.1
ISLANDS_A_SEA = 4
HULL = 8
HEFT = 12
RINGED_MINES = {False: 9, True: 17}
"""Those whose safe neighbours are all open on sailing."""
SPECIAL_SHARE = 0.25

TIMES: dict[Trigger, float] = {
    Trigger.SEA: 0.2,
    Trigger.PORT: 0.35,
    Trigger.BUY: 0.5,
    Trigger.EVENT: 0.25,
    Trigger.LAND: 1,
    Trigger.CHEST: 2,
    Trigger.GOAL: 1,
    Trigger.CLEAR: 0.2,
    Trigger.STORM: 0.7,
    Trigger.WAVE: 0.6,
    Trigger.SAIL: 1,
    Trigger.SINKING: 0.15,
}
"""How often on each island. Digs, hits, tools and bounty depend on more than the trigger."""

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
    Ground.KNOWN_SAFE: 0.12,
}

STATES = {
    State.BEFORE_GOAL: 0.7,
    State.AFTER_GOAL: 0.3,
    State.STORM: 0.3,
    State.CALM: 0.7,
    State.RULED: 0.4,
}

MEASURED: dict[Measure, tuple[int, ...]] = {
    Measure.HULL: (2, 4, 5, 6, 7, 8, 8, 8),
    Measure.MISSING_HULL: (0, 0, 0, 1, 2, 3, 4, 6),
    Measure.COINS: (5, 20, 40, 60, 80, 120),
    Measure.RELICS: (2, 3, 4, 5, 5),
    Measure.EMPTY_SLOTS: (0, 0, 1, 2, 3),
    Measure.CHARGES: (0, 1, 2, 3, 4),
    Measure.SEA: (1, 2, 2, 3, 3),
    Measure.COUNTER: (1, 3, 6, 10, 15, 20),
    Measure.TIDE: (0, 0, 2, 4, 7, 11, 16, 24),
    Measure.DIGS: (2, 7, 12, 17, 22, 28, 40),
    Measure.STREAK: (2, 7, 12, 17, 22, 28, 40),
    Measure.HITS: (0, 0, 0, 0, 1),
    Measure.TOOL_USES: (0, 0, 1, 1, 2, 3),
    Measure.CHESTS_CLAIMED: (0, 1, 2, 2, 3),
    Measure.CHESTS_LEFT: (0, 1, 1, 2, 3),
    Measure.SPECIAL_KINDS: (0, 1, 1, 2, 2),
    Measure.MINES_SHOWN: (0, 0, 1, 2, 3, 5),
    Measure.OPEN_PERCENT: (25, 40, 50, 60, 70, 80, 100),
    Measure.FULL_ROWS: (0, 0, 0, 1, 1, 2),
    Measure.DISTANCE: (3, 5, 6, 8, 9, 11, 13),
    Measure.LEAP: (1, 1, 1, 1, 2, 2, 3, 6),
    Measure.HIDDEN_NEIGHBOURS: (1, 3, 3, 4, 4, 5, 5, 6, 7),
    Measure.CLUE: (0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4),
    Measure.CELLS_OPENED: (1,) * 17 + (4, 8, 14),
    Measure.MINES_UNCOVERED: (0, 1, 1, 2, 2, 3),
    Measure.WORTH: (3, 6, 15),
}
"""Equally likely readings of each measure."""
_FEW = (1, 2, 3)
_RARELY = 0.03


def digs_saved(effect: AnyEffect) -> float:
    """What an effect on the board usually saves, if it is well aimed."""
    match effect:
        case words.Uncover():
            return 2.4 * _span(effect.cells)
        case words.Sound():
            return 1.3 * _span(effect.cells)
        case words.Survey():
            return 0.2 * _span(effect.cells)
        case words.OpenSafe():
            return effect.count
        case words.FindMines():
            return effect.count * 0.6
        case words.GainTide():
            return amount_of(effect.amount)
        case words.Calm() | words.Haul() | words.Moor():
            return 2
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
    anchors = {
        Anchor.CELL: 1,
        Anchor.LANDING: 0.2,
        Anchor.CHESTS: 1,
        Anchor.FAR_CHEST: 0.4,
        Anchor.GOAL: 1.5,
    }
    return span * anchors[selector.at] * (0.5 if selector.only else 1)


@cache
def amount_of(amount: int | Scaled) -> float:
    if isinstance(amount, int):
        return amount
    return fmean(map(amount.given, MEASURED.get(amount.per, _FEW)))


@cache
def share_admitted(condition: Number) -> float:
    return max(_RARELY, fmean(map(condition.admits, MEASURED.get(condition.of, _FEW))))
