from roguesweeper.engine.view import View
from roguesweeper.solver.prover import Prover
from roguesweeper.solver.routes import Everywhere, Join, Surround, best_digs


def choices(view, aim, tier=3):
    return set(view.grid.cells(best_digs(Prover(view), view, aim, tier)))


def join(view, landing, *targets, every=True):
    return Join(view.grid.bit(landing), view.grid.mask(targets), every)


def test_the_bot_digs_toward_its_target():
    view = View.parse("???_1_???\n~~~~*~~~~", mines=3)
    assert choices(view, join(view, (0, 4), (0, 8))) == {(0, 5)}
    assert choices(view, join(view, (0, 4), (0, 0))) == {(0, 3)}


def test_the_bot_offers_all_of_equal_ways():
    view = View.parse("~_~~\n1*_?\n~_~~", mines=2)
    assert choices(view, join(view, (1, 0), (1, 3))) == {(0, 1), (1, 2), (2, 1)}


def test_the_bot_compares_two_clues_when_that_finds_a_better_way():
    view = View.parse("~~~~?~\n~~~???\n_*~121", mines=3)
    aim = join(view, (2, 4), (0, 4))
    assert choices(view, aim) == {(1, 4)}
    assert choices(view, aim, tier=1) == {(2, 0)}


def test_open_ground_on_the_way_costs_nothing():
    view = View.parse("~_...~\n.~~~~_\n~____~", mines=0)
    assert choices(view, join(view, (1, 0), (1, 5))) == {(0, 1), (1, 5)}


def test_a_crossing_needs_one_target_and_a_salvage_all():
    view = View.parse("..._.", mines=0)
    either, both = (join(view, (0, 0), (0, 2), (0, 4), every=every) for every in (False, True))
    assert list(either.rings(view, 0)) == []
    assert next(both.rings(view, 0)) == view.grid.bit((0, 3))


def test_a_hunter_digs_round_the_marked_mine():
    view = View.parse("_?_*1", mines=2)
    aim = Surround(view.grid.bit((0, 3)))
    assert choices(view, aim) == {(0, 2)}


def test_the_bot_never_guesses():
    view = View.parse("?1?", mines=1)
    assert choices(view, Everywhere()) == set()


def test_a_prover_shown_another_board_starts_afresh():
    prover = Prover(View.parse("*1?", mines=1))
    assert prover.find_safe()
    prover.see(View.parse("?1?", mines=1))
    assert not prover.find_safe()
