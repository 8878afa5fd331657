from collections import Counter
from dataclasses import replace

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign import port
from roguesweeper.campaign.ashore.departure import departure, tally_now
from roguesweeper.campaign.ashore.scoring import follow_insights, grade_of, waiting
from roguesweeper.campaign.explanation import explanation_of
from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.score import MAX_FACTOR
from roguesweeper.campaign.state import Phase, Status, Stop
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import Graded, Reason, SeaEntered, Source
from roguesweeper.engine.actions import Chord, Dig, Flag
from roguesweeper.engine.board import Board
from roguesweeper.engine.errors import Refused
from roguesweeper.engine.figures import in_short
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.random import Rng
from roguesweeper.engine.setup import Setup
from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.terms import Goal
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.solver.geometry import pick, pick_many
from roguesweeper.solver.grading.grades import Lucky
from roguesweeper.storage.snapshot.reading import read_snapshot
from roguesweeper.storage.snapshot.writing import save_text
from tests.saved_runs import snapshot
from tests.solver.invented import fitting_layouts
from tests.vocabulary.scenes import PORT, after, arrived, game, island
from tests.vocabulary.scored import (
    CHEST,
    GOAL,
    HIT,
    LUCKY,
    ONE_ONE,
    ONE_TWO_ONE,
    PLAIN,
    on,
    relic,
    score_after,
    scored,
)
from tests.voyages import at_stop, changed, on_board, play

SAILS = relic(
    "topsail", 'reactions = [{ on = "tally", do = [{ effect = "gain_wind", amount = 4 }] }]'
) + relic(
    "spinnaker", 'reactions = [{ on = "tally", do = [{ effect = "multiply_wind", by = 2.0 }] }]'
)


def test_a_deduction_pays_once_whichever_of_its_cells_is_dug():
    assert (
        score_after(scored(), ONE_TWO_ONE, PLAIN)
        == score_after(scored(), PLAIN, ONE_TWO_ONE)
        == (2, 3)
    )


def test_the_count_of_waiting_insights_falls_as_they_are_found():
    counts = [len(waiting(after(scored(), *digs))) for digs in ([], [ONE_ONE], [ONE_ONE, PLAIN])]
    assert counts == [counts[0], counts[0] - 1, counts[0] - 2]


def test_a_chord_is_graded_dig_by_dig_and_stops_at_a_lucky_one():
    _, events = play(scored(), Flag((0, 1)), Chord((1, 1)))
    assert [event.grade.pattern for event in events if isinstance(event, Graded)] == ["1-2-1"]
    view = after(scored(drawing="*.X ~.~ ~L~"), Flag((0, 0)), Chord((1, 1)))
    assert (view.visit.digs, view.visit.score.lucky_digs) == (1, 1)


def test_a_lucky_dig_halves_the_wind_and_shows_how_it_could_have_been_a_mine():
    view = after(scored(wind=9), LUCKY)
    advice = view.visit.advice
    assert (view.visit.score.wind, advice.kind) == (4.5, "lucky")
    assert view.board.grid.cells(advice.supposed[0]) == [LUCKY.cell]
    assert (
        explanation_of(view).words
        == "T1 was not proved safe: a mine there would have fitted every clue too."
    )


@pytest.mark.parametrize("telling", [do.AskHint(of_insight=True), replace(HIT, cell=(0, 1))])
def test_a_deduction_that_the_game_has_told_pays_nothing(telling):
    voyage = scored(drawing="X*.*. ..... L....", coins=2)
    assert after(voyage, telling, ONE_TWO_ONE).visit.score.found == ()


@pytest.mark.parametrize(
    ("rack", "wind"), [(("topsail", "spinnaker"), 14), (("spinnaker", "topsail"), 10)]
)
def test_the_order_of_the_rack_decides_the_tally(rack, wind):
    voyage, _ = play(scored(extra=SAILS, relics=rack), ONE_TWO_ONE, GOAL)
    tally = tally_now(voyage.view)
    assert [line.cause for line in tally.played] == [
        Reason.LANDING,
        Reason.GROUND,
        Reason.INSIGHT,
        Reason.GOAL,
    ]
    assert [line.cause for line in tally.closing] == [Source("relics", name) for name in rack]
    assert tally.score.total == after(voyage, do.Sail()).record.score == 12 * wind


def test_the_rack_is_arranged_only_afloat_and_the_oldest_relic_stays_the_oldest():
    voyage = arrived(
        PORT,
        on("buy", 'effect = "lose_relic", which = "oldest"'),
        extra=SAILS,
        coins=99,
        relics=("topsail", "charm"),
    )
    voyage, _ = play(voyage, do.Arrange("topsail", 1))
    assert voyage.view.relics == ("charm", "topsail")
    assert after(voyage, do.Buy(voyage.view.port.wares[-1])).relics == ("charm",)
    with pytest.raises(Refused, match="lashed down"):
        play(scored(extra=SAILS, relics=("topsail",)), do.Arrange("topsail", 0))


def test_relics_that_repeat_each_other_do_nothing():
    voyage = scored(
        'repeats = "next"', extra=relic("echo", 'repeats = "previous"'), relics=("charm", "echo")
    )
    assert score_after(voyage, ONE_TWO_ONE) == (1, 3)


def test_an_improvement_replaces_the_powers_and_a_curse_holds_until_it_is_lifted():
    powers = """
    modifiers = [{ stat = "max_hull", add = 1 }]
    improvements = [{ price = 30, modifiers = [{ stat = "max_hull", add = 4 }] }]
    curse = { price = 20, modifiers = [{ stat = "max_hull", add = -3 }] }
    """
    voyage = arrived(PORT, powers, coins=50, hull=6)
    assert port.services(voyage.view) == {do.Improve("charm"): 30, do.Lift("charm"): 20}
    voyage, _ = play(voyage, do.Improve("charm"))
    assert (value(voyage.view, Stat.MAX_HULL), voyage.view.hull) == (9, 9)
    voyage, _ = play(voyage, do.Lift("charm"))
    assert (voyage.view.hull, voyage.view.coins, port.services(voyage.view)) == (12, 0, {})
    with pytest.raises(Refused, match="does not offer"):
        play(voyage, do.Improve("charm"))


@pytest.mark.parametrize(("quota", "hull"), [(36, 8), (37, 7), (48, 7), (49, 6), (10**6, 4)])
def test_a_shortfall_costs_the_hull_that_was_stated(quota, hull):
    voyage, _ = play(scored(quota=quota), ONE_TWO_ONE, GOAL)
    assert 8 - departure(voyage.view).hull == after(voyage, do.Sail()).hull == hull


def test_a_shortfall_that_would_sink_the_boat_says_so():
    voyage, _ = play(scored(quota=999, hull=2), GOAL)
    assert departure(voyage.view).ends_voyage
    view = after(voyage, do.Sail())
    assert (view.status, view.coins, view.record.islands[-1].hull_lost) == (Status.SUNK, 0, 2)


def test_sailing_pays_what_was_stated_relics_included():
    voyage, _ = play(scored(on("sail", 'effect = "gain_coins", amount = 19')), GOAL)
    assert departure(voyage.view).coins == after(voyage, do.Sail()).coins == 10 + 9 + 19


@pytest.mark.parametrize(("bonus_at", "earned"), [(33, True), (34, False)])
def test_a_score_well_over_the_quota_earns_the_bonus(bonus_at, earned):
    bay = """[islands]
    wreckers_bay = { name = "Bay", goal = "crossing", bonus = [{ effect = "gain_slot" }] }"""
    voyage, _ = play(scored(quota=10, bonus_at=bonus_at, extra=bay), GOAL)
    assert (
        departure(voyage.view).earns_bonus == bool(after(voyage, do.Sail()).extra_slots) == earned
    )


def test_a_boss_s_reward_comes_before_the_next_sea():
    voyage, events = play(scored(boss=True), GOAL, do.Sail())
    assert (voyage.view.phase, voyage.view.sea) == (Phase.OFFER, 0)
    assert SeaEntered(1) not in events
    assert read_snapshot(save_text(snapshot(voyage)).encode()).voyage == voyage
    assert SeaEntered(1) in play(voyage, do.Decline())[1]


def test_a_stat_is_worked_out_without_floats():
    voyage = scored('modifiers = [{ stat = "tool_price", multiply = 0.7 }]')
    assert value(voyage.view, Stat.TOOL_PRICE, 45) == 32


def test_a_score_of_any_size_is_exact_and_survives_a_save():
    tenfold = ", ".join(['{ effect = "multiply_wind", by = 10.0 }'] * 12)
    powers = f'[[relics.charm.reactions]]\non = "dig"\ndo = [{tenfold}]\n' * 6
    voyage, _ = play(scored(powers), CHEST)
    assert voyage.view.visit.score.total == 7 * 10**72
    voyage, _ = play(voyage, ONE_TWO_ONE, PLAIN, LUCKY)
    assert voyage.view.visit.score.wind == MAX_FACTOR
    for moment in (voyage, play(voyage, GOAL, do.Sail())[0]):
        assert read_snapshot(save_text(snapshot(moment)).encode()).voyage == moment


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (999_999, "999,999"),
        (1_239_999, "1.23M"),
        (45_600_000_000, "45.6B"),
        (10**14, "100T"),
        (789 * 10**13, "7.89e15"),
    ],
)
def test_a_large_number_is_shortened_and_never_overstated(number, text):
    assert in_short(number) == text


def test_what_a_hunt_tells_by_being_met_or_not_is_never_luck():
    """On any board, a dig is lucky just if a layout with the goal as it stands has a mine there."""
    told = Counter()
    for seed in range(150):
        rng, setup = Rng.of("hunt", seed), Setup.plain(4, 4, 5)
        layout = Layout(setup, (pick_many(setup.grid.land, 5, rng),))
        mark = pick(layout.mines, rng)
        ring = setup.grid.grow(mark)
        dug = pick_many(layout.safe & ring, 4, rng) | pick_many(layout.safe, 2, rng)
        board = Board(layout, layout.cascade(dug), shown=mark)
        is_met = not ring & layout.safe & ~board.opened
        start = island(goal=Goal.HUNT)
        visit = replace(start.view.visit, targets=mark, goal_met=is_met)
        turn = Turn(on_board(changed(start, visit=visit), board))
        follow_insights(turn, by_insight=False)
        fitting = list(fitting_layouts(board.view))
        alike = [it for it in fitting if is_met != bool(ring & it.safe & ~board.opened)]
        for cell in setup.grid.cells(layout.safe & board.hidden):
            may_be_mined = any(it.kind_at(cell) for it in alike)
            assert isinstance(grade_of(turn.view, cell), Lucky) == may_be_mined
            told[is_met] += not may_be_mined and any(it.kind_at(cell) for it in fitting)
    assert told[True]
    assert told[False]


def test_a_sweep_is_never_called_trivial_while_an_insight_waits():
    offers = insights = 0
    for seed in range(12):
        rng = Rng.of("trivial", seed)
        isle = (
            '[islands.sweep]\nname = "S"\nwidth = 8\nheight = 6\ngoal = "sweep"\nmine_percent = 24'
        )
        voyage = at_stop(Stop(StopKind.ISLAND, "sweep"), game(extra=isle), seed=str(seed))
        while not voyage.view.visit.goal_met:
            visit, board = voyage.view.ashore()
            assert not (visit.can_finish and waiting(voyage.view))
            is_late = 10 * (voyage.board.layout.safe & board.hidden).bit_count() <= 3 * 30
            offers, insights = (
                offers + visit.can_finish,
                insights + (is_late and bool(waiting(voyage.view))),
            )
            safe = visit.score.insights.plain_prover(board).safe or visit.score.insights.cells
            (cell,) = board.grid.cells(pick(safe & voyage.board.layout.safe or safe, rng))
            voyage = play(
                voyage, do.Fire(cell) if voyage.board.layout.kind_at(cell) else Dig(cell)
            )[0]
    assert offers
    assert insights
