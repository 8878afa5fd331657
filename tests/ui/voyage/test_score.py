"""The island screen of a voyage that keeps a score."""

from dataclasses import replace

import pytest

from roguesweeper.campaign import turn_events as told
from roguesweeper.campaign.ashore import scoring
from roguesweeper.campaign.score import Score, Share
from roguesweeper.campaign.trial import trial
from roguesweeper.engine.figures import in_short
from roguesweeper.packs.library import base_content
from roguesweeper.packs.reading.changes import Key
from roguesweeper.packs.terms import Goal
from roguesweeper.solver.grading.grades import InsightPattern
from roguesweeper.ui.island.screen import IslandScreen
from roguesweeper.ui.island.tally import TallyNotice
from roguesweeper.ui.look.themes import Depth
from roguesweeper.ui.pictures.numerals import large
from roguesweeper.ui.run.narration import narrate
from tests.campaign import test_rewards as rewards
from tests.campaign.test_stages import at_goal, landed
from tests.ui.driving import RIGHT
from tests.ui.snapshots import assert_snapshot
from tests.ui.voyage.sailing import aboard, dig, is_lit, keys_to, view_of, words
from tests.ui.voyage.test_looks import BOSS
from tests.vocabulary import scored as bays
from tests.vocabulary.scored import on, relic, scored
from tests.voyages import ashore, changed, play, small_content

ONE_TWO_ONE, GOAL, LUCKY, HIT = (
    action.cell for action in (bays.ONE_TWO_ONE, bays.GOAL, bays.LUCKY, bays.HIT)
)
DOUBLER = on("tally", 'effect = "multiply_wind", by = 2.0')
DENSE = """
    ~~..*..K..*.X~
    ~.*..U...*...~
    ..$..*..K..*..
    *...*..*..U...
    ..K...*...$.*.
    .*..U....*....
    ....*..*...*.X
    ~.......*..*.~
    ~~L........*~~
"""


def shows_figure(player, number):
    figure = in_short(number)
    return figure in player.text() or all(row in player.text() for row in large(figure))


def laden(drawing=DENSE, haul=45, wind=9, quota=900):
    """A boss with two special kinds, a rule, eight relics and four tools."""
    names = [f"charm{number}" for number in range(8)]
    powers = DOUBLER.replace("relics.charm", "relics.{0}")
    content = small_content("\n".join(relic(n, powers.replace("{0}", n)) for n in names))
    tools = dict.fromkeys(list(content.tools)[:4], 1)
    voyage = ashore(drawing, boss=True, content=content, relics=tuple(names), tools=tools)
    ((stop,),) = voyage.view.chart[-1:]
    charts = ((*voyage.view.chart[:-1], (replace(stop, rule="fog"),)),)
    score = Score(quota, 2 * quota, {"ground": Share(haul=haul), "insight": Share(wind=wind)})
    return changed(voyage, charts=charts, visit=replace(voyage.view.visit, score=score))


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
def test_an_insight_looks_as_it_did(size, snapshot):
    voyage = scored(on("insight", 'effect = "gain_haul", amount = 5'), quota=30, bonus_at=60)
    with aboard(voyage, size=size) as player:
        dig(player, ONE_TWO_ONE)
        assert_snapshot(player, snapshot)


@pytest.mark.parametrize("size", [(80, 22), (80, 24), (120, 40)])
@pytest.mark.parametrize("drawing", [DENSE, BOSS], ids=["dense", "vast"])
def test_the_score_is_in_sight_beside_a_full_rack(drawing, size):
    with aboard(laden(drawing), size=size) as player:
        assert shows_figure(player, 103_680)
        for phrase in ("haul", "wind", "900", "to find", "Keg", "Urchin", "Fog", "tide"):
            assert phrase in player.text()
        if size[1] >= 24:
            assert len(player.board.geometry.rows) == player.board.view.height
        if drawing == DENSE and size[1] >= 24:
            for tool in view_of(player).tools:
                assert view_of(player).content.tools[tool].name in player.text()


def test_an_insight_is_named_and_lights_its_clues_and_what_it_settled():
    with aboard(scored(), depth=Depth.NONE, ascii=True) as player:
        player.press(*keys_to(player, ONE_TWO_ONE))
        assert "1-2-1" not in player.text()
        player.press("space", "down", "down")
        assert "Insight! 1-2-1 (depth 2): +2 wind." in words(player)
        assert "* 1-2-1 +2 wind" in words(player)
        assert "haul 1 ^1 x wind 3 ^2 = score 3" in words(player)
        assert [player.cell_text((1, column)).strip() for column in (1, 2, 3)] == ["=1", "=2", "=1"]
        assert "!" in player.cell_text((0, 1))
        player.click_cell((0, 1), RIGHT)
        assert "!" in player.cell_text((0, 3))
        dig(player, bays.PLAIN.cell)
        assert "!" not in player.cell_text((0, 3))
        assert player.text().isascii()


def test_the_screen_says_when_only_a_chest_leads_on():
    voyage = ashore("L.*.. ....$ ~~~*X", Goal.CROSSING, content=scored().view.content)
    voyage = changed(voyage, visit=replace(voyage.view.visit, score=Score(10)))
    with aboard(voyage) as player:
        assert "only chests are sure to be safe" in player.text()
        dig(player, (1, 4))
        assert "only chests" not in player.text()


def test_the_count_of_insights_falls_as_they_are_found_and_a_move_grades_nothing(monkeypatch):
    with aboard(scored()) as player:
        count = len(scoring.waiting(view_of(player)))
        assert f"{count} insights to find" in player.text()
        dig(player, ONE_TWO_ONE)
        assert f"{count - 1} insights to find" in player.text()
        monkeypatch.delattr(scoring, "waiting")
        player.press("right", "f", "f", "left")


def test_a_relic_shows_its_part_as_it_fires():
    with aboard(scored(on("insight", 'effect = "multiply_wind", by = 1.5'), wind=2)) as player:
        dig(player, ONE_TWO_ONE)
        assert "Charm: ×1.5 wind." in words(player)
        assert "Charm ×1.5 wind" in words(player)
        assert is_lit(player, "Charm")


def test_a_lucky_dig_costs_what_was_shown_and_shows_the_other_layout():
    with aboard(scored(wind=9)) as player:
        assert "a guess risks 4.5 wind" in player.text()
        dig(player, LUCKY)
        assert "A lucky dig: −4.5 wind." in words(player)
        assert "✱" in player.cell_text(LUCKY)
        player.press("escape")
        assert isinstance(player.screen, IslandScreen)
        assert "✱" not in player.cell_text(LUCKY)


def test_a_hit_costs_the_wind_that_was_shown():
    with aboard(scored(wind=9)) as player:
        player.click_text("Mine  ")
        assert "1 hull, 4 tide and 4.5 wind" in words(player)
        player.press("escape")
        dig(player, HIT)
        assert "Damage: −1 hull, −4 tide, −4.5 wind." in words(player)


@pytest.mark.parametrize(
    ("quota", "line", "question", "hull"),
    [
        (72, "x sails for 18 coins, or", "You score 72, which meets the quota of 72.", 0),
        (144, "18 coins and −2 hull, 72 short", "72 short of the quota of 144.", 2),
    ],
)
def test_sailing_pays_and_costs_what_the_screen_said(quota, line, question, hull):
    with aboard(scored(DOUBLER, quota=quota)) as player:
        dig(player, ONE_TWO_ONE, GOAL)
        before = view_of(player)
        assert "haul 12 ▲11 × wind 6 = score 72" in words(player)
        assert line in words(player)
        player.press("x")
        assert question in words(player)
        player.press("y")
        after = view_of(player)
        assert (after.coins - before.coins, before.hull - after.hull) == (18, hull)
        assert "Charm ×2 72" in words(player)
        assert "Insights: 1-2-1." in words(player)


def test_the_figures_are_those_of_sailing_now_and_keep_their_fraction():
    voyage = scored(on("tally", 'effect = "multiply_wind", percent = 45'), wind=3)
    with aboard(voyage) as player:
        dig(player, bays.CHEST.cell)
        assert "× wind 4.35 = score 30" in words(player)
        assert "a guess risks 2.18 wind" in words(player)


@pytest.mark.parametrize(("ascii", "mark"), [(False, "°"), (True, "g")])
def test_what_relics_would_add_is_told_at_the_cursor_and_their_cells_are_marked(ascii, mark):
    far = 'if = [{ check = "number", of = "distance", at_least = 10 }]\n'
    powers = on("plain", 'effect = "gain_haul", amount = 3', far)
    powers += on("insight", 'effect = "gain_wind", amount = 2')
    with aboard(scored(powers), ascii=ascii) as player:
        assert [mark in player.cell_text(cell) for cell in (GOAL, (0, 8), HIT)] == [0, 0, 1]
        player.press(*keys_to(player, ONE_TWO_ONE))
        assert "insight +2 wind" in words(player)
        assert "plain +3 haul" not in words(player)
        player.press(*keys_to(player, HIT))
        assert "plain +3 haul" in words(player)


def test_the_quota_is_no_threat_until_the_goal_is_met():
    with aboard(scored(quota=50)) as player:
        assert "50 to go" in words(player)
        assert "short" not in words(player)
        dig(player, ONE_TWO_ONE, GOAL)
        assert "14 short: −2 hull" in words(player)


def test_the_next_bonus_is_beside_the_gauge_and_in_the_terms():
    with aboard(rewards.at_goal(8, rewards.bay())) as player:
        assert "at 40: 200 coins" in words(player)
        player.press("x")
        assert "That includes the bonus. The next bonus is for a score of 40: 200 coins." in words(
            player
        )


def test_leaving_the_last_boss_wins():
    voyage, _ = play(scored(boss=True), bays.GOAL)
    with aboard(changed(voyage, sea=1)) as player:
        player.press("x")
        assert "Sailing wins the voyage." in words(player)
        assert "Sailing pays" not in words(player)


def test_a_shortfall_that_would_sink_the_boat_says_so_and_enter_stays():
    with aboard(scored(quota=9000, hull=2)) as player:
        dig(player, ONE_TWO_ONE, GOAL)
        assert "sinks the boat" in words(player)
        player.press("x", "enter")
        assert view_of(player).hull == 2
        player.press("x", "y")
        assert "Short of the quota: −2 hull." in words(player)


@pytest.mark.parametrize("key", ["z", "enter", "escape"])
def test_any_key_skips_the_tally_and_does_not_close_it(key):
    voyage, _ = play(scored(DOUBLER), bays.ONE_TWO_ONE, bays.GOAL)
    with aboard(voyage, animations=True) as player:
        player.press("x", "y", key)
        assert isinstance(player.screen, TallyNotice)
        assert "In all" in player.text()


def test_the_tally_and_the_figures_come_to_rest_by_themselves():
    with aboard(scored(DOUBLER), animations=True) as player:
        dig(player, ONE_TWO_ONE, GOAL)
        player.wait_for(lambda: "= score 72" in player.text())
        player.press("x", "y")
        player.wait_for(lambda: not player.screen.is_counting)
        assert "In all" in player.text()


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_a_vast_score_is_short_on_the_board_and_exact_when_inspected(size):
    haul, wind = 10**20 + 7, 3 * 10**20 + 1
    with aboard(laden(haul=haul, wind=wind, quota=10**18), size=size) as player:
        for number in (haul, 256 * wind, 256 * haul * wind):
            assert shows_figure(player, number)
        player.click_text("haul")
        assert f"{256 * haul * wind:,}" in words(player).replace(" ", "")


@pytest.mark.parametrize("number", [1234567890, 999_999, 10**7, 10**13, 10**40])
def test_every_short_figure_can_be_drawn_large(number):
    assert len({len(line) for line in large(in_short(number))}) == 1


@pytest.mark.parametrize(
    ("figure", "meaning"),
    [
        ("haul 0", "Each cell opened adds 1 haul"),
        ("wind 9", "would now cost 4.5 wind"),
        ("to find", "A deduction pays once"),
        ("quota 30", "The shortfall would cost 4 hull."),
    ],
)
def test_each_figure_says_what_it_is_for(figure, meaning):
    with aboard(scored(quota=30, wind=9)) as player:
        player.click_text(figure)
        assert meaning in words(player)


def test_a_hint_says_that_it_costs_the_insight():
    def has_only_insights(voyage):
        visit, board = voyage.view.ashore()
        return not visit.score.insights.plain_prover(board).safe & ~board.known_safe

    landings = (trial(base_content(), [Key("mines", "mine")], f"gull-{n}") for n in range(30))
    with aboard(next(filter(has_only_insights, landings))) as player:
        player.click_text("t hint")
        assert "One that a hint shows adds no wind." in words(player)


def test_a_boss_presses_on_to_its_next_stage_with_the_score():
    voyage = at_goal(landed())
    with aboard(voyage) as player:
        assert "x presses on to Second Head" in words(player)
        player.press("x")
        assert "You keep your haul, wind and spare tide." in words(player)
        player.press("enter")
        assert "Stage 2: Second Head" in player.text()
        player.press("enter", "enter", "enter")
        view = view_of(player)
        assert (player.board.view, player.board.cursor) == (view.board, view.visit.landing)
        assert f"haul {voyage.view.visit.score.haul} " in player.text()


def test_a_long_twist_is_whole_beside_a_full_rack():
    voyage = laden()
    content, name = voyage.view.content, voyage.view.stop.entry
    boss = content.bosses[name]
    boss = boss.model_copy(update={"modifiers": boss.modifiers * 4})
    content = content.model_copy(update={"bosses": {name: boss}})
    with aboard(changed(voyage, content=content)) as player:
        panel = " ".join(" ".join(line[54:] for line in player.lines()).split())
        assert len(boss.describe(content)) > 140
        assert boss.describe(content) in panel


def test_refits_are_told():
    view = changed(scored(), studies={InsightPattern.ONE_TWO: 1}).view
    events = told.Improved("charm"), told.CurseLifted("charm"), told.SlotGained()
    assert [line.plain for line in narrate(view, events)] == [
        "Charm is improved.",
        "The curse on Charm is lifted.",
        "The rack gains a relic slot.",
    ]
    (study,) = narrate(view, [told.Studied(InsightPattern.ONE_TWO)])
    assert study.plain.startswith("You study the 1-2")


def test_what_a_relic_adds_in_one_action_is_told_as_one_sum():
    voyage = scored(on("dig", 'effect = "gain_haul", amount = 2'))
    voyage, first = play(voyage, bays.ONE_TWO_ONE)
    voyage, second = play(voyage, bays.PLAIN)
    assert "Charm: +4 haul." in [line.plain for line in narrate(voyage.view, [*first, *second])]
