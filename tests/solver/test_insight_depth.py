"""An insight that rests on several deductions is named by the deepest, and its depth is capped."""

from roguesweeper.engine.view import View
from roguesweeper.solver.grading.grader import Grader


def grade(drawing, mines, cell):
    return Grader(View.parse("\n".join(drawing.split()), mines)).grade(cell)


def test_depth_stops_at_five():
    # It takes a chain and two counts of the mines, each of depth 3.
    assert grade("1?2??? ???2?? ?22??2 ????3?", 6, (0, 5)).depth == 5


def test_an_insight_is_named_by_its_deepest_deduction():
    # A 1-2-1 down the left side, of depth 2, and then a count of the mines, of depth 1.
    insight = grade("1???11 2??3?1 1????? ??????", 5, (3, 2))
    assert (insight.pattern, insight.depth) == ("1-2-1", 3)
