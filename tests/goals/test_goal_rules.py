"""What each goal says of itself. Dealing and winning them are tested in `tests/campaign`."""

import pickle

import pytest

from roguesweeper.campaign.actions import Fire
from roguesweeper.campaign.ashore.goal import progress as goal_progress
from roguesweeper.engine.actions import Dig, Flag
from roguesweeper.goals.base import Targets
from roguesweeper.packs.terms import Goal
from tests.fighting import LONE, on_the_range
from tests.voyages import ashore, play

PROGRESS = {
    Goal.SWEEP: ("L.. ***", Dig((0, 1)), "1/3 open", "2/3 open"),
    Goal.SALVAGE: ("LX.X ****", Dig((0, 1)), "⌂ 0/2", "⌂ 1/2"),
    Goal.CROSSING: ("L.X ***", Dig((0, 1)), "☼ 2 cells", "☼ 1 cell"),
    Goal.HUNT: ("L*.M. *****", Dig((0, 2)), "◉ 5 not dug", "◉ 4 not dug"),
    Goal.FEAT: ("L.. ***", Dig((0, 1)), "not yet", "not yet"),
    Goal.BATTLE: (None, Fire(LONE), "2 afloat", "1 afloat"),
}


@pytest.mark.parametrize("goal", Goal)
def test_progress_follows_the_play(goal):
    drawing, action, before, after = PROGRESS[goal]
    voyage = (
        ashore(drawing, goal) if drawing else on_the_range(("raider", 0), ("raider", 9), goal=goal)
    )
    assert goal_progress(voyage.view) == before
    assert goal_progress(play(voyage, action)[0].view) == after


@pytest.mark.parametrize("cell", [(1, 3), (0, 4)], ids=["a mine", "a safe cell"])
def test_a_hunt_counts_no_flagged_cell_whether_the_flag_is_right_or_wrong(cell):
    voyage, _ = play(ashore("L*.M. *****", Goal.HUNT), Flag(cell))
    assert goal_progress(voyage.view) == "◉ 4 not dug"


@pytest.mark.parametrize("goal", Goal)
def test_a_goal_has_its_words(goal):
    rules = goal.rules
    assert rules.instruction.endswith(".")
    assert [other for other in Goal if other.rules.sign == rules.sign] == [goal]
    assert bool(rules.target_name) == (rules.targets is not Targets.NONE)


def test_the_usual_shares_make_a_whole():
    assert sum(goal.rules.usual_share for goal in Goal) == pytest.approx(1)


@pytest.mark.parametrize("goal", Goal)
def test_a_goal_is_found_by_its_name_and_reaches_another_process(goal):
    assert Goal(str(goal)) is goal
    assert pickle.loads(pickle.dumps(goal)) is goal
