"""Judges a dealt island by playing it through the engine, from the view alone."""

from dataclasses import replace

from roguesweeper.campaign import voyage as voyages
from roguesweeper.campaign.actions import Decline, Travel
from roguesweeper.campaign.chart import island_stop
from roguesweeper.campaign.dealing.scout import Scout, Task
from roguesweeper.engine.actions import Dig
from roguesweeper.engine.board import Board, apply
from roguesweeper.engine.events import Hit
from roguesweeper.engine.random import Rng
from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.terms import Goal
from roguesweeper.solver.geometry import pick
from roguesweeper.solver.prover import Prover


def first_board(plan, dealt):
    board = Board.landed(dealt.layout, dealt.landing)
    return replace(board, shown=dealt.targets) if plan.goal is Goal.HUNT else board


def needs_a_guess(plan, dealt, rng):
    """Digs one proved cell at a time, in a random order, until the board is clear or none is."""
    board = first_board(plan, dealt)
    prover = Prover(board.view)
    while not board.cleared:
        prover.see(board.view)
        if not (safe := prover.find_safe(plan.recipe.tier)):
            return True
        board, events = apply(board, Dig(board.grid.cells(pick(safe, rng))[0]))
        if isinstance(events[0], Hit):
            return True
    return False


def share_scored(plan, dealt, rng, runs=8):
    """The scout's mean score in fresh runs, over the chart's."""
    task = Task(plan.goal.rules, dealt.layout.grid.bit(dealt.landing), dealt.targets)
    board, standard = first_board(plan, dealt), plan.standard
    scout = Scout(board, task, plan.recipe.tier, rng, moves=standard.moves, strays=True)
    return scout.score(runs, standard.prizes) / standard.score


def is_all_reachable(plan, dealt):
    grid = dealt.layout.grid
    reachable = grid.flood(grid.bit(dealt.landing), dealt.layout.safe)
    needed = grid.mask(dealt.chests) | (dealt.targets if plan.goal is Goal.SALVAGE else 0)
    shore = plan.goal is not Goal.CROSSING or bool(dealt.targets & reachable)
    return shore and not needed & ~reachable


def stops_with_foes(content, seed):
    """Each island and boss that has foes, as a chart would draw it, with the number of its sea."""
    stops = []
    for kind, entries in ((StopKind.ISLAND, content.islands), (StopKind.BOSS, content.bosses)):
        for name, entry in entries.items():
            for sea in entry.seas[:1]:
                stop = island_stop(content, sea, kind, name, Rng.of(seed, name))
                stops += [(stop, content.voyage.seas.index(sea))] if stop.foes else []
    return stops


def bound_for(content, stop, sea, seed, rank=0):
    """A boat without gear, whose next stop is that one."""
    voyage = voyages.start(
        content, seed, rank=rank, charts=(((stop,),),) * len(content.voyage.seas)
    )
    return replace(voyage, view=replace(voyage.view, sea=sea, relics=(), tools={}))


def landed_without_gear(content, stop, sea, seed, rank=0):
    return voyages.apply(bound_for(content, stop, sea, seed, rank), Travel(0))[0]


def broken_promise(voyage):
    """What goes wrong when the dealer's moves are played from the landing; None if nothing does."""
    if not voyage.solution:
        return "no foe was dealt"
    for move in voyage.solution:
        for action in move.actions(voyage.view.board):
            if voyage.view.visit.storm:
                return "the storm came first"
            voyage, _ = voyages.apply(voyage, action)
            while voyage.view.offers:
                voyage, _ = voyages.apply(voyage, Decline())
    visit = voyage.view.visit
    faults = {
        "a move was not proved": visit.score.lucky_digs or voyage.view.hits,
        "a foe got through": visit.arrived or visit.fleet.harmful,
        "a friend was struck": "friend" in visit.score.shares,
        "the storm came first": visit.storm_digs,
        "the goal is not met": not (visit.goal_met or visit.goal.rules.has_conditions),
    }
    return next((fault for fault, is_so in faults.items() if is_so), None)
