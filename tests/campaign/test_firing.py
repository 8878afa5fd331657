from dataclasses import replace

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign import turn_events as told
from roguesweeper.campaign.actions import Fire
from roguesweeper.campaign.ashore.foes import threats
from roguesweeper.campaign.ashore.preview import preview
from roguesweeper.campaign.ashore.scoring import waiting
from roguesweeper.campaign.powers.tolls import Loss
from roguesweeper.campaign.state import Status
from roguesweeper.engine.actions import Chord, Dig, Flag, Note
from roguesweeper.engine.errors import Refused
from roguesweeper.engine.notes import Verdict
from roguesweeper.engine.random import Rng
from roguesweeper.foes.paths import through
from roguesweeper.packs.terms import Goal
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.solver.geometry import pick_many
from tests.fighting import (
    CHAIN,
    FIRST,
    FOES,
    KEG,
    LONE,
    WAITS,
    foe,
    on_the_range,
    steps,
    with_foes,
)
from tests.solver.invented import fitting_layouts
from tests.vocabulary.scenes import after, aim, doing, island
from tests.vocabulary.scored import ONE_ONE, on, scored
from tests.voyages import changed, on_board, play, without_luck


def craters(view):
    return view.board.grid.cells(view.board.craters)


def chain_of(events):
    (fired,) = (event for event in events if isinstance(event, told.ChainFired))
    return [blast.mine for blast in fired.blasts]


def test_a_chain_runs_through_the_flags_for_one_tide_and_leaves_craters():
    view = after(on_the_range(), Flag(LONE), *CHAIN)
    assert craters(view) == [(1, 3), (1, 4), (1, 5)]
    assert (view.visit.tide, view.visit.score.haul, view.hull) == (19, 3, 8)
    assert view.board.grid.cells(view.board.flags) == [LONE]


def test_a_chain_spreads_breadth_first_in_reading_order_and_never_through_a_crater():
    start = without_luck(island("..... .***. .***. ..... L...X"))
    flags = [Flag((row, column)) for row in (1, 2) for column in (1, 2, 3)]
    assert chain_of(play(start, *flags, Fire((2, 3)))[1]) == [
        *((2, 3), (1, 2), (1, 3), (2, 2), (1, 1), (2, 1))
    ]
    cut = after(on_the_range(), Fire((1, 4)), Flag((1, 5)), Fire(FIRST))
    assert craters(cut) == [(1, 3), (1, 4)]


def test_a_mine_in_sight_carries_a_chain_and_one_that_went_off_is_refused():
    voyage = on_the_range(tool=doing('{ effect = "sound" }'))
    assert craters(after(voyage, aim((1, 4)), Fire(FIRST))) == [(1, 3), (1, 4)]
    for first, cell in ((Dig(LONE), LONE), (Fire(LONE), LONE), (WAITS[0], (0, 0))):
        with pytest.raises(Refused):
            play(voyage, first, Fire(cell))


def test_a_dig_on_a_flag_is_still_refused():
    with pytest.raises(Refused, match="flagged"):
        play(on_the_range(), Flag(LONE), Dig(LONE))


def test_ground_joins_through_a_crater():
    voyage = without_luck(island("L..*X.*."))
    assert not after(voyage, Dig((0, 4))).visit.goal_met
    assert after(voyage, Dig((0, 4)), Fire((0, 3))).visit.goal_met


def test_a_sinking_adds_its_steps_left_times_the_whole_chain():
    view = after(on_the_range(("raider", 2)), *CHAIN)
    assert (view.visit.score.haul, view.visit.sunk, steps(view)) == (3 + 9 * 3, 1, [])


def test_each_further_foe_of_one_chain_adds_wind():
    view = after(on_the_range(("raider", 2), ("raider", 4), ("raider", 6), ("raider", 8)), *CHAIN)
    assert (view.visit.score.haul, view.visit.score.wind) == (3 + (9 + 7 + 5) * 3, 1 + 2 + 2)
    assert steps(view) == [8]


def test_each_mine_hits_separately_and_a_keg_twice():
    armoured = foe("ironclad", "pips = 2")
    for step, moves, pips in ((2, CHAIN, [1]), (3, CHAIN, []), (8, [Fire(KEG)], [])):
        view = after(on_the_range(("ironclad", step), extra=armoured), *moves)
        assert [it.pips for it in view.visit.fleet.foes] == pips


def test_a_lucky_mine_adds_nothing_harms_no_foe_and_stops_the_chain():
    start = scored(wind=4, drawing="L..*..** ~~~~...X", extra=FOES)
    start = with_foes(start, ("raider", 1), path=through([(-1, 7), (-1, 0)]))
    view = after(start, Flag((0, 7)), Fire((0, 6)))
    assert craters(view) == [(0, 6)]
    assert (view.visit.score.haul, view.visit.score.wind, view.visit.sunk) == (0, 2, 0)
    assert view.visit.advice.kind == "lucky"


def test_a_misfire_opens_the_cell_costs_a_plain_hit_and_stops_the_chain():
    voyage, events = play(on_the_range(), Flag((1, 2)), Flag(FIRST), Fire(LONE))
    view = voyage.view
    assert told.Misfired((1, 2)) in events
    assert craters(view) == [LONE]
    assert view.board.number((1, 2)) == 2
    assert (view.hull, view.visit.tide, view.hits, view.visit.advice.kind) == (7, 15, 1, "misfire")


def test_a_fired_mine_that_took_clues_together_is_an_insight_and_is_paid_once():
    start = scored()
    fired = play(start, Fire((0, 1)))[0]
    assert [(it.pattern, it.depth) for it in fired.view.visit.score.found] == [("1-2-1", 2)]
    assert len(waiting(fired.view)) == len(waiting(start.view)) - 1
    assert after(fired, Fire((0, 3)), Dig((0, 2))).visit.score.wind == 3


def test_a_misfire_gives_away_the_insight_that_it_opens_even_at_the_end_of_another():
    start = scored()
    fused = changed(start, visit=replace(start.view.visit, fuses=start.board.grid.land))
    view = after(fused, Flag(ONE_ONE.cell), Fire((0, 1)), Dig((0, 7)))
    assert (view.hits, len(view.visit.score.found)) == (1, 1)


def test_a_foe_steps_at_its_pace_after_digs_fires_and_tools_but_not_after_notes():
    voyage = on_the_range(("raider", 4), tool=doing('{ effect = "gain_coins" }'))
    moves = [WAITS[0], Flag(KEG), do.AskHint(), Fire(LONE), aim((0, 0)), WAITS[1]]
    assert [steps(after(voyage, *moves[:count])) for count in range(1, 7)] == [
        *([4], [4], [4], [5], [5], [6])
    ]


def test_an_arrival_does_what_was_foretold_and_the_foe_leaves():
    voyage = play(on_the_range(("raider", 10), ("boarder", 10)), WAITS[0])[0]
    assert [dict(it.toll) for it in threats(voyage.view)] == [{Loss.CHESTS: 1}, {Loss.HULL: 1}]
    view = after(voyage, WAITS[1])
    assert (view.visit.chests[0].fate, view.hull) == ("destroyed", 7)
    assert (view.visit.arrived, steps(view)) == (2, [])


def test_a_previewed_arrival_costs_what_it_then_takes():
    leader = foe("leader", 'on_arrival = [{ effect = "damage", amount = { per = "foes" } }]')
    voyage = play(on_the_range(("raider", 1), ("leader", 10), extra=leader), WAITS[0])[0]
    (threat,) = preview(voyage.view, LONE).threats
    assert threat.toll[Loss.HULL] == 8 - after(voyage, Fire(LONE)).hull == 2


def test_a_cost_that_waits_for_a_second_arrival_is_foretold():
    relic = on("foe_arrives", 'effect = "damage", amount = 3', "every = 2")
    voyage = play(on_the_range(("boarder", 10), ("boarder", 10), relic=relic), WAITS[0])[0]
    assert [it.toll[Loss.HULL] for it in threats(voyage.view)] == [1, 4]
    assert after(voyage, WAITS[1]).hull == 3


def test_the_move_comes_before_the_foes_and_an_arrival_can_sink_the_boat():
    path = through([(0, 2), (0, 0)])
    voyage = play(on_the_range(("boarder", 1), path=path, hull=1), WAITS[5])[0]
    assert after(voyage, WAITS[6]).status is Status.SUNK
    assert after(voyage, Fire(LONE)).status is Status.SAILING


def test_a_chord_stops_before_a_foe_would_arrive():
    voyage = play(on_the_range(("raider", 10)), Dig((1, 0)), Flag(LONE))[0]
    with pytest.raises(Refused, match="The Raider arrives after the next dig"):
        play(voyage, Chord((1, 0)))
    voyage = play(on_the_range(("raider", 9)), Dig((1, 0)), WAITS[5], Flag(LONE))[0]
    view = after(voyage, Chord((1, 0)))
    assert (view.visit.digs, view.visit.arrived) == (3, 0)


def test_a_chord_stops_when_an_offer_waits():
    second = 'if = [{ check = "number", of = "digs", at_least = 2 }]'
    relic = on("dig", 'effect = "offer_relic"', second)
    voyage = play(on_the_range(relic=relic), Dig((1, 0)), Flag(LONE))[0]
    view = after(voyage, Chord((1, 0)))
    assert (view.visit.digs, len(view.offers)) == (2, 1)


def test_in_a_battle_a_foe_that_arrives_comes_round_again_and_is_then_worth_little():
    voyage = play(on_the_range(("raider", 10), goal=Goal.BATTLE), *WAITS[:2])[0]
    assert (steps(voyage.view), voyage.view.visit.goal_met) == ([0], False)
    view = after(voyage, Fire(LONE))
    assert view.visit.goal_met
    assert view.visit.score.shares["sinking"].haul == 1


def waves(voyage, count):
    """The voyage and the events after so many, with no shot fired."""
    interval = voyage.view.content.voyage.start_of(Stat.STORM_INTERVAL)
    return play(voyage, *WAITS[: 1 + count * interval])


def test_each_wave_of_a_battle_takes_a_pip_whatever_the_guard_and_pays_nothing_for_it():
    hulk = foe("hulk", "pips = 2\nleast_chain = 5\npace = 9") + foe(
        "pal", "friend = true\npace = 9"
    )
    voyage = on_the_range(("hulk", 0), ("pal", 3), extra=hulk, goal=Goal.BATTLE, tide=1)
    assert [it.pips for it in waves(voyage, 1)[0].view.visit.fleet.foes] == [1, 1]
    view = waves(voyage, 2)[0].view
    assert [it.kind.id for it in view.visit.fleet.foes] == ["pal"]
    assert (view.visit.goal_met, view.visit.sunk, view.hull) == (True, 0, voyage.view.hull - 2)
    assert view.visit.score.haul == 1 + 10


def test_a_foe_that_a_wave_sinks_still_splits():
    raft = foe("raft", 'splits_into = ["raider", "raider"]\npace = 9')
    voyage = on_the_range(("raft", 3), extra=raft, goal=Goal.BATTLE, tide=1)
    fleet = waves(voyage, 1)[0].view.visit.fleet
    assert [(it.kind.id, it.number) for it in fleet.foes] == [("raider", 1), ("raider", 2)]


def test_waves_spare_the_foes_where_they_need_not_be_sunk():
    assert len(waves(on_the_range(("raider", 0), tide=1), 2)[0].view.visit.fleet.foes) == 1


def test_moves_in_the_storm_add_only_the_goal():
    voyage = play(on_the_range(("raider", 3), tide=1), WAITS[0])[0]
    view = after(voyage, *CHAIN, WAITS[1])
    assert (view.visit.score.haul, view.visit.sunk) == (1, 1)
    assert after(voyage, Dig((1, 12)), Dig((0, 12))).visit.score.haul == 1 + 10


def test_clearing_an_island_sets_off_the_mines_that_are_left():
    view = after(without_luck(island("L..*.*", goal=Goal.SWEEP)), Dig((0, 4)))
    assert (craters(view), view.visit.score.shares["blast"].haul) == ([(0, 3), (0, 5)], 2)


def test_the_mines_that_clearing_sets_off_join_a_chest():
    view = after(without_luck(island("L..*$", goal=Goal.SWEEP)), Dig((0, 4)))
    assert view.visit.chests_claimed == 1


def test_the_preview_says_what_a_proved_chain_then_does():
    voyage = play(on_the_range(("raider", 2), ("raider", 6), ("raider", 10)), WAITS[0], *CHAIN[:2])[
        0
    ]
    seen, before = preview(voyage.view, FIRST), voyage.view.visit.score
    fired, events = play(voyage, CHAIN[2])
    score = fired.view.visit.score
    assert (seen.haul, seen.wind) == (score.haul - before.haul, score.wind - before.wind) == (45, 2)
    assert list(seen.sinkings) == [event for event in events if isinstance(event, told.FoeSunk)]
    assert [it.foe_turn.has_arrived for it in seen.threats] == [True]


def test_the_preview_takes_a_kind_from_the_flag_and_never_from_the_truth():
    voyage = on_the_range(("ironclad", 8), extra=foe("ironclad", "pips = 2"))
    assert not preview(voyage.view, KEG).sinkings
    assert preview(after(voyage, Note(KEG, Verdict.MINE, 1)), KEG).sinkings


def test_boards_with_the_same_view_give_the_same_preview_insights_and_foretold_steps():
    start = island("*.K.X .*.*. ..... L....", extra=FOES)
    start = with_foes(start, ("raider", 1), ("boarder", 3), path=through([(0, 0), (0, 4)]))
    layouts = list(fitting_layouts(start.board.view))
    assert len(layouts) > 1
    for seed in range(10):
        flags = pick_many(start.board.hidden, 3, Rng(seed))
        seen = []
        for layout in layouts:
            view = on_board(start, replace(start.board, layout=layout, flags=flags)).view
            previews = [preview(view, cell) for cell in view.board.hidden_cells()]
            seen.append((previews, waiting(view), threats(view)))
        assert all(other == seen[0] for other in seen)
