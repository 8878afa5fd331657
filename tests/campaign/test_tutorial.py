import tomllib
from dataclasses import replace

import pytest
from pydantic import ValidationError

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.tutorial import begin_lesson, coaching, proved_island, syllabus
from roguesweeper.engine.actions import Dig, Flag
from roguesweeper.engine.errors import BadInput
from roguesweeper.packs.migrations import OldEntry, migrate_entry
from roguesweeper.packs.models.lessons import Lesson
from roguesweeper.packs.models.places import Island
from tests.voyages import play, small_content

LESSON = """
name = "Corner"
order = 1
goal = "salvage"
tide = 5
chests = [9, 2]
map = ["..*.$", "@...+", "....*", "~~~.$"]
tier = 2
before_goal = [
    { say = "flag", clues = ["B1"], flag = ["C1"] },
    { say = "dig", dig = ["E2"] },
    { say = "go on" },
]
after_goal = [{ say = "loot", claim = ["E1"] }, { say = "sail" }]
"""


def lesson(**changes):
    return Lesson.model_validate(tomllib.loads(LESSON) | changes)


def said_after(*actions):
    voyage, _ = play(begin_lesson(small_content(), lesson()), *actions)
    return coaching(lesson(), voyage.view).words


def test_a_lesson_lands_with_its_own_tide_chests_and_tools():
    view = begin_lesson(small_content(), lesson(tools=["sextant"]), coins=7).view
    assert (view.visit.tide, view.coins, list(view.tools)) == (5, 7, ["sextant"])
    assert {chest.cell: chest.worth for chest in view.visit.chests} == {(0, 4): 9, (3, 4): 2}
    assert view.stop.template(view.content).name == "Corner"


def test_a_lesson_and_an_island_read_one_drawing_alike():
    rows = ["~@....~", "~......", ".......", "....!..", "~.....~"]
    quiet = {"before_goal": [{"say": ""}], "after_goal": [{"say": ""}], "chests": []}
    drawn = lesson(map=rows, goal="hunt", **quiet).drawn
    island = Island(name="Cay", goal="hunt", map=rows)
    assert island.drawing() == replace(drawn, mines=())
    assert drawn.mines == (("*", drawn.grid.bit((3, 4))),)


def test_a_lesson_may_name_a_mine_twice():
    view = begin_lesson(small_content(), lesson(mines=["keg", "keg"])).view
    assert view.stop.template(view.content).mines == ("keg",)


def test_a_feat_in_a_lesson_of_an_older_mod_becomes_a_sweep():
    old = OldEntry("lessons", {"goal": "feat"})
    assert [note.path for note in migrate_entry(old, 3)] == [("goal",)]
    assert old.data == {"goal": "sweep"}


def test_the_coach_moves_on_as_each_thing_is_done():
    assert said_after() == "flag"
    assert said_after(Flag((0, 2))) == "dig"
    assert said_after(Flag((0, 2)), Dig((1, 4))) == "loot"
    assert said_after(Flag((0, 2)), Dig((1, 4)), Dig((0, 4))) == "sail"


def test_the_coach_goes_back_to_a_flag_that_is_lifted():
    assert said_after(Flag((0, 2)), Flag((0, 2))) == "flag"


def test_a_mine_that_was_hit_needs_no_flag():
    assert said_after(Dig((0, 2))) == "dig"


def test_a_player_who_digs_on_is_not_nagged_about_a_flag():
    prompts = [{"say": "flag", "flag": ["C1"]}, {"say": "dig", "dig": ["D1"]}, {"say": "go on"}]
    flagless = lesson(before_goal=prompts)
    voyage, _ = play(begin_lesson(small_content(), flagless), Dig((0, 3)))
    assert coaching(flagless, voyage.view).words == "go on"


def test_sailing_from_a_lesson_pays_like_any_island():
    voyage, _ = play(begin_lesson(small_content(), lesson(), coins=0), Dig((1, 4)), do.Sail())
    assert voyage.view.coins == 5 + 4


def test_lessons_are_played_by_their_order_and_not_by_their_ids():
    lessons = {"a": lesson(name="Last", order=9), "b": lesson(name="First", order=2)}
    content = small_content().model_copy(update={"lessons": lessons})
    assert [each.name for each in syllabus(content)] == ["First", "Last"]


@pytest.mark.parametrize(
    ("drawing", "cause"),
    [
        ("@..* ....", "without a guess"),
        ("@.~. ..~$", "no path"),
        ("@..Z ....", "'Z', which is the symbol of none of its mines"),
    ],
)
def test_an_unfair_map_is_refused_with_its_cause(drawing, cause):
    quiet = {"before_goal": [{"say": ""}], "after_goal": [{"say": ""}]}
    unfair = lesson(map=drawing.split(), goal="sweep", chests=[3] * drawing.count("$"), **quiet)
    with pytest.raises(BadInput, match=cause):
        proved_island(small_content(), unfair)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"map": ["@.+", ".."]}, "differ in length"),
        ({"map": ["..+$$"]}, "exactly one @"),
        ({"chests": [3]}, "has 2 chests"),
        ({"goal": "sweep"}, r"a sweep cannot hold '\+'"),
        ({"map": ["@.+$$", "..?.."]}, r"cannot hold '\?'; draw ~ for water, .* \$ for a chest"),
        ({"goal": "feat"}, "goal cannot be feat in a lesson"),
        ({"after_goal": [{"say": "", "dig": ["C1"]}]}, "C1 is a mine"),
        ({"after_goal": [{"say": "", "flag": ["D1"]}]}, "D1 is safe"),
        ({"after_goal": [{"say": "", "clues": ["A4"]}]}, "A4 is not land"),
        ({"after_goal": [{"say": "", "claim": ["D1"]}]}, "D1 is not a chest"),
    ],
)
def test_a_mistake_in_a_lesson_is_named(changes, cause):
    with pytest.raises(ValidationError, match=cause):
        lesson(**changes)
