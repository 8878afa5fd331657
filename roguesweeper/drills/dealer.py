"""Deals a drill by playing a board, taking every way on but the topic's until it alone is left."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace

from roguesweeper.drills.certainty import certain, certain_untaught
from roguesweeper.drills.openings import opening
from roguesweeper.drills.topics import PATTERN_OF_PART, Topic
from roguesweeper.engine.board import Board
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Mask
from roguesweeper.engine.random import Rng
from roguesweeper.solver.consistency import GaveUp
from roguesweeper.solver.deduction import pair_steps, steps_of
from roguesweeper.solver.geometry import pick
from roguesweeper.solver.grading.discovery import named
from roguesweeper.solver.grading.grades import InsightPattern
from roguesweeper.solver.patterns import need_of
from roguesweeper.solver.prover import TOP_TIER, Prover
from roguesweeper.solver.steps import Step

_MOST_TRIES = 600
DEEP = (InsightPattern.CHAIN, InsightPattern.MINE_COUNT, InsightPattern.WHAT_IF)
"""The patterns that no comparison of two clues finds."""
_FEWEST_CLUES, _FEWEST_UNDER_A_LAW = 6, 4
"""The clues that a drill must show. With fewer, the same positions keep coming round."""
_MOST_WHEN_WIDE = 11
"""The most hidden cells in a drill of a wide mine, whose clues are slow to compare."""
_FEWEST_DECOYS = 3
"""Undecided cells beside a clue that are not the answer, so that a guess seldom passes."""


@dataclass(frozen=True)
class Drill:
    topic: Topic
    """For a pattern that takes a rule, the rule that was dealt."""
    board: Board
    """Mines that single clues give away are flagged, or uncovered where their kind matters."""
    safe: Mask
    """Every cell that is certainly safe. None is plain, and each rests on the topic."""


def deal(topic: Topic, rng: Rng) -> Drill:
    """Raises `BadInput` for a mod's mine or rule that makes no drill."""
    for member in rng.shuffled(topic.members or (topic,)):
        for _ in range(_MOST_TRIES):
            with suppress(GaveUp):
                if (board := opening(member, rng)) and (drill := _played_out(member, board, rng)):
                    return drill
    raise BadInput(f"no position was found in which {topic.name} is the only way on")


def numbered(topic: Topic, seed: str, number: int) -> Drill:
    return deal(topic, Rng.of(seed, "drill", topic.key, number))


def _played_out(topic: Topic, board: Board, rng: Rng) -> Drill | None:
    prover = Prover(board.view)
    prover.settle(1)
    while (board.hidden & ~prover.mines).bit_count() > _FEWEST_DECOYS:
        if topic.special and not board.view.mines_left()[1]:
            break
        found = prover.mines if topic.special else 0
        if not (dug := prover.safe) and not found:
            own, other = _ways_on(topic, board, prover)
            if own and not other and _is_worth_asking(topic, board, prover, own):
                return Drill(topic, replace(board, flags=prover.mines), own)
            if not (dug := other & ~own or other or own or _a_gamble(board, rng)):
                break
        opened = board.opened | board.layout.cascade(dug, board.opened)
        board = replace(board, opened=opened, shown=board.shown | found)
        prover.see(board.view)
        prover.settle(1)
    return None


def _ways_on(topic: Topic, board: Board, prover: Prover) -> tuple[Mask, Mask]:
    """The safe cells that the topic finds, and some that can be found without it.

    Each test is dearer than the last, so it stops at the first that finds the second sort.
    """
    safe = board.hidden & board.layout.safe
    if topic.is_wide and board.hidden.bit_count() > _MOST_WHEN_WIDE:
        return 0, 0
    if topic.pattern in DEEP:
        return _deep_ways_on(topic, board, prover, safe)
    own, other = _compared(topic, prover)
    if other or not own:
        return own, other
    if topic.pattern in PATTERN_OF_PART.values():
        other = certain_untaught(topic, board, safe)
        return (own, other) if other else (own | certain(prover, safe & ~own), 0)
    return own, certain(prover, safe & ~own)


def _compared(topic: Topic, prover: Prover) -> tuple[Mask, Mask]:
    """The safe cells that comparing two clues proves: by the topic, and without it."""
    own = other = 0
    for step in pair_steps(prover):
        if not _is_about(topic, step):
            other |= _made_plain(step, prover)
        elif not other:
            own |= _made_plain(step, prover)
        if (own or other) and topic.pattern is InsightPattern.LAW:
            break  # Comparisons with a law are dear, and one is enough to go on.
    return own, other


def _made_plain(step: Step, prover: Prover) -> Mask:
    prover = prover.copy()
    prover.learn([(cells, kept) for kept, cells in step.after.cells.items()])
    prover.settle(1)
    return prover.safe


def _is_about(topic: Topic, step: Step) -> bool:
    if topic.pattern:
        return named(step) is topic.pattern
    return any(need_of(clue, step.before) is None for clue in step.team) or topic.reshapes


def _deep_ways_on(topic: Topic, board: Board, prover: Prover, safe: Mask) -> tuple[Mask, Mask]:
    explorer = prover.copy()
    if other := explorer.find_safe(2):
        return 0, other
    if not (own := certain(prover, safe)):
        return 0, 0
    if topic.pattern is InsightPattern.WHAT_IF:
        return own, explorer.find_safe()
    if other := certain_untaught(topic, board, own):
        return own, other
    for step in steps_of(explorer, TOP_TIER):
        if step.tier == TOP_TIER and named(step) not in (topic.pattern, InsightPattern.CHAIN):
            return 0, own
        if explorer.safe == own:
            return own, 0
    return explorer.safe, own & ~explorer.safe


def _is_worth_asking(topic: Topic, board: Board, prover: Prover, own: Mask) -> bool:
    clues = board.opened & ~board.layout.blanks
    decoys = board.grid.grow(board.opened) & board.hidden & ~(own | prover.mines)
    enough = max(_FEWEST_DECOYS, own.bit_count())
    fewest = _FEWEST_UNDER_A_LAW if topic.pattern is InsightPattern.LAW else _FEWEST_CLUES
    return clues.bit_count() >= fewest and decoys.bit_count() >= enough


def _a_gamble(board: Board, rng: Rng) -> Mask:
    """A safe cell to go on from when nothing can be proved, as a tool or luck would give."""
    cells = board.grid.grow(board.opened) & board.hidden & board.layout.safe
    return pick(cells, rng) if cells else 0
