"""Firing on the island screen, by key and by mouse, and what is said of it."""

from dataclasses import replace
from itertools import count

import pytest
from textual import events

from roguesweeper.campaign.ashore import preview as previews
from roguesweeper.campaign.trial import trial
from roguesweeper.campaign.turn_events import InsightsLost, Met, Source
from roguesweeper.engine.actions import Dig, Flag
from roguesweeper.engine.notation import cell_name
from roguesweeper.foes.paths import through
from roguesweeper.packs.library import base_content
from roguesweeper.packs.reading.changes import Key
from roguesweeper.packs.terms import Goal
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.ui.board.overlay import Light
from roguesweeper.ui.island import gunnery
from roguesweeper.ui.island.outlook import Outlook
from roguesweeper.ui.keys import ACTIONS, Scope
from roguesweeper.ui.kit.dialogs import Confirm, Notice
from tests.fighting import FIRST, KEG, LONE, WAITS, foe, on_the_range, with_foes
from tests.ui.driving import LEFT, RIGHT, mouse
from tests.ui.test_slips import classic, hold
from tests.ui.voyage.sailing import aboard, dig, keys_to, view_of, words
from tests.vocabulary.scenes import doing
from tests.voyages import ashore, changed, play

SECOND, THIRD, SAFE = (1, 4), (1, 5), (0, 0)
TO_THE_BOAT = through([(0, 2), (0, 0), (3, 0)])


def flagged(voyage, *cells):
    return play(voyage, *map(Flag, cells or (FIRST, SECOND, THIRD)))[0]


def about_to_act(voyage):
    visit = voyage.view.visit
    fleet = replace(visit.fleet, foes=tuple(replace(it, wait=1) for it in visit.fleet.foes))
    return changed(voyage, visit=replace(visit, fleet=fleet))


def fires(player):
    return view_of(player).visit.fires


def hover(player, *cells):
    player.send(*(mouse(events.MouseMove, *player.place_of(cell)) for cell in cells))


def test_fire_plants_a_flag_and_previews_and_only_then_fires():
    with aboard(on_the_range(("raider", 1))) as player:
        player.press(*keys_to(player, LONE), "z")
        assert not fires(player)
        assert "sinks Raider: 10 steps × chain 1 = 10 z Fire +11 haul, 1 tide" in words(player)
        player.press("z")
        assert "Fired B2: +1 haul. Raider sunk! 10 steps × chain 1: +10 haul." in words(player)
        assert "B2: the crater of a mine" in words(player)
        player.press("z")
        assert "nothing to fire here" in words(player)
        assert fires(player) == 1


def test_the_preview_is_what_the_chain_then_pays():
    with aboard(flagged(on_the_range(("raider", 2), ("boarder", 6)))) as player:
        before = view_of(player).visit.score
        player.press(*keys_to(player, FIRST))
        assert "sinks 2 foes z Fire +45 haul, +2 wind, 1 tide" in words(player)
        assert "9×3 = +27" in player.text()
        assert "5×3 = +15" in player.text()
        player.press("z")
        after = view_of(player).visit.score
        assert (after.haul - before.haul, after.wind - before.wind) == (45, 2)
        told = "A chain of 3: +3 haul. 2 foes sunk! (9 + 5) steps × chain 3: +42 haul."
        assert f"{told} In one chain: +2 wind." in words(player)


def test_a_foes_mere_step_stays_out_of_the_log():
    with aboard(about_to_act(on_the_range(("raider", 2)))) as player:
        dig(player, SAFE)
        assert view_of(player).visit.fleet.foes[0].step == 3
        assert "steps on" not in words(player)


def test_a_dig_on_a_flag_never_fires():
    with aboard(flagged(on_the_range(("raider", 3)))) as player:
        player.press(*keys_to(player, FIRST), "space", "enter", "c")
        player.click_cell(FIRST)
        player.click_cell(FIRST)
        player.click_cell(FIRST, LEFT, RIGHT)
        assert (fires(player), view_of(player).visit.tide) == (0, 20)


def test_a_held_key_plants_the_flag_and_does_not_fire(monkeypatch):
    with aboard(on_the_range(("raider", 1))) as player:
        player.press(*keys_to(player, LONE))
        hold(player, "z", monkeypatch)
        assert player.board.view.flags
        assert not fires(player)


def test_a_clicked_flag_stays_the_target_on_the_way_to_the_button():
    with aboard(flagged(on_the_range(("raider", 1)), LONE, FIRST)) as player:
        player.click_cell(LONE)
        assert "B2: flagged; sinks Raider" in words(player)
        hover(player, FIRST, (3, 5))
        player.send(mouse(events.MouseMove, 60, 19))
        player.click_text("Fire B2")
        assert view_of(player).board.craters == player.board.view.grid.bit(LONE)


def test_the_key_does_not_fire_a_clicked_flag_while_the_mouse_is_on_another():
    with aboard(flagged(on_the_range(("raider", 1)), LONE, FIRST)) as player:
        player.click_cell(LONE)
        hover(player, FIRST)
        player.press("z")
        assert not fires(player)
        assert "D2: flagged; chain of 1, harms no foe" in words(player)


def test_a_double_click_on_the_key_bar_only_plants_the_flag():
    with aboard(on_the_range(("raider", 1))) as player:
        player.press(*keys_to(player, LONE))
        place = player.lines()[-1].index("fire"), 23
        clicks = (events.MouseDown, events.MouseUp) * 2
        messages = [mouse(kind, *place, LEFT) for kind in clicks]
        player.send(*messages)
        assert player.board.view.flags
        assert not fires(player)


def test_classic_has_no_firing():
    assert not ACTIONS["fire"].scope.meets(Scope.CLASSIC)
    with classic() as player:
        assert "fire" not in player.screen.live_actions()


def test_a_chain_is_rehearsed_once_however_often_it_is_looked_at(monkeypatch):
    asked = []
    monkeypatch.setattr(gunnery, "preview", lambda *it: asked.append(it) or previews.preview(*it))
    with aboard(flagged(on_the_range(("raider", 1)), LONE)) as player:
        player.press(*keys_to(player, LONE), "left", "right", "up", "down")
        assert len(asked) == 1


def test_a_misfire_is_told():
    with aboard(on_the_range(("raider", 1))) as player:
        player.press(*keys_to(player, SAFE), "z", "z")
        assert "A misfire! A1 was safe." in words(player)


def test_a_lucky_fire_is_told():
    with aboard(ashore("L..*....\n...*..*.\n......$.\n...*...X")) as player:
        player.press(*keys_to(player, (1, 6)), "z", "z")
        assert "A lucky fire at G2" in words(player)


def test_a_friend_in_the_blast_is_warned_of():
    voyage = on_the_range(("swimmer", 1), extra=foe("swimmer", "friend = true"))
    with aboard(flagged(voyage, LONE)) as player:
        player.press(*keys_to(player, LONE))
        assert "hits the Swimmer!" in words(player)
        player.press("z")
        assert "The blast sinks the Swimmer" in words(player)


def test_a_flag_that_names_a_heavy_kind_previews_its_force():
    voyage = on_the_range(("tank", 8), extra=foe("tank", "pips = 2"))
    with aboard(flagged(voyage, KEG)) as player:
        player.press(*keys_to(player, KEG))
        assert "hits Tank" in words(player)
        player.press("b")
        assert "sinks Tank" in words(player)


def test_the_preview_says_why_a_foe_in_the_blast_is_unharmed():
    voyage = on_the_range(("hulk", 1), extra=foe("hulk", "least_chain = 3"))
    with aboard(flagged(voyage, LONE)) as player:
        player.press(*keys_to(player, LONE))
        assert "chain of 1, Hulk needs a chain of 3" in words(player)


def test_a_foe_that_has_dived_is_drawn_so_and_cannot_be_hit():
    acts = "acts = [{ dives = true }, { steps = 1 }]"
    voyage = about_to_act(on_the_range(("diver", 1), extra=foe("diver", acts)))
    with aboard(flagged(voyage, LONE)) as player:
        dig(player, SAFE)
        assert "Diver dives." in words(player)
        assert player.cell_text((0, 1)).startswith("x≈")
        player.press(*keys_to(player, LONE))
        assert "Diver has dived" in words(player)


def test_an_insight_that_a_plain_move_gives_away_is_told_and_lit():
    voyage, dug, lost = next(_given_away())
    with aboard(voyage) as player:
        dig(player, dug)
        at = cell_name(voyage.view.board.grid.cells(lost.clearest_cells)[0])
        assert f"That gave away an insight: the {lost.insight.label} at {at}." in words(player)
        assert player.board.overlay.lights[Light.LOST] == lost.insight.clues | lost.cells


def test_an_insight_that_another_has_made_plain_is_pointed_out_and_pays():
    voyage = next(_kept())
    kept = Outlook(voyage.view).kept_insight
    with aboard(voyage) as player:
        assert f" at {cell_name(kept)}" in player.text().partition("✦")[2].splitlines()[0]
    insights = voyage.view.visit.score.insights
    assert insights.lead_at(voyage.board.grid.bit(kept))
    assert not insights.plain_prover(voyage.view.board).knowledge.undecided & insights.spared


def _kept():
    """Positions in which digging one insight has made the cells of another plain."""
    for seed in count():
        voyage = trial(base_content(), [Key("islands", "coopers_bay")], str(seed))
        board = voyage.board
        for cell in board.grid.cells(voyage.view.visit.score.insights.cells & board.layout.safe):
            after = play(voyage, Dig(cell))[0]
            if after.view.visit.score.insights.spared:
                yield after


def _given_away():
    """Plain digs that each give one insight away, on the way across a dealt island."""
    voyage = trial(base_content(), [Key("islands", "coopers_bay")], "gull")
    while True:
        board = voyage.board
        edge = board.grid.grow(board.opened) & board.hidden & board.layout.safe
        for cell in board.grid.cells(edge):
            after, told = play(voyage, Dig(cell))
            lost = [lead for it in told if isinstance(it, InsightsLost) for lead in it.leads]
            if len(lost) == 1 and not after.view.visit.advice:
                yield voyage, cell, lost[0]
        voyage = after


def test_tide_taken_from_the_next_island_fits_the_panel():
    coaster = foe("coaster", 'on_arrival = [{ effect = "lose_next_tide", amount = 2 }]')
    with aboard(on_the_range(("coaster", 1), extra=coaster)) as player:
        panel = player.screen.query_one("#panel").region
        rows = (line[panel.x :] for line in player.lines()[panel.y : panel.bottom])
        assert "then takes 2 tide next island" in " ".join(" ".join(rows).split())


def test_an_arrival_is_foretold_and_then_told():
    with aboard(about_to_act(on_the_range(("boarder", 4), path=TO_THE_BOAT))) as player:
        assert "After the next move, Boarder takes 1 hull." in words(player)
        dig(player, SAFE)
        assert "Boarder arrives: −1 hull." in words(player)


def test_a_raider_takes_nothing_once_its_chest_is_claimed():
    with aboard(on_the_range(("raider", 0))) as player:
        assert "11 steps →" in player.text()
        assert "then takes $6" in player.text()
        dig(player, (1, 10), (0, 11))
        assert "nothing" in player.text()


@pytest.mark.parametrize(
    ("cell", "keys", "heading"),
    [(SAFE, ["space"], "Dig"), (KEG, ["z", "z"], "Fire"), (SAFE, ["1", "space"], "Use it")],
)
def test_a_move_after_which_a_foe_would_sink_the_boat_asks_first(cell, keys, heading):
    tool = doing('{ effect = "gain_coins", amount = 1 }')
    voyage = on_the_range(("boarder", 4), path=TO_THE_BOAT, hull=1, tool=tool)
    with aboard(about_to_act(voyage)) as player:
        player.press(*keys_to(player, cell), *keys)
        assert f"{heading}, and sink?" in words(player)
        assert "The Boarder takes the last of the hull" in words(player)
        player.press("enter")
        assert view_of(player).hull == 1
        player.press(keys[-1], "y")
        assert view_of(player).hull == 0


def test_a_fire_that_stops_the_arrival_does_not_ask():
    voyage = on_the_range(("boarder", 4), path=TO_THE_BOAT, hull=1)
    with aboard(about_to_act(voyage)) as player:
        player.press(*keys_to(player, LONE), "z", "z")
        assert not isinstance(player.screen, Confirm)
        assert (view_of(player).hull, fires(player)) == (1, 1)


def test_a_fire_in_the_storm_that_would_sink_the_boat_asks_first():
    voyage = on_the_range(tide=0, hull=1)
    with aboard(changed(voyage, visit=replace(voyage.view.visit, storm_digs=3))) as player:
        player.press(*keys_to(player, LONE), "z", "z")
        assert "The storm takes the last of the hull with this fire." in words(player)


def test_a_chain_goes_off_link_by_link_and_a_key_skips_it_and_is_not_lost():
    with aboard(flagged(on_the_range(("raider", 6))), animations=True) as player:
        player.press(*keys_to(player, FIRST))
        player.board._start_frames = lambda: None
        player.press("z")
        assert [player.cell_text(it).strip() for it in (FIRST, THIRD)] == ["✶", "⚑"]
        assert "r" in player.cell_text((0, 6))
        player.press("down")
        assert player.board.cursor == (2, 3)
        assert [player.cell_text(it) for it in (FIRST, THIRD)] == ["(✱)", "(✱)"]
        assert "r" not in player.cell_text((0, 6))


def test_an_animation_ends_as_the_board_stands_without_any():
    pictures = []
    for animations in (True, False):
        with aboard(flagged(on_the_range(("raider", 6))), animations=animations) as player:
            player.press(*keys_to(player, FIRST), "z")
            assert player.board.is_animating == animations
            player.wait_for(lambda: not player.board.is_animating)
            pictures.append([player.board.render_line(y) for y in range(player.board.size.height)])
    assert pictures[0] == pictures[1]


def test_a_first_foe_has_a_card_and_then_firing_is_explained():
    with aboard(on_the_range(("raider", 0)), [Met(Source("foes", "raider"))]) as player:
        assert "A new foe" in player.text()
        assert "Makes for a chest" in words(player)
        player.press("space")
        assert "press z on the flag" in words(player)
        player.press("space")
        assert not isinstance(player.screen, Notice)


def test_firing_is_not_explained_again_with_a_voyages_second_kind_of_foe():
    voyage = on_the_range(("raider", 0))
    record = replace(voyage.view.record, met=("foes.boarder", "foes.raider"))
    with aboard(changed(voyage, record=record), [Met(Source("foes", "raider"))]) as player:
        assert "A new foe" in player.text()
        player.press("space")
        assert not isinstance(player.screen, Notice)


def test_a_cell_tells_of_the_foe_or_the_path_on_it():
    with aboard(on_the_range(("raider", 1))) as player:
        player.press(*keys_to(player, (0, 1)))
        assert "Raider, 10 steps left" in words(player)
        player.press("right", "right")
        assert "Raider in 4 moves" in words(player)
        player.press("i")
        assert "It arrives at L1 in 20 moves, and takes the $6 chest." in words(player)


def test_a_foes_name_stays_text():
    extra = '[foes.odd]\nname = "[b]x[/y]"\nsymbol = "x"\n'
    with aboard(with_foes(flagged(on_the_range(extra=extra), LONE), ("odd", 1))) as player:
        player.press(*keys_to(player, LONE))
        assert "sinks [b]x[/y]:" in words(player)
        player.press("g", "escape", "z")
        assert "[b]x[/y] sunk!" in words(player)


def test_a_wave_that_hits_a_battles_foes_says_so():
    hulk = foe("hulk", "pips = 2\npace = 9")
    voyage = on_the_range(("hulk", 5), ("raider", 6), extra=hulk, goal=Goal.BATTLE, tide=1)
    with aboard(voyage) as player:
        for move in WAITS[: 1 + voyage.view.content.voyage.start_of(Stat.STORM_INTERVAL)]:
            dig(player, move.cell)
        assert "The wave hits the Hulk too. The wave sinks the Raider." in words(player)
