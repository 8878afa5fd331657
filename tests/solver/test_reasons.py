from dataclasses import replace

import pytest

from roguesweeper.engine.kinds import PLAIN
from roguesweeper.engine.view import Tally, View
from roguesweeper.packs.models.mines import area_of
from roguesweeper.solver.deduction import deduce
from roguesweeper.solver.phrases import how_it_counts
from roguesweeper.solver.reasons import explain_hit, next_safe, reason_at
from roguesweeper.solver.wording import argument, sentence
from tests.kinds import KEG, SIREN, URCHIN


@pytest.mark.parametrize(
    ("text", "mines", "words"),
    [
        ("?1", 1, "The 1 at B1 needs one mine and has only one place left, so A1 is a mine."),
        ("*1?", 1, "The 1 at B1 already has its mine (A1), so C1 is safe."),
        (
            "????\n11~~",
            2,
            "The 1 at A2 needs one mine at A1 or B1. That is also all that the 1 at B2 needs, "
            "so C1 is safe.",
        ),
        (
            "????\n~12~",
            2,
            "The 2 at C2 needs two mines, but the 1 at B2 allows only one in B1 and C1, "
            "so D1 is a mine, and A1 is safe.",
        ),
        ("*~??", 1, "Every mine is accounted for, so C1 and D1 are safe."),
        (
            "?1??",
            1,
            "Only one mine is left to find; the 1 at B1 needs one mine among A1 and C1. "
            ""
            "That works only if D1 is safe.",
        ),
        (
            "*3?",
            {PLAIN: 1, KEG: 1},
            "A keg counts 2. The 3 at B1 gets 1 from A1, and must get 2 more from C1, "
            "so C1 is a keg.",
        ),
        (
            "*~\n1?\n~?",
            {PLAIN: 1, URCHIN: 1},
            "An urchin counts only straight up, down and across. The 1 at A2 gets 1 from A1, and "
            "must get nothing more from B2 and B3, so B2 is safe.",
        ),
    ],
)
def test_a_step_reads_as_plain_english(text, mines, words):
    view = View.parse(text, mines)
    assert sentence(deduce(view).steps[0], view) == words


def test_a_kind_goes_by_its_name():
    view = View.parse("? -1 ~ ?", {PLAIN: 1, replace(SIREN, name="Sea Witch"): 1})
    assert sentence(deduce(view).steps[0], view).endswith("A1 is a sea witch.")


def test_a_tally_is_named_by_its_line():
    view = View.parse("*?\n??", mines=2)
    view = replace(view, tallies=(Tally(view.grid.column(0), 1),))
    words = sentence(deduce(view).steps[0], view)
    assert words == "The total of column A already has its mine (A1), so A2 is safe."


def test_a_hint_keeps_only_the_steps_that_its_cell_rests_on():
    view = View.parse("1?1?~1?", mines=2)
    reason = next_safe(view)
    assert reason.cell == (0, 3)
    assert [step.clues for step in reason.steps] == [((0, 0),), ((0, 2),)]
    assert reason.evidence == view.grid.mask([(0, 0), (0, 2)])


def test_a_hint_prefers_the_cell_nearer_the_goal():
    view = View.parse("?1*~~~*1?", mines=2)
    assert next_safe(view, toward=view.grid.bit((0, 0))).cell == (0, 0)
    assert next_safe(view, toward=view.grid.bit((0, 8))).cell == (0, 8)


def test_a_hint_prefers_one_clue_to_two_however_far_it_is():
    view = View.parse("???~~~~~~*1?\n121~~~~~~~~~", mines=3)
    assert next_safe(view, toward=view.grid.bit((0, 1))).cell == (0, 11)


def test_a_hint_names_a_chest_only_when_the_clues_give_nothing():
    assert next_safe(View.parse("_~*1?", mines=1)).cell == (0, 4)
    view = View.parse("_~?1?", mines=1)
    assert next_safe(view).words(view) == "A1 is known to be safe."


def test_there_is_no_hint_for_a_coin_flip():
    assert next_safe(View.parse("?1?", mines=1)) is None


def test_a_long_hint_hides_no_step():
    view = View.parse("1?1?", mines=1)
    assert next_safe(view).words(view) == (
        "The 1 at A1 needs one mine and has only one place left, so B1 is a mine. "
        "The 1 at C1 already has its mine (B1), so D1 is safe."
    )


def test_a_hit_on_a_provable_mine_is_explained_without_repeating_a_step():
    view = View.parse("1?1?", mines=1)
    assert explain_hit(view, (0, 1)).words(view) == (
        "B1 had to be a mine. The 1 at A1 needs one mine and has only one place left, so B1 is a "
        "mine. D1 was safe to dig instead. The 1 at C1 already has its mine (B1), so D1 is safe."
    )


def test_a_hit_on_an_unknown_cell_shows_what_was_safe_instead():
    view = View.parse("?1?~*1?", mines=2)
    hindsight = explain_hit(view, (0, 0))
    assert (hindsight.mine, hindsight.safe.cell) == (None, (0, 6))
    assert hindsight.words(view).startswith("A1 could not yet be proved safe or mined. G1 was safe")


def test_after_a_hit_the_safe_cell_is_beside_it_even_if_an_easier_one_lies_far_off():
    view = View.parse("?????~~~*?\n11211~~~11", mines=3)
    assert next_safe(view, view.grid.bit((0, 1))).cell == (0, 9)
    assert explain_hit(view, (0, 1)).safe.cell in ((0, 0), (0, 2))


def test_a_step_that_leads_on_names_no_kind_for_a_safe_cell():
    keg = replace(PLAIN, id="keg", symbol="K", weight=2)
    view = View.parse("*1?\n~~~\n???", mines={PLAIN: 2, keg: 1})
    assert argument(next_safe(view).step, view, leads_on=True).endswith(", so C1 is safe.")


def test_a_hint_for_a_marked_cell_speaks_of_no_count_and_names_one_cell():
    view = View.parse("_~?1?~_", mines=1)
    reason = next_safe(view)
    assert "count" not in reason.where(view)
    assert reason.words(view) == "A1 is known to be safe."


def test_a_hint_by_count_says_so_and_what_each_clue_needs():
    view = View.parse("?1?~?", mines=1)
    reason = next_safe(view)
    assert reason.where(view) == "Look at B1 and the mine count."
    assert reason.words(view) == (
        "Only one mine is left to find; the 1 at B1 needs one mine among A1 and C1. "
        "That works only if E1 is safe."
    )


@pytest.mark.parametrize(
    ("area", "words"),
    [
        ("..x.. ..... x.o.x ..... ..x..", "down and across, from exactly two cells away"),
        ("..x.. ..x.. xxoxx ..x.. ..x..", "down and across, from one or two cells away"),
        ("x...x ..... ..o.. ..... x...x", "only diagonally, from exactly two cells away"),
        ("xxoxx", "only where its picture in the legend shows"),
    ],
)
def test_a_reminder_tells_how_far_a_kind_counts(area, words):
    kind = replace(PLAIN, area=area_of(tuple(area.split())))
    assert how_it_counts(kind).endswith(words)


def test_a_cell_of_which_an_insight_ruled_out_one_kind_is_not_laid_to_a_single_clue():
    view, cell = View.parse("?1???", {PLAIN: 1, KEG: 1}), (0, 0)
    not_a_plain_mine = (0, view.grid.bit(cell), 0)
    words = reason_at(view, cell, not_a_plain_mine).words(view)
    assert words == "A1 is safe: that follows from what you found earlier."
    assert explain_hit(view, (0, 2), not_a_plain_mine).safe.words(view) == words
