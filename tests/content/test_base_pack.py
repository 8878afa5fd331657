"""What the base pack promises as a design. Its numbers are tuned by simulation, not pinned here."""

import re
from collections import Counter

import pytest

from roguesweeper.campaign.chart import draw_charts, island_pool, pool
from roguesweeper.engine.grid import AROUND
from roguesweeper.generator.recipe import Placement, Shape
from roguesweeper.packs.library import base_content
from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.terms import Goal
from roguesweeper.packs.vocabulary.pictures import area_of
from roguesweeper.packs.vocabulary.stats import Stat

SAFE_GLYPHS = "∙◦◊►◄▸░⚑⚐✱✶✹✦✗✓☼⌂∗⊗◉"


@pytest.fixture(scope="module")
def content():
    return base_content()


def without_numbers(entry, content):
    return re.sub(r"\d+(st|nd|rd|th)?", "N", entry.describe(content))


def routes(chart):
    """Every way across a chart, as a list of stops."""
    found = [[stop] for stop in chart[0]]
    for step in chart[1:]:
        found = [[*route, step[lane]] for route in found for lane in route[-1].onward]
    return found


@pytest.mark.parametrize(
    ("table", "least"),
    [
        ("seas", 3),
        ("mines", 13),
        ("rules", 14),
        ("islands", 40),
        ("bosses", 12),
        ("relics", 110),
        ("tools", 12),
        ("events", 30),
        ("ships", 5),
        ("ranks", 13),
        ("challenges", 11),
    ],
)
def test_each_table_is_well_stocked_with_entries_of_different_names(content, table, least):
    names = [entry.name for entry in getattr(content, table).values()]
    assert len(names) == len(set(names)) >= least


@pytest.mark.parametrize("table", ["relics", "tools", "ships", "ranks"])
def test_no_two_entries_differ_only_in_their_numbers(content, table):
    texts = Counter(without_numbers(entry, content) for entry in getattr(content, table).values())
    assert [text for text, count in texts.items() if count > 1] == []


def test_every_kind_of_mine_is_reasoned_about_differently(content):
    mines = content.mines.values()
    logic = {(mine.weight, area_of(mine.area), mine.placement) for mine in mines}
    assert (1, AROUND, Placement.ANYWHERE) in logic
    assert len(logic) == len({mine.symbol for mine in mines}) == len(mines)
    assert len({mine.glyph or mine.symbol for mine in mines}) == len(mines)


def test_mines_are_drawn_one_column_wide_by_every_terminal(content):
    glyphs = {mine.glyph for mine in content.mines.values() if mine.glyph}
    assert {glyph for glyph in glyphs if not glyph.isascii()} <= set(SAFE_GLYPHS)


def test_events_ships_and_bosses_have_art(content):
    for entry in (*content.events.values(), *content.ships.values(), *content.bosses.values()):
        assert entry.art, entry.name
        assert "".join(entry.art).isascii(), entry.name


def test_each_rank_states_one_more_handicap(content):
    ranks = sorted(content.ranks.values(), key=lambda rank: rank.level)
    assert [rank.level for rank in ranks] == list(range(13))
    assert [bool(rank.describe(content)) for rank in ranks] == [False] + [True] * 12


def test_islands_use_every_goal_shape_mine_and_rule(content):
    islands = content.islands.values()
    assert {island.goal for island in islands} == set(Goal)
    assert {island.shape for island in islands} == set(Shape)
    named = {mine for island in islands for mine in island.mines}
    assert named == set(content.mines) - {content.voyage.plain_mine}
    assert {island.rule for island in islands} - {None} == set(content.rules)


def test_the_first_stop_has_only_plain_mines(content):
    for name in island_pool(content, content.voyage.seas[0], step=1):
        island = content.islands[name]
        assert not any((island.mines, island.extra_kinds, island.rule, island.rule_chance))


def test_from_the_second_sea_on_every_proof_needs_its_tier_several_times(content):
    later = set(content.voyage.seas[1:])
    for island in (*content.islands.values(), *content.bosses.values()):
        if later & set(island.seas):
            assert island.tier >= 2, island.name
            assert island.insights >= (3 if island.tier == 2 else 2), island.name


def test_each_sea_has_four_bosses_and_no_two_fight_alike(content):
    assert [len(pool(content.bosses, sea)) for sea in content.seas] == [4, 4, 4]
    assert {boss.goal for boss in content.bosses.values()} == {Goal.BATTLE}
    foes = [content.foes[name] for boss in content.bosses.values() for name in boss.foes]
    assert all(foe.body and foe.pips >= 3 for foe in foes)
    assert len({without_numbers(foe, content) for foe in foes}) == len(foes)


def test_the_last_seas_bosses_ask_the_most(content):
    *earlier, last = (
        [content.bosses[it].demand for it in pool(content.bosses, sea)] for sea in content.seas
    )
    assert min(last) > max(map(max, earlier))


def test_three_islands_in_four_have_foes_and_each_first_island_has_one(content):
    islands = content.islands.values()
    assert 0.7 < sum(bool(island.foes) for island in islands) / len(islands) < 0.85
    first = island_pool(content, content.voyage.seas[0], step=1)
    assert {len(content.islands[name].foes) for name in first} == {1}


def test_each_foe_that_a_sea_draws_is_named_by_an_island_of_that_sea_or_an_earlier_one(content):
    named = set()
    for sea in content.voyage.seas:
        named.update(foe for it in pool(content.islands, sea) for foe in content.islands[it].foes)
        assert set(pool(content.foes, sea)) <= named


def test_every_board_fits_the_smallest_window_and_has_one_foe_for_the_boat_at_most(content):
    for island in (*content.islands.values(), *content.bosses.values()):
        assert island.width <= 16, island.name
        assert island.height <= 11, island.name
        foes = [content.foes[name] for name in island.foes]
        assert sum(foe.aim == "boat" and not foe.friend for foe in foes) <= 1, island.name


def test_no_boss_changes_the_price_of_a_dig(content):
    modifiers = [it for boss in content.bosses.values() for it in boss.modifiers]
    assert Stat.DIG_COST not in {it.stat for it in modifiers}


@pytest.mark.parametrize("seed", ["gull", "tern", "skua"])
def test_the_islands_of_one_step_differ_in_goal_and_in_what_they_ask(content, seed):
    for step in (step for chart in draw_charts(content, seed) for step in chart):
        islands = [stop.template(content) for stop in step if stop.kind is StopKind.ISLAND]
        assert len({island.goal for island in islands}) == len(islands)
        assert len({(island.score, island.demand) for island in islands}) == len(islands)


def test_every_island_states_its_score_and_pays_a_bonus(content):
    assert all(island.score and island.bonus for island in content.islands.values())


@pytest.mark.parametrize("seed", ["gull", "tern", "skua"])
def test_any_route_is_about_eleven_islands_with_a_port_before_each_boss(content, seed):
    fewest = most = 0
    for chart in draw_charts(content, seed):
        kinds = [[stop.kind for stop in route] for route in routes(chart)]
        assert all(route[-2:] == [StopKind.PORT, StopKind.BOSS] for route in kinds)
        assert len(kinds) >= 5
        fewest += 1 + min(route.count(StopKind.ISLAND) for route in kinds)
        most += 1 + max(route.count(StopKind.ISLAND) for route in kinds)
    assert 10 <= fewest <= most <= 11
