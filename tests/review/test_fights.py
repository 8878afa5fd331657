"""What a review finds of fires and foes."""

import gzip
from dataclasses import replace

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.turn_events import ChainFired, Graded, InsightsLost
from roguesweeper.campaign.voyage import apply
from roguesweeper.engine.actions import Dig, Flag
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.random import Rng
from roguesweeper.review.analysis import analyse
from roguesweeper.review.finding import Kind
from roguesweeper.review.of_solution import way_to_stop_the_foes
from roguesweeper.review.of_voyage import Played, extended, taken_up
from roguesweeper.review.remarks import fate_of, remark_on
from roguesweeper.storage.review_format import Filed, log_bytes, read_log
from tests.fighting import CHAIN, FIRST, KEG, LONE, WAITS, on_the_range
from tests.modding import on_paper
from tests.reviews import FOUGHT, landed_at, log_after
from tests.saving import reloaded


def filed(log):
    return read_log(log_bytes(Filed("run", "seed", log))).log


def entries_after(*actions, placed):
    return analyse(filed(log_after(*actions, voyage=on_the_range(placed)))).entries


def test_a_chain_is_one_move_and_what_stopped_it_follows():
    fire, misfire = entries_after(Flag((1, 6)), *CHAIN, placed=("raider", 4))
    assert (fire.kind, fire.number, fire.shot.chain) == (Kind.FIRE, 1, (FIRST, (1, 4), (1, 5)))
    assert remark_on(fire).words.startswith("D2, E2 and F2 went off, and sank the Raider.")
    assert (misfire.kind, misfire.number) == (Kind.MISFIRE, 0)
    assert remark_on(misfire).words.startswith("G2 had to be safe.")


def test_a_foe_that_got_through_has_the_shot_that_would_have_sunk_it():
    entries = entries_after(*WAITS[:4], placed=("raider", 9))
    kinds = [Kind.MISSED_SHOT, *[Kind.PLAIN] * 4, Kind.ARRIVAL]
    assert [entry.kind for entry in entries] == kinds
    assert entries[0].shot.chain == (KEG,)
    assert entries[-1].after.lost_chests == ((0, 11),)
    assert fate_of(entries[0]) == "A chain here would have sunk the Raider, which got through."
    assert remark_on(entries[0]).words.startswith("Firing I2 would sink the Raider: 2 steps left")


def test_only_a_far_better_shot_is_missed_at_a_foe_that_was_sunk():
    missed, _ = entries_after(do.Fire(LONE), placed=("raider", 2))
    assert fate_of(missed) == "You sank the Raider for 9, and a chain here would have made 27."
    assert [entry.kind for entry in entries_after(*CHAIN, placed=("raider", 2))] == [Kind.FIRE]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('kind = "raider"', 'kind = "kraken"', "no such foe as 'kraken'"),
        ("pace = 2", "pace = 0", "no foe that an island can have"),
        ("step = 4", "step = 40", "short of the end of its course"),
        ('craters = "D2', 'craters = "B2', "B2 is not what it is said to be"),
        ('cell = "D2"', 'cell = "A1"', "it must run from the cell"),
    ],
)
def test_nonsense_about_a_fight_is_named(old, new, cause):
    log = log_after(*CHAIN, voyage=on_the_range(("raider", 4)))
    text = gzip.decompress(log_bytes(Filed("run", "seed", log))).decode()
    assert old in text
    with pytest.raises(BadInput, match=cause):
        read_log(gzip.compress(text.replace(old, new, 1).encode()))


def test_a_log_from_before_firing_goes_on_with_the_insights_that_the_game_counts():
    voyage = landed_at(FOUGHT[0], "gull")
    log = taken_up(voyage, None)
    assert taken_up(voyage, replace(log, start=replace(log.start, waiting=None))) == log


def any_move(voyage, rng):
    """Mostly a proved one, with flags on all the mines that are proved and at times one more."""
    board, grid, insights = voyage.board, voyage.board.grid, voyage.view.visit.score.insights
    plain = insights.plain_prover(board.view)
    cells = (insights.cells if rng.chance(40) else plain.safe | plain.mines) or board.hidden
    cell = rng.choice(grid.cells(cells))
    if not board.layout.kind_at(cell):
        return [*[Flag(cell)] * bool(board.flags & grid.bit(cell)), Dig(cell)]
    flags = plain.mines | insights.cells & board.layout.mines
    if rng.chance(30):
        flags |= grid.grow(grid.bit(cell)) & board.hidden
    return [*map(Flag, grid.cells(flags ^ board.flags)), do.Fire(cell)]


@pytest.mark.parametrize(("name", "seed"), [(name, seed) for name in FOUGHT for seed in "ab"])
def test_a_review_grades_each_dig_and_each_mine_as_the_game_did(name, seed):
    voyage, rng, events = landed_at(name, seed), Rng.of(name, seed), []
    log = taken_up(voyage, None)
    while voyage.view.visit.tide and voyage.view.hull > 2 and not voyage.board.cleared:
        if voyage.view.offers:
            voyage, _ = apply(voyage, do.Decline())
            continue
        for action in any_move(voyage, rng):
            after, told = apply(voyage, action)
            log, voyage = extended(log, Played(voyage, action, after, told)), after
            events += told
    read = filed(log)
    assert [(it.after.board, it.after.fleet, it.after.waiting) for it in read.moves] == [
        (it.after.board, it.after.fleet, it.after.waiting) for it in log.moves
    ]
    entries = analyse(read).entries
    graded = [(it.cell, it.verdict) for it in entries if it.kind in (Kind.INSIGHT, Kind.LUCKY)]
    assert graded == [(it.cell, it.grade) for it in events if isinstance(it, Graded)]
    assert [it.shot.chain for it in entries if it.kind is Kind.FIRE] == [
        tuple(blast.mine for blast in it.blasts) for it in events if isinstance(it, ChainFired)
    ]
    lost = {lead.insight for it in events if isinstance(it, InsightsLost) for lead in it.leads}
    assert {it.insight for it in entries if it.kind is Kind.MISSED and it.move} <= lost
    assert sum(it.kind is Kind.ARRIVAL for it in entries) == voyage.view.visit.arrived
    for remark in map(remark_on, entries):
        assert remark.words
        assert not remark.safe & log.end.board.layout.mines
        assert not remark.mines & log.end.board.layout.safe


@pytest.mark.parametrize("name", FOUGHT)
def test_the_way_to_stop_every_foe_is_proved_move_by_move(name):
    way = way_to_stop_the_foes(filed(taken_up(landed_at(name, "gull"), None)))
    assert way.start.fleet.harmful
    assert not way.end.fleet.harmful
    entries = analyse(way).entries
    assert {entry.kind for entry in entries} <= {Kind.PLAIN, Kind.INSIGHT, Kind.FIRE}
    assert all(remark_on(entry).words for entry in entries)


@pytest.mark.parametrize("island", ["short_division", "colouring_in", "copybook", "desk_drawer"])
def test_a_fight_under_a_mods_logic_is_saved_and_reviewed_with_no_luck(island):
    voyage = on_paper(island)
    assert reloaded(voyage).board == voyage.board
    way = way_to_stop_the_foes(filed(taken_up(voyage, None)))
    entries = analyse(way).entries
    assert Kind.FIRE in (kinds := {entry.kind for entry in entries})
    assert kinds <= {Kind.PLAIN, Kind.INSIGHT, Kind.FIRE}
    assert all(remark_on(entry).words for entry in entries)
    assert not way.end.fleet.harmful
