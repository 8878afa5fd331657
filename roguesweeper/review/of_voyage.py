"""Turns the actions of a voyage into the logs of its islands."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.actions import Action
from roguesweeper.campaign.ashore.advice import trivial_digs
from roguesweeper.campaign.profile import sea_name
from roguesweeper.campaign.state import Status, Total, Voyage
from roguesweeper.campaign.voyage import apply
from roguesweeper.engine.actions import Chord, Dig, Flag
from roguesweeper.engine.chord import chord_targets
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.notes import Notes
from roguesweeper.review.log import BoardLog, Deed, Move, Parting, Scene, State, Treasure


class BoardId(NamedTuple):
    """Which of a voyage's boards this is. They sort in the order of play."""

    island: int
    stage: int


class Played(NamedTuple):
    before: Voyage
    action: Action
    after: Voyage


def board_id_in_play(voyage: Voyage) -> BoardId | None:
    view = voyage.view
    if view.visit is None or view.status is not Status.SAILING:
        return None
    return BoardId(view.record.totals.get(Total.ISLANDS, 0), view.stage)


def taken_up(voyage: Voyage, earlier: BoardLog | None) -> BoardLog:
    """The log of the board in play, agreeing with the voyage whatever `earlier` says."""
    now = _state(voyage)
    if earlier is None or earlier.start.board.layout != now.board.layout:
        return _new_log(voyage)
    moves = tuple(move for move in earlier.moves if move.action <= voyage.view.actions)
    log = replace(earlier, moves=moves, parting=None)
    was = log.end.board
    if was == now.board:
        return log
    if was.opened & ~now.board.opened or was.shown & ~now.board.shown:
        return _new_log(voyage)
    return replace(log, moves=(*moves, Move(Deed.GAP, now, action=voyage.view.actions)))


def extended(log: BoardLog, played: Played) -> BoardLog:
    """With one more action, which was made on the log's board."""
    is_left = board_id_in_play(played.after) != board_id_in_play(played.before)
    moves = (*log.moves, *_moves(played))
    return replace(log, moves=moves, parting=_parting(played) if is_left else None)


def _new_log(voyage: Voyage) -> BoardLog:
    view = voyage.view
    content, (visit, board) = view.content, view.ashore()
    assert view.stop, "an island lies at a stop"
    sea = content.seas[view.sea_id]
    kinds = {stock.kind.id: content.mines[stock.kind.id] for stock in board.setup.stocks}
    scene = Scene(
        visit.landing,
        sea.water,
        sea.land,
        visit.goal,
        visit.targets,
        tuple(Treasure(chest.cell, chest.worth, chest.relic) for chest in visit.chests),
        {kind: (mine.glyph, mine.colour) for kind, mine in kinds.items()},
    )
    name = view.stop.template(content).name
    if view.stage:
        name += f": {content.bosses[view.stop.entry].stages[view.stage - 1].name}"
    return BoardLog(name, sea_name(view), scene, _state(voyage))


def _state(voyage: Voyage) -> State:
    assert voyage.board, "only an island is logged"
    board, score = replace(voyage.board, flags=0, notes=Notes()), voyage.view.ashore().visit.score
    return State(board, score.insights.credit, score.haul, score.wind)


def _moves(played: Played) -> Iterator[Move]:
    before, action, after = played
    count = after.view.actions
    match action:
        case Dig(cell):
            yield Move(Deed.DIG, _state(after), cell, action=count)
        case Chord() | do.Finish():
            for cell, voyage in _one_by_one(played):
                yield Move(Deed.DIG, _state(voyage), cell, action=count)
        case do.UseTool(tool, cell):
            name = before.view.content.tools[tool].name
            yield Move(Deed.TOOL, _state(after), cell, name, count)
        case do.AskHint():
            yield Move(Deed.HINT, _state(after), action=count)
        case _:
            pass


def _one_by_one(played: Played) -> Iterator[tuple[Cell, Voyage]]:
    """The digs of a chord or a finish, made again singly to learn the voyage after each."""
    voyage, action, after = played
    assert voyage.board, "only an island is logged"
    board, last = voyage.board, after.view.ashore().visit.digs
    cells = chord_targets(board.view, action.cell) if isinstance(action, Chord) else None
    for cell in cells or trivial_digs(board) or ():
        visit, view = voyage.view.ashore()
        if not view.hidden & view.grid.bit(cell):
            continue
        if visit.digs + 1 >= last:
            yield cell, after
            return
        if voyage.view.offers or voyage.view.status is not Status.SAILING:
            # A chord goes on past a relic that it finds, where a single dig would be refused.
            voyage = replace(voyage, view=replace(voyage.view, offers=(), status=Status.SAILING))
        if view.flags & view.grid.bit(cell):
            voyage, _ = apply(voyage, Flag(cell))
        voyage, _ = apply(voyage, Dig(cell))
        yield cell, voyage


def _parting(played: Played) -> Parting:
    before, action, after = played
    visit = before.view.ashore().visit
    could_dig = isinstance(action, do.Sail) and not visit.storm
    if board_id_in_play(after):
        return Parting("Pressed on", could_dig)
    result = after.view.record.islands[-1]
    if after.view.status is Status.SUNK:
        words = "Sunk"
    elif not result.goal_met:
        words = "Deserted"
    else:
        words = "Under quota" if result.score < result.quota else "Goal met"
    return Parting(words, could_dig, result.score, result.quota)
