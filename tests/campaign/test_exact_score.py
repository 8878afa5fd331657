"""Nothing is lost to rounding between relics."""

from dataclasses import replace
from fractions import Fraction

import pytest

from roguesweeper.campaign.ashore.departure import tally_now
from roguesweeper.engine.figures import factors_of, in_full, in_short, rounded, to_places
from roguesweeper.engine.random import Rng
from tests.vocabulary.scenes import after
from tests.vocabulary.scored import CHEST, HIT, ONE_ONE, ONE_TWO_ONE, on, score_after, scored
from tests.voyages import changed


def test_a_percentage_of_a_wind_of_one_counts():
    voyage = scored(on("tally", 'effect = "multiply_wind", percent = 45'))
    score = tally_now(after(voyage, CHEST)).score
    assert (score.haul, score.wind, score.total) == (7, Fraction("1.45"), 10)


def test_a_modifier_keeps_its_fraction_and_a_whole_sum_is_an_int():
    voyage = scored('modifiers = [{ stat = "ground_haul", multiply = 1.5 }]')
    assert score_after(voyage, ONE_ONE)[0] == Fraction("1.5")
    haul, _ = score_after(voyage, ONE_ONE, ONE_TWO_ONE)
    assert (haul, type(haul)) == (3, int)


def test_a_slip_keeps_its_exact_share_but_never_less_than_one():
    assert score_after(scored(wind=3), HIT)[1] == Fraction("1.5")
    assert score_after(scored(wind=Fraction("1.5")), HIT)[1] == 1


def test_in_the_storm_a_modifier_takes_nothing_from_a_gain_that_is_not_made():
    voyage = scored('modifiers = [{ stat = "insight_wind", add = -1 }]')
    stormy = changed(voyage, visit=replace(voyage.view.visit, tide=0))
    assert score_after(stormy, ONE_ONE) == (0, 1)


def test_no_run_of_factors_lengthens_the_decimals():
    voyage = scored(on("dig", 'effect = "multiply_wind", by = 1.0123456789') * 5)
    score = after(voyage, ONE_ONE, ONE_TWO_ONE, CHEST).visit.score
    assert all(10**6 % share.wind.denominator == 0 for share in score.shares.values())


@pytest.mark.parametrize(
    ("number", "full", "short"),
    [
        ("1.45", "1.45", "1.45"),
        ("2.1025", "2.1025", "2.1"),
        ("-0.5", "-0.5", "-0.5"),
        ("0.001", "0.001", "0.001"),
        ("123.46", "123.46", "123.5"),
        ("1204.125", "1,204.125", "1,204"),
        ("1234567.5", "1,234,567.5", "1.23M"),
    ],
)
def test_decimals_are_written_to_be_read(number, full, short):
    assert (in_full(Fraction(number)), in_short(Fraction(number))) == (full, short)


def test_the_factors_shown_multiply_to_the_score():
    assert factors_of(40, Fraction("2.1025")) == ("40", "2.1")
    assert factors_of(1000, Fraction("2.1026")) == ("1,000", "2.103")
    rng = Rng.of("factors")
    for _ in range(200):
        haul, wind = (to_places(Fraction(rng.below(10**9), 10**6)) for _ in range(2))
        one, other = (Fraction(it.replace(",", "")) for it in factors_of(haul, wind))
        assert rounded(one * other) == rounded(haul * wind)
