from dataclasses import replace

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.ashore.hints import can_ask_hint, needs_an_insight
from roguesweeper.campaign.ashore.scoring import grade_of, waiting
from roguesweeper.campaign.explanation import explanation_of
from roguesweeper.campaign.turn_events import FoeSunk, Graded, Misfired
from roguesweeper.campaign.voyage import apply
from roguesweeper.engine.actions import Dig, Flag
from roguesweeper.engine.errors import Refused
from roguesweeper.engine.random import Rng
from roguesweeper.foes.paths import through
from roguesweeper.packs.terms import Goal
from roguesweeper.solver.deduction import deduce
from roguesweeper.solver.grading.grades import Insight, Plain
from roguesweeper.storage.snapshot.reading import read_snapshot
from roguesweeper.storage.snapshot.writing import save_text
from tests.fighting import FIRST, FOES, LONE, foe, on_the_range, with_foes
from tests.reviews import FOUGHT, landed_at
from tests.saved_runs import snapshot
from tests.vocabulary import scored as bays
from tests.vocabulary.scenes import island
from tests.voyages import ashore, changed, play

INSIGHT = do.AskHint(of_insight=True)


def one_two_one(**fields):
    return ashore("XXX *.* ... .L.", Goal.CROSSING, **fields)


def test_a_hint_first_shows_where_to_look_then_why_and_is_free():
    voyage = one_two_one(coins=10)
    voyage, _ = apply(voyage, INSIGHT)
    where = explanation_of(voyage.view)
    assert (where.advice.kind, where.safe, voyage.view.coins) == ("where", 0, 10)
    assert where.clues & voyage.view.board.opened

    voyage, _ = apply(voyage, do.AskHint())
    why = explanation_of(voyage.view)
    assert (voyage.view.board.grid.cells(why.safe), voyage.view.coins) == ([(1, 1)], 10)
    assert "B2" in why.words
    voyage, _ = play(voyage, do.AskHint(), do.AskHint())
    with pytest.raises(Refused):
        apply(voyage, do.AskHint())


def test_a_hint_ignores_flags_and_lasts_until_the_next_dig():
    voyage, _ = play(one_two_one(), Flag((1, 1)), INSIGHT, do.AskHint(), Flag((1, 1)))
    assert voyage.view.board.grid.cells(explanation_of(voyage.view).safe) == [(1, 1)]
    assert apply(voyage, Dig((1, 1)))[0].view.visit.advice is None


@pytest.mark.parametrize("hull", [1, 8])
def test_a_hit_is_explained_with_a_cell_that_was_safe_even_if_it_sinks_the_boat(hull):
    view = play(one_two_one(hull=hull), Dig((1, 0)))[0].view
    assert view.visit.advice.kind == "hit"
    assert view.board.grid.cells(explanation_of(view).safe) == [(1, 1)]


def hinted(voyage, first=None):
    view = play(voyage, first or do.AskHint(), do.AskHint())[0].view
    return view.board.grid.cells(explanation_of(view).safe)


def test_a_hint_shows_the_insight_that_bars_the_way_only_if_asked():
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
    assert hinted(voyage) == [(6, 2)]
    assert hinted(voyage, INSIGHT) == [(2, 1)]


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
    view = play(voyage, INSIGHT, do.AskHint())[0].view
    assert view.board is voyage.view.board
    assert grade_of(view, (1, 1)) == Plain()


def test_when_only_insights_are_left_a_hint_says_so_and_takes_none():
    voyage = one_two_one()
    assert needs_an_insight(voyage.view)
    with pytest.raises(Refused, match="Only insights are left"):
        apply(voyage, do.AskHint())


def test_a_reason_rests_on_what_has_been_paid_for():
    voyage, _ = play(bays.scored(), bays.ONE_TWO_ONE, do.AskHint(), do.AskHint())
    told = explanation_of(voyage.view)
    assert told.safe
    assert [reason.tier for reason in told.reasons] == [1]


def test_a_reason_rests_on_what_has_been_told():
    voyage = bays.scored()
    mine, visit = voyage.board.grid.bit(bays.HIT.cell), voyage.view.visit
    score = replace(visit.score, insights=visit.score.insights.told((mine,)))  # As by a met Hunt.
    view = play(changed(voyage, visit=replace(visit, score=score)), bays.HIT)[0].view
    told = explanation_of(view)
    assert told.words.startswith("U1 had to be a mine.")
    assert told.links[0].words == "U1 is a mine: that follows from what you found earlier."


def test_a_hint_shows_a_shot_and_then_a_dig_for_whoever_would_hold():
    voyage, _ = play(on_the_range(("raider", 4)), do.AskHint())
    assert explanation_of(voyage.view).words.startswith("Mines that you can prove would sink the")
    voyage, _ = play(voyage, do.AskHint())
    told = explanation_of(read_snapshot(save_text(snapshot(voyage)).encode()).voyage.view)
    assert told.words.endswith(
        "Fire D2, with flags on E2 and F2, to sink the Raider: 7 steps left × a chain of 3."
    )
    assert (told.safe, voyage.board.grid.cells(told.mines)) == (0, [FIRST, (1, 4), (1, 5)])
    assert all(voyage.board.layout.kind_at(cell) is None for cell in hinted(voyage))


@pytest.mark.parametrize(
    ("relic", "topic"), [("", "shot"), ('modifiers = [{ stat = "blast_reach", add = 1 }]', "dig")]
)
def test_a_hint_shows_no_shot_that_a_relic_would_carry_to_a_friend(relic, topic):
    castaway = foe("castaway", "friend = true")
    voyage = on_the_range(("raider", 4), ("castaway", 7), extra=castaway, relic=relic)
    assert play(voyage, do.AskHint())[0].view.visit.advice.topic == topic


def test_a_hint_leads_to_the_mines_by_the_path_of_a_foe_that_is_near():
    voyage = island("X*.... ....*. ...... .*.... ...... L.....", extra=FOES)
    voyage = with_foes(voyage, ("raider", 0), path=through([(-1, 5), (-1, 2)]))
    view = play(voyage, do.AskHint(), do.AskHint())[0].view
    assert explanation_of(view).words.endswith("mines by the path of the Raider.")


def test_a_misfire_is_explained_with_a_mine_that_was_sure():
    view = play(on_the_range(), do.Fire((1, 0)))[0].view
    told = explanation_of(view)
    assert told.words.startswith("A2 had to be safe. B2 was a sure mine to fire.")
    assert view.board.grid.cells(told.mines) == [LONE]


def test_a_fire_at_a_guess_is_explained_whether_it_was_wrong_or_lucky():
    wrong = explanation_of(play(bays.scored(), do.Fire(bays.LUCKY.cell))[0].view)
    assert wrong.words.startswith("T1 could not be proved a mine.")
    assert wrong.mines or wrong.safe
    lucky = explanation_of(play(bays.scored(), do.Fire(bays.HIT.cell))[0].view)
    assert lucky.words == (
        "U1 was not proved a mine: safe ground there, with a mine at T1, "
        "would have fitted every clue too."
    )


@pytest.mark.parametrize(("name", "seed"), [(name, seed) for name in FOUGHT for seed in "ab"])
def test_hints_are_never_wrong_and_cost_only_the_insight_that_is_asked_for(name, seed):
    voyage, rng, topics = landed_at(name, seed), Rng.of(name, seed), set()
    while voyage.view.visit.tide and not voyage.board.cleared:
        if voyage.view.offers:
            voyage, _ = apply(voyage, do.Decline())
            continue
        before, layout, grid = waiting(voyage.view), voyage.board.layout, voyage.board.grid
        owned = voyage.view.visit.score.insights.cells
        if before and rng.chance(30):  # Insights that are paid leave others' cells plain.
            cell = grid.cells(rng.choice(before).cells)[0]
            voyage, _ = apply(voyage, do.Fire(cell) if layout.kind_at(cell) else Dig(cell))
            continue
        assert can_ask_hint(voyage.view)
        of_insight = needs_an_insight(voyage.view) or (bool(before) and rng.chance(20))
        voyage, _ = play(voyage, do.AskHint(of_insight), do.AskHint())
        told, after = explanation_of(voyage.view), waiting(voyage.view)
        topics.add(told.advice.topic)
        assert told.words
        assert told.safe | told.mines
        for link in (told, *told.links):
            assert not link.safe & layout.mines
            assert not link.mines & layout.safe
            assert of_insight or not (link.safe | link.mines) & owned
        kept = {lead.insight for lead in before} & {lead.insight for lead in after}
        assert len(kept) == len(before) - of_insight
        (cell,) = grid.cells(told.advice.focus)
        flags = map(Flag, grid.cells(told.mines & voyage.board.hidden))
        voyage, events = play(voyage, *flags, do.Fire(cell) if told.mines else Dig(cell))
        assert not any(isinstance(event, Graded | Misfired) for event in events)
        if "to sink" in told.words:
            assert any(isinstance(event, FoeSunk) for event in events)
    assert len(topics) > 1
