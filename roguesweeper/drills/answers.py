"""What is said of a drill: the deduction that it holds, and why any other cell will not do."""

from dataclasses import replace
from typing import NamedTuple

from roguesweeper.drills.certainty import without_count
from roguesweeper.drills.dealer import DEEP, Drill
from roguesweeper.engine.english import counted, with_article
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.notation import cell_name
from roguesweeper.review.position import ReviewPosition
from roguesweeper.review.remarks import Remark, must_be_a_mine, unproved, why
from roguesweeper.solver.grading.grades import Insight, InsightPattern, Lucky
from roguesweeper.solver.odds import odds
from roguesweeper.solver.suppositions import refutation

_MOST_COMPARED = 3
_LONGEST_OBJECTION = 300
"""Characters. Past that, a layout with a mine on the cell is shown in place of the proof."""


class Solution(NamedTuple):
    cell: Cell
    name: str
    remark: Remark
    is_worked: bool = True
    """Whether the remark goes through the steps, and does not only state the result."""


def solution(drill: Drill, cell: Cell) -> Solution:
    """The deduction that proves one of the drill's safe cells."""
    position, topic = _position(drill), drill.topic
    if topic.pattern is InsightPattern.WHAT_IF:
        refuted = refutation(drill.board.view, cell, is_mine=False)
        remark = Remark.of(refuted) if refuted else _by_every_layout(position, cell)
        return Solution(cell, topic.name, remark, is_worked=bool(refuted))
    grade = position.verdict(cell)
    assert isinstance(grade, Insight), "no safe cell of a drill is plain"
    remark, view = why(position, cell, grade), drill.board.view
    if topic.special and not view.stocks_at(cell):
        kind, name = with_article(topic.special.kind.name), cell_name(cell)
        words = f"No plain mine is left to find, and {kind} cannot lie at {name}. So it is safe."
        remark = replace(remark, words=words)
    return Solution(cell, topic.pattern.label if topic.pattern in DEEP else grade.label, remark)


def clearest_solution(drill: Drill) -> Solution:
    direct = 0
    for lead in _position(drill).insights.waiting:
        direct |= lead.clearest_cells & drill.safe
    near = drill.safe & drill.board.grid.grow(drill.board.opened)
    cells = drill.board.grid.cells(direct or near or drill.safe)[:_MOST_COMPARED]
    solutions = (solution(drill, cell) for cell in cells)
    return min(solutions, key=lambda it: (not it.is_worked, len(it.remark.words)))


def objection(drill: Drill, cell: Cell) -> Remark:
    """Why a hidden cell is the wrong answer: it is a mine, or it could be one."""
    position, layout = _position(drill), drill.board.layout
    if layout.kind_at(cell):
        proof = must_be_a_mine(position, cell)
        if proof and len(proof.words) <= _LONGEST_OBJECTION:
            return proof
        return unproved(position, cell, layout.placed)
    grade = position.verdict(cell)
    if isinstance(grade, Lucky):
        return unproved(position, cell, grade.placed)
    # The grade's search has given up where the dealer's did not.
    return Remark("Some layout that fits every clue has a mine there.")


def _position(drill: Drill) -> ReviewPosition:
    return ReviewPosition.of(drill.board)


def _by_every_layout(position: ReviewPosition, cell: Cell) -> Remark:
    view, name = position.view, cell_name(cell)
    bit, undecided = view.grid.bit(cell), view.hidden & ~view.flags
    words = f"Suppose a mine at {name}. However the other mines are laid, some clue fails."
    if cell not in odds(without_count(position.board.view)).safe:
        left = counted(view.mines - view.flags.bit_count(), "mine(s)")
        words = (
            f"Suppose a mine at {name}. The clues can still be met, but in no way that comes to "
            f"exactly the {left} still to find."
        )
    return Remark(f"{words} So {name} is safe.", view.grid.grow(undecided) & view.opened, bit)
