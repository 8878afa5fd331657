import os
import subprocess
import sys
from itertools import pairwise

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.chart import draw_charts
from roguesweeper.campaign.state import Phase, Stop
from roguesweeper.campaign.voyage import apply, start
from roguesweeper.engine.errors import BadInput, Refused
from roguesweeper.packs.library import base_content
from roguesweeper.packs.models.places import StopKind
from tests.voyages import at_stop, changed, small_content


@pytest.mark.parametrize("seed", "abcde")
def test_every_stop_lies_on_a_route_to_the_boss_and_no_routes_cross(seed):
    for chart in draw_charts(base_content(), seed):
        assert [stop.kind for stop in chart[-1]] == [StopKind.BOSS]
        for here, there in pairwise(chart):
            targets = [lane for stop in here for lane in stop.onward]
            assert all(stop.onward for stop in here)
            assert targets == sorted(targets)
            assert set(targets) == set(range(len(there)))


def test_the_boat_follows_routes_only():
    with pytest.raises(Refused, match="No route"):
        apply(start(small_content(), "seed"), do.Travel(2))


@pytest.mark.parametrize(("terms", "cause"), [({"ship": "raft"}, "raft"), ({"rank": 9}, "rank 9")])
def test_an_unknown_ship_or_rank_is_named(terms, cause):
    with pytest.raises(BadInput, match=cause):
        start(small_content(), "seed", **terms)


def test_unlocks_and_loot_change_no_chart_and_no_island():
    usual = start(small_content(), "seed")
    other = changed(start(small_content(), "seed", locked=["cork_keel"]), relics=("tide_glass",))
    assert usual.view.charts == other.view.charts
    assert apply(usual, do.Travel(0))[0].board == apply(other, do.Travel(0))[0].board


def test_a_relic_that_changes_islands_adds_its_mines_before_the_proof():
    neck = Stop(StopKind.ISLAND, "the_neck")
    assert at_stop(neck, relics=("chum_bucket",)).view.board.mines > at_stop(neck).view.board.mines


def test_two_kinds_with_one_symbol_can_share_an_island():
    content = small_content('[mines.kelp]\nname = "Kelp"\nsymbol = "K"')
    view = at_stop(Stop(StopKind.ISLAND, "the_neck", mines=("keg", "kelp")), content).view
    assert view.phase is Phase.ISLAND
    assert len({stock.kind.symbol for stock in view.board.setup.stocks}) == 3


def test_one_seed_is_one_voyage_under_any_hash_seed():
    script = """
from roguesweeper.campaign.voyage import start
from tests.voyages import Phase, play_until, small_content
voyage = play_until(start(small_content(), "any text, même ça"), Phase.ENDED)
print(voyage.view.charts, voyage.view.record, voyage.loot)
"""
    outputs = {
        subprocess.run(
            [sys.executable, "-c", script],
            env=os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONUTF8": "1"},
            capture_output=True,
            check=True,
        ).stdout
        for hash_seed in ("1", "2")
    }
    assert len(outputs) == 1
