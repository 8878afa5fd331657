from dataclasses import replace

import pytest

from roguesweeper.campaign.ashore import goal
from roguesweeper.campaign.state import Stop
from roguesweeper.packs.models.places import StopKind
from tests.saving import reloaded
from tests.vocabulary.words import covers
from tests.voyages import at_stop, careful_action, changed, play, small_content

TRIAL = '[islands.trial]\nname = "Trial"\nwidth = 9\nheight = 7\ngoal = "feat"\npar = 5\n'


def landed(measure, least):
    until = f'until = [{{ check = "number", of = "{measure}", at_least = {least} }}]'
    return at_stop(Stop(StopKind.ISLAND, "trial"), small_content(TRIAL + until))


def at_goal(voyage):
    while not voyage.view.visit.goal_met:
        voyage, _ = play(voyage, careful_action(voyage.view))
    return voyage.view


@covers("Goal", "feat")
def test_a_feat_is_met_as_soon_as_its_conditions_hold():
    voyage = landed("digs", 3)
    assert (voyage.view.visit.par, voyage.view.visit.tide) == (5, 8)
    assert goal.instruction(voyage.view).startswith("Dig until you have 3 or more digs made.")
    voyage = reloaded(play(voyage, careful_action(voyage.view))[0])
    assert goal.progress(voyage.view) == "1/3"
    assert at_goal(voyage).visit.digs == 3


def test_a_feat_that_cannot_be_done_is_met_by_a_full_clear():
    voyage = landed("relics", 99)
    assert at_goal(changed(voyage, visit=replace(voyage.view.visit, tide=99))).visit.cleared


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (TRIAL, "until goes with"),
        (TRIAL + 'until = [{ check = "cell", is = "coast" }]', "cell needs a cell"),
        (
            TRIAL.replace("par = 5", 'until = [{ check = "island", is = "storm" }]'),
            "par cannot be measured",
        ),
    ],
)
def test_a_feat_that_could_not_be_played_is_refused(entry, message):
    with pytest.raises(ValueError, match=message):
        small_content(entry)
