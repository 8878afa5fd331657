"""Random legal actions with random gear, over the shipped content, against the game's promises."""

from contextlib import suppress
from dataclasses import replace

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.ashore.blasts import fireable
from roguesweeper.campaign.ashore.costs import dig_cost, own_cost
from roguesweeper.campaign.ashore.hints import needs_an_insight
from roguesweeper.campaign.explanation import explanation_of
from roguesweeper.campaign.items import Item
from roguesweeper.campaign.powers.choosing import choosable
from roguesweeper.campaign.powers.stats import max_charges, max_hull
from roguesweeper.campaign.state import Phase, Status
from roguesweeper.campaign.turn_events import (
    ChestClaimed,
    FoeActed,
    GoalMet,
    HullChanged,
    Misfired,
    Reason,
    TideChanged,
)
from roguesweeper.campaign.voyage import apply, start
from roguesweeper.engine.actions import Chord, Dig, Flag
from roguesweeper.engine.errors import Refused
from roguesweeper.engine.events import Hit
from roguesweeper.engine.random import Rng
from roguesweeper.packs.library import base_content
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.solver.prover import Prover
from tests.voyages import changed, play

ACTIONS_A_VOYAGE = 350


def outfitted(rng):
    """A voyage in a random sea with random gear, and hull enough to see something of it."""
    content = base_content()
    ship, rank = rng.choice(sorted(content.ships)), rng.between(0, content.top_rank)
    voyage = changed(
        start(content, str(rng.word()), ship, rank),
        sea=rng.below(len(content.voyage.seas)),
        altered_chart=None,
        relics=tuple(rng.sample(sorted(content.relics), 8)),
        tools=dict.fromkeys(rng.sample(sorted(content.tools), 3), 1),
        coins=rng.below(200),
        extra_hull=15,
    )
    return changed(voyage, hull=max_hull(voyage.view))


def candidates(view, rng, safe):
    """Actions in a random order, of which some may be refused."""
    aboard = [Item(rack, name) for rack in ("relics", "tools") for name in view.held(rack)]
    spare = rng.choice([None, *(item.id for item in aboard)])
    match view.phase:
        case Phase.CHART:
            return rng.shuffled([do.Travel(lane) for lane in range(4)])
        case Phase.EVENT:
            return rng.shuffled([do.Choose(number) for number in range(4)])
        case Phase.OFFER:
            return [do.Take(rng.choice(view.offers[0]), spare), do.Decline()]
        case Phase.PICK:
            return [do.Pick(rng.choice(choosable(view)))]
        case Phase.PORT:
            trades = [do.Buy(ware, spare) for ware in view.port.wares]
            trades += [do.Sell(item) for item in rng.sample(aboard, 1)]
            return rng.shuffled([*trades, do.Mend(), do.Reroll(), do.Sail()])
    grid = view.board.grid
    cell = rng.choice(grid.cells(grid.land))
    whims = [Flag(cell), Chord(cell), do.AskHint(), do.Finish()]
    whims += map(do.Fire, rng.sample(grid.cells(fireable(view)), 1))
    whims += [do.UseTool(tool, cell) for tool in view.tools]
    if rng.chance(4):
        return [rng.choice([Dig(cell), Dig(cell), do.Sail()]), do.Sail()]
    digs = [(Flag if view.board.flags & grid.bit(c) else Dig)(c) for c in grid.cells(safe)]
    return [*rng.sample(whims, rng.below(2)), *rng.sample(digs, 1), do.Sail()]


def first_legal(voyage, actions):
    for action in actions:
        with suppress(Refused):
            return action, *apply(voyage, action)
    pytest.fail(f"stuck in the phase {voyage.view.phase}")


def check_bounds(view):
    assert 0 <= view.hull <= max_hull(view)
    assert (view.hull == 0) == (view.status is Status.SUNK)
    assert view.coins >= 0
    assert all(0 <= left <= max_charges(view, tool) for tool, left in view.tools.items())
    assert len(set(view.relics)) == len(view.relics)


def lost(events, change, *causes):
    """To those causes, or to any."""
    losses = (e for e in events if isinstance(e, change) and e.by < 0)
    return -sum(e.by for e in losses if e.cause in causes or not causes)


def check_paid(view, own, shown, events):
    """Its own cost is paid exactly. The price shown adds tolls, to which only a find can add."""
    assert lost(events, TideChanged, Reason.DIG) == own.tide
    assert lost(events, HullChanged, Reason.STORM) == min(own.hull, view.hull)
    if not any(
        isinstance(event, Hit | Misfired | ChestClaimed | GoalMet | FoeActed) for event in events
    ):
        assert lost(events, TideChanged) == shown.tide
        assert lost(events, HullChanged) == min(shown.hull, view.hull)


def check_hint(voyage):
    unhinted = changed(voyage, visit=replace(voyage.view.visit, advice=None))
    first = do.AskHint(of_insight=needs_an_insight(unhinted.view))
    hint, layout = explanation_of(play(unhinted, first, do.AskHint())[0].view), voyage.board.layout
    assert hint.safe & layout.safe & voyage.board.hidden or hint.mines & layout.mines
    assert not hint.mines & layout.safe


def check_island_promises(before, action, after, events):
    view = before.view
    assert after.board.layout == before.board.layout
    assert not after.view.board.hidden & ~before.view.board.hidden
    assert set(before.view.board.tallies) <= set(after.view.board.tallies)
    if isinstance(action, Dig | do.Fire):
        price = Stat.DIG_COST if isinstance(action, Dig) else Stat.FIRE_COST
        own, shown = own_cost(view, action.cell, price), dig_cost(view, action.cell, price)
        check_paid(view, own, shown, events)
        if any(isinstance(event, Hit) for event in events) and not before.board.cleared:
            assert explanation_of(after.view).safe & before.board.layout.safe


@pytest.mark.parametrize("seed", range(8))
def test_random_play_breaks_no_promise(seed):
    rng = Rng.of("random play", seed)
    voyage, prover = outfitted(rng), None
    while voyage.view.phase is not Phase.ENDED and voyage.view.actions < ACTIONS_A_VOYAGE:
        view, safe = voyage.view, 0
        if view.phase is Phase.ISLAND and not voyage.board.cleared:
            prover = prover or Prover(view.board)
            prover.see(view.board)
            safe = prover.find_safe(view.stop.template(view.content).tier)
            assert safe, "a guess was forced"
            assert not safe & voyage.board.layout.mines
            if rng.chance(10):
                check_hint(voyage)
        action, after, events = first_legal(voyage, candidates(view, rng, safe))
        check_bounds(after.view)
        if voyage.board and after.board and after.view.stage == view.stage:
            check_island_promises(voyage, action, after, events)
        if isinstance(action, do.Choose):
            assert after.view.status is Status.SAILING
        voyage = after
    assert voyage.view.actions
