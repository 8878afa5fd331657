import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.ashore.scoring import grade_of
from roguesweeper.campaign.explanation import explanation_of
from roguesweeper.campaign.voyage import apply
from roguesweeper.engine.actions import Dig, Flag
from roguesweeper.engine.errors import Refused
from roguesweeper.packs.terms import Goal
from roguesweeper.solver.deduction import deduce
from roguesweeper.solver.grading.grades import Insight, Plain
from roguesweeper.storage.snapshot.reading import read_snapshot
from roguesweeper.storage.snapshot.writing import save_text
from tests.saved_runs import snapshot
from tests.vocabulary.scenes import island
from tests.voyages import ashore, play


def one_two_one(**fields):
    return ashore("XXX *.* ... .L.", Goal.CROSSING, **fields)


def test_a_hint_first_shows_where_to_look_then_why_and_is_free():
    voyage = one_two_one(coins=10)
    voyage, _ = apply(voyage, do.AskHint())
    where = explanation_of(voyage.view)
    assert (where.advice.kind, where.safe, voyage.view.coins) == ("where", 0, 10)
    assert where.clues & voyage.view.board.opened

    voyage, _ = apply(voyage, do.AskHint())
    why = explanation_of(voyage.view)
    assert (voyage.view.board.grid.cells(why.safe), voyage.view.coins) == ([(1, 1)], 10)
    assert "B2" in why.words
    with pytest.raises(Refused):
        apply(voyage, do.AskHint())


def test_a_hint_ignores_flags_and_lasts_until_the_next_dig():
    voyage, _ = play(one_two_one(), Flag((1, 1)), do.AskHint(), do.AskHint(), Flag((1, 1)))
    assert voyage.view.board.grid.cells(explanation_of(voyage.view).safe) == [(1, 1)]
    assert apply(voyage, Dig((1, 1)))[0].view.visit.advice is None


@pytest.mark.parametrize("hull", [1, 8])
def test_a_hit_is_explained_with_a_cell_that_was_safe_even_if_it_sinks_the_boat(hull):
    view = play(one_two_one(hull=hull), Dig((1, 0)))[0].view
    assert view.visit.advice.kind == "hit"
    assert view.board.grid.cells(explanation_of(view).safe) == [(1, 1)]


def hinted(voyage):
    view = play(voyage, do.AskHint(), do.AskHint())[0].view
    return view.board.grid.cells(explanation_of(view).safe)


def test_a_hint_takes_the_harder_step_toward_the_goal_over_an_easy_one_away_from_it():
    fork = """
        ~X~
        ...
        *.*
        ...
        .L.
        ...
        ~*.
    """
    voyage = ashore(fork)
    assert deduce(voyage.view.board, tier=1).safe == {(0, 1), (6, 2)}
    assert hinted(voyage) == [(2, 1)]


def test_a_hint_names_the_cache_itself_once_nothing_else_is_needed():
    assert hinted(ashore("L.X ..* ...")) == [(0, 2)]


def test_a_hit_is_explained_by_what_was_known_before_it_even_after_resuming():
    sounding = '{ effect = "sound", cells = { shape = "island" } }'
    relic = f'reactions = [{{ on = "hit", do = [{sounding}] }}]'
    voyage = island("XXX *.* ... .L.", relic)
    text = save_text(snapshot(apply(voyage, Dig((1, 0)))[0]))
    explanation = explanation_of(read_snapshot(text.encode()).voyage.view)
    assert explanation.board == voyage.view.board
    assert explanation.words.startswith("A2 had to be a mine.")
    assert "had to be" not in text


def test_what_a_hint_gives_away_is_plain_though_the_board_is_the_same():
    voyage = one_two_one()
    assert isinstance(grade_of(voyage.view, (1, 1)), Insight)
    view = play(voyage, do.AskHint(), do.AskHint())[0].view
    assert view.board is voyage.view.board
    assert grade_of(view, (1, 1)) == Plain()
