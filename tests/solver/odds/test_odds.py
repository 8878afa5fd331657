from itertools import product

import pytest

from roguesweeper import BadInput, View, deduce, odds
from roguesweeper.engine.kinds import PLAIN
from roguesweeper.solver.odds import listing, result, sweep
from roguesweeper.solver.odds.pairs import settled_in_pairs
from roguesweeper.solver.odds.position import Position
from tests.kinds import KEG
from tests.solver.odds.positions import fitting_layouts, lattice, small_view, strewn, true_odds


def assert_agrees_with_brute_force(view):
    expected, found = true_odds(view), odds(view)
    assert found.exact
    assert found.p == {cell: float(chance) for cell, chance in expected.items()}, view
    columns = range(view.width)
    assert found.table == [[found.p.get((r, c)) for c in columns] for r in range(view.height)]
    assert found.safe == {cell for cell, chance in expected.items() if chance == 0}
    assert found.mines == {cell for cell, chance in expected.items() if chance == 1}


def test_odds_agree_with_trying_every_layout():
    for seed in range(250):
        assert_agrees_with_brute_force(small_view(seed))


def test_the_paths_for_wide_components_agree_with_trying_every_layout(monkeypatch):
    monkeypatch.setattr(listing, "_MOST_LAYOUTS", 0)
    monkeypatch.setattr(sweep, "_CROWDED", 1)
    monkeypatch.setattr(sweep, "_SMALL", 0)
    for seed in range(250, 400):
        assert_agrees_with_brute_force(small_view(seed))


def test_settling_pairs_first_agrees_with_trying_every_layout(monkeypatch):
    monkeypatch.setattr(result, "_LARGE", 0)
    for seed in range(400, 550):
        assert_agrees_with_brute_force(small_view(seed))


def test_listing_sweeping_and_settling_pairs_give_the_same_odds(monkeypatch):
    views = [strewn(24, seed) for seed in range(8)]
    usual = [(odds(view).p, odds(view).plain_mask) for view in views]
    monkeypatch.setattr(listing, "_MOST_LAYOUTS", 0)
    for large in (0, 1000):
        monkeypatch.setattr(result, "_LARGE", large)
        assert [(odds(view).p, odds(view).plain_mask) for view in views] == usual


def test_pairs_prove_what_the_provers_second_tier_does():
    for view in (strewn(20, seed) for seed in range(6)):
        position, proved = settled_in_pairs(Position.of(view).settled()), deduce(view, tier=2)
        assert set(view.grid.cells(position.safe)) == proved.safe
        assert set(view.grid.cells(position.mines)) == proved.mines


def test_a_board_too_large_to_join_spends_little_on_each_component():
    allowed = []

    def watched(component, limit):
        allowed.append(limit)
        return listing.counted(component, limit)

    assert not result.odds_of(Position.of(strewn(60, 0)), 10_000, watched).exact
    assert allowed[0] == 10_000
    assert allowed[-1] < 10_000


@pytest.mark.parametrize("large", [0, 100])
def test_a_position_is_refused_exactly_when_no_layout_fits(monkeypatch, large):
    monkeypatch.setattr(result, "_LARGE", large)
    for left, right, mines in product("0123", "0123", range(7)):
        view = View.parse(f"????\n{left}?{right}?", mines)
        if fitting_layouts(view):
            assert_agrees_with_brute_force(view)
        else:
            with pytest.raises(BadInput, match="impossible"):
                odds(view)


def test_the_plain_cells_are_those_of_the_provers_first_tier():
    # With no mine at all, the prover starts from the total.
    for view in (view for view in map(small_view, range(250)) if view.mines):
        assert set(view.grid.cells(odds(view).plain_mask)) == deduce(view, tier=1).safe, view


def test_the_mine_total_decides_between_one_shared_mine_and_two():
    assert odds(View.parse("?1?1?", mines=1)).mines == {(0, 2)}
    assert odds(View.parse("?1?1?", mines=2)).safe == {(0, 2)}


def test_a_wrong_flag_changes_nothing():
    assert odds(View.parse("?F?\n121", mines=2)).safe == {(0, 1)}


@pytest.mark.parametrize(
    ("rows", "mines", "cause"),
    [
        ("4?\n??", 3, r"A1 \(row 1, column 1\) cannot have that many"),
        ("0?1", 1, "contradicts the clues around it"),
        ("???\n131", 3, "contradict"),
        ("???\n???\n?5?\n?1?", 5, "contradict"),
        ("2?\n??", 1, "at least 2 mines, but the total is 1"),
        ("1?\n??", 2, "at most 1 mine, but the total is 2"),
        ("9?", 1, "from 0 to 8"),
    ],
)
def test_an_impossible_position_says_why(rows, mines, cause):
    with pytest.raises(BadInput, match=f"impossible: .*{cause}"):
        odds(View.parse(rows, mines))


def test_odds_are_for_plain_boards():
    with pytest.raises(BadInput, match="plain boards"):
        odds(View.parse("2?\n??", {PLAIN: 1, KEG: 1}))


def test_a_wide_frontier_is_counted_exactly_and_the_same_from_every_side():
    view = lattice(21, 11, 60).view
    turned = View.parse("\n".join(map("".join, zip(*view.rows(), strict=True))), view.mines)
    found = odds(view)
    assert found.exact
    assert sum(found.p.values()) == pytest.approx(60)
    assert found.p == {(column, row): p for (row, column), p in odds(turned).p.items()}


@pytest.mark.parametrize("limit", [0, 40])
def test_past_the_work_limit_the_odds_are_close_and_the_certainties_sound(limit):
    view = lattice(21, 11, 50, seed=1).view
    exact, rough = odds(view), odds(view, limit)
    assert not rough.exact
    assert rough.p.keys() == exact.p.keys()
    assert rough.safe <= exact.safe
    assert rough.mines <= exact.mines
    assert {cell for cell, p in rough.p.items() if not 0 < p < 1} == rough.safe | rough.mines
    assert sum(rough.p.values()) == pytest.approx(50, abs=0.5)
    assert sum(abs(rough.p[cell] - p) for cell, p in exact.p.items()) / len(exact.p) < 0.06


def test_components_too_many_to_join_are_each_still_counted():
    rough = odds(View.parse("??".join(["?1?1?"] * 40) + "?0", mines=70), limit=200)
    assert not rough.exact
    assert rough.safe == {(0, 278)}
    assert sum(rough.p.values()) == pytest.approx(70, abs=0.01)
