"""A puzzle as a voyage of one island, and whether its moves have solved it or failed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum
from typing import NamedTuple

from roguesweeper.campaign import racks
from roguesweeper.campaign.ashore import scoring
from roguesweeper.campaign.ashore.landing import land
from roguesweeper.campaign.dealing.plan import Deal
from roguesweeper.campaign.items import Item
from roguesweeper.campaign.powers.reactions import resolve
from roguesweeper.campaign.saved_types import MAX_AMOUNT
from roguesweeper.campaign.score import Score
from roguesweeper.campaign.state import Stop, Voyage, VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import Event, FoeSunk
from roguesweeper.campaign.voyage import start
from roguesweeper.packs.models.content import Content, Pearls, Terms
from roguesweeper.packs.models.gear import Ship
from roguesweeper.packs.models.places import Island, Sea, StopKind
from roguesweeper.packs.models.puzzles import KIT_TYPES, MOST_GEAR
from roguesweeper.packs.terms import Goal
from roguesweeper.packs.vocabulary.stats import STATS, TUNED, Stat
from roguesweeper.puzzles.puzzle import SetPuzzle
from roguesweeper.solver.grading.insights import Insights

_OWN = "puzzle"
"""The id of the sea, the ship and the island that are made up for it."""
_STATS = {
    Stat.RELIC_SLOTS: MOST_GEAR,
    Stat.TOOL_SLOTS: MOST_GEAR,
    Stat.DIG_COST: 0,
    Stat.FIRE_COST: 0,
    Stat.START_WIND: 1,
}
"""Moves are counted in place of tide. No pack is asked, so that none can change a puzzle."""


class Outcome(Enum):
    """Each failure has the words that tell it."""

    OPEN = ""
    SOLVED = "Solved"
    GUESSED = "That move was not proved"
    ARRIVED = "A foe got through"
    FRIEND_SUNK = "That sank a friend"
    WRECKED = "The boat is sunk"
    OUT_OF_MOVES = "Out of moves"


class Attempt(NamedTuple):
    voyage: Voyage
    outcome: Outcome

    @property
    def moves(self) -> int:
        return moves_made(self.voyage.view)


def moves_made(view: VoyageView) -> int:
    visit = view.ashore().visit
    return visit.moves


def begin(puzzle: SetPuzzle) -> Attempt:
    board = puzzle.board
    mines = tuple(stock.kind.id for stock in board.layout.setup.stocks)
    stop = Stop(StopKind.ISLAND, _OWN, mines=mines[1:], rule=puzzle.rule)
    turn = Turn(start(_content(puzzle, mines[0]), _OWN, charts=(((stop,),),)))
    turn.update(path=(0,))
    for item in (
        *(Item("relics", it) for it in puzzle.relics),
        *(Item("tools", it) for it in puzzle.tools),
    ):
        racks.gain(turn, item)
    chests = tuple(cell for cell, _ in sorted(puzzle.chests, key=lambda chest: chest[1]))
    dealt = Deal(board.layout, puzzle.landing, puzzle.targets, chests, par=1)
    land(turn, stop, replace(dealt, fleet=puzzle.fleet, opened=board.opened), Score())
    turn.update_visit(tide=MAX_AMOUNT, full_tide=MAX_AMOUNT)
    if board.shown != dealt.first_board(puzzle.goal).shown or board.sounded or board.surveyed:
        # A position from a review has more done than a map can draw.
        turn.set_board(board)
        turn.update_score(insights=Insights())
        resolve(turn)
        scoring.follow_insights(turn, by_insight=False)
    voyage = turn.result()[0]
    return Attempt(voyage, judged(puzzle, voyage.view, ()))


def judged(puzzle: SetPuzzle, view: VoyageView, events: Sequence[Event]) -> Outcome:
    """`events` are those of the last action, before which the puzzle was open."""
    visit, moves = view.ashore().visit, moves_made(view)
    if view.hits > puzzle.board.hit.bit_count() or visit.score.lucky_digs:
        return Outcome.GUESSED
    if not view.hull:
        return Outcome.WRECKED
    if puzzle.limit is None:
        return Outcome.SOLVED if visit.goal_met else Outcome.OPEN
    if any(isinstance(it, FoeSunk) and it.blow.foe.kind.is_friend for it in events):
        return Outcome.FRIEND_SUNK
    if visit.arrived:
        return Outcome.ARRIVED
    # On a voyage, clearing the island wins a battle too. Here that would be no puzzle.
    is_met = not visit.fleet.harmful if puzzle.goal.rules.sinks_foes else visit.goal_met
    if is_met and moves <= puzzle.limit:
        return Outcome.SOLVED
    return Outcome.OUT_OF_MOVES if moves >= puzzle.limit else Outcome.OPEN


def _content(puzzle: SetPuzzle, plain_mine: str) -> Content:
    least = {stat: STATS[stat].low for stat in TUNED if STATS[stat].default is None}
    terms = Terms(
        seas=(_OWN,),
        ship=_OWN,
        plain_mine=plain_mine,
        reroll_rise=1,
        pearls=Pearls(voyage=0, island=0, boss=0, win=0, rank=0),
        stats=least | _STATS,
    )
    content = Content(
        voyage=terms,
        seas={_OWN: Sea(name="Puzzles", steps=(("island",),))},
        ships={_OWN: Ship(name="Boat")},
        **{table: getattr(puzzle.kit, table) for table in KIT_TYPES},
    )
    # Copies are not validated, and this island need not be one that could be dealt.
    island = Island(name=puzzle.name, flavour=puzzle.flavour, goal=Goal.SWEEP).model_copy(
        update={"goal": puzzle.goal, "chests": tuple(worth for _, worth in puzzle.chests)}
    )
    return content.model_copy(update={"islands": {_OWN: island}})
