"""What a seasoned player expects of an island, for judging powers before they are tried."""

from roguesweeper.packs.terms import Goal
from roguesweeper.packs.vocabulary.amounts import Measure
from roguesweeper.packs.vocabulary.conditions import Ground, State
from roguesweeper.packs.vocabulary.reactions import Trigger

PAR = {False: 23, True: 50}
"""By whether the island is a boss."""
DIGS_A_PAR = 1.1
ISLANDS_A_SEA = 4
SPECIAL_MINES, PLAIN_MINES = 6, 18
RINGED = 0.35
"""The share of the mines whose safe neighbours are all open on sailing."""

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
    Trigger.BOUNTY: 2,
    Trigger.SAIL: 1,
    Trigger.SINKING: 0.15,
}
"""How often on each island. Digs, hits and uses of tools depend on the captain and the boat."""

GOALS = {Goal.SWEEP: 0.15, Goal.SALVAGE: 0.35, Goal.CROSSING: 0.25, Goal.HUNT: 0.25}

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
    Measure.COUNTER: (0, 1, 2, 3, 5, 8),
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
    Measure.HIDDEN_NEIGHBOURS: (1, 2, 3, 4, 4, 5, 5, 6, 7),
    Measure.CLUE: (0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4),
    Measure.CELLS_OPENED: (1,) * 17 + (4, 8, 14),
    Measure.MINES_UNCOVERED: (0, 1, 1, 2, 2, 3),
    Measure.WORTH: (3, 6, 15),
}
"""Equally likely readings of each measure."""
