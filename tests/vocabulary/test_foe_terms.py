"""Stats that change an island's foes. The dealer knows of them, so its proof still holds."""

from dataclasses import replace

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.visit import FoeTerms
from roguesweeper.campaign.voyage import start
from roguesweeper.review.of_solution import way_to_stop_the_foes
from roguesweeper.review.of_voyage import taken_up
from roguesweeper.storage.review_format import Filed, log_bytes, read_log
from tests.fighting import FOES, foe
from tests.saving import reloaded
from tests.vocabulary.scenes import BOSS, ISLE, PORT, game
from tests.vocabulary.words import covers, each
from tests.voyages import changed, play

RAIDED = (
    '[islands.raided]\nname = "I"\nwidth = 12\nheight = 8\ngoal = "crossing"\nfoes = ["raider"]\n'
)


def in_port_before(stop, stat):
    extra = FOES + foe("local", 'seas = ["shallows"]') + RAIDED
    content = game(f'modifiers = [{{ stat = "{stat}", add = 1 }}]', extra=extra)
    chart = (*((replace(it, onward=(0,)),) for it in (PORT, stop)), (BOSS,))
    voyage = changed(start(content, "test", charts=(chart, chart)), relics=("charm",))
    return play(voyage, do.Travel(0), do.Sail())[0]


@each(
    "Stat",
    ("stat", "read", "expected"),
    [
        ("foe_pace", lambda foes: [it.kind.pace for it in foes], [3]),
        ("foe_pips", lambda foes: [it.pips for it in foes], [2]),
        ("foe_delay", lambda foes: [it.is_on_board for it in foes], [False]),
        ("extra_foes", lambda foes: [it.kind.id for it in foes], ["raider", "local"]),
    ],
)
def test_changed_foes_are_saved_and_logged_and_can_still_be_stopped(stat, read, expected):
    stop = replace(ISLE, entry="raided", foes=("raider",))
    landed = play(in_port_before(stop, stat), do.Travel(0))[0]
    voyage = reloaded(landed)
    assert read(voyage.view.visit.fleet.foes) == expected
    assert voyage.view.visit.fleet == landed.view.visit.fleet
    logged = read_log(log_bytes(Filed("run", "seed", taken_up(landed, None)))).log
    assert logged.start.fleet == landed.view.visit.fleet
    assert way_to_stop_the_foes(logged)
    for move in voyage.solution:
        voyage = play(voyage, *move.actions(voyage.view.board))[0]
    visit = voyage.view.visit
    assert (visit.fleet.harmful, visit.arrived, visit.hull_lost) == ([], 0, 0)


def test_what_a_friend_brings_is_changed_as_a_save_reads_it_back():
    content = game(extra=FOES + foe("decoy", 'friend = true\nsplits_into = ["raider"]'))
    terms = FoeTerms(pace=1, pips=1)
    decoy = terms.kind(content, "decoy")
    assert (decoy.pace, decoy.splits_into) == (2, (terms.kind(content, "raider"),))


@covers("Stat", "extra_foes")
def test_an_island_without_foes_gets_none():
    assert in_port_before(ISLE, "extra_foes").view.chart[1][0].foes == ()
