"""Turns the actions of a voyage into the logs of its islands."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.actions import Action
from roguesweeper.campaign.ashore.advice import trivial_digs
from roguesweeper.campaign.record import Total
from roguesweeper.campaign.state import Status, Voyage
from roguesweeper.campaign.turn_events import ChainFired, Event, FoeActed, FoeSunk, Graded, Misfired
from roguesweeper.campaign.voyage import apply
from roguesweeper.campaign.voyage_words import sea_name
from roguesweeper.engine.actions import Chord, Dig, Flag
from roguesweeper.engine.chord import chord_targets
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.notes import Notes
from roguesweeper.review.log import (
    BoardLog,
    FoeCard,
    LoggedMove,
    MoveKind,
    Parting,
    Scene,
    State,
    Treasure,
)
from roguesweeper.solver.grading.grades import Lucky


class BoardId(NamedTuple):
    """Which of a voyage's boards this is. They sort in the order of play."""

    island: int
    stage: int


class Played(NamedTuple):
    before: Voyage
    action: Action
    after: Voyage
    events: Sequence[Event]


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
    if was == now.board and log.end.waiting is None:
        # It was begun before mines could be fired, and the game now counts other insights.
        if not moves:
            return replace(log, start=now)
        return replace(log, moves=(*moves[:-1], replace(moves[-1], after=now)))
    if was == now.board and log.end.waiting == now.waiting and _places(log.end) == _places(now):
        return log
    if was.opened & ~now.board.opened or was.shown & ~now.board.shown:
        return _new_log(voyage)
    gap = LoggedMove(MoveKind.GAP, now, action=voyage.view.actions)
    return replace(log, scene=_with_foes(log.scene, voyage), moves=(*moves, gap))


def extended(log: BoardLog, played: Played) -> BoardLog:
    """With one more action, which was made on the log's board."""
    is_left = board_id_in_play(played.after) != board_id_in_play(played.before)
    if moves := list(_moves(played)):
        events = played.events
        foe_turns = [event.foe_turn for event in events if isinstance(event, FoeActed)]
        sunk = tuple(event.blow.foe.number for event in events if isinstance(event, FoeSunk))
        arrived = tuple(foe_turn.before.number for foe_turn in foe_turns if foe_turn.has_arrived)
        moves[-1] = replace(moves[-1], sunk=sunk, arrived=arrived)
        log = replace(log, scene=_with_foes(log.scene, played.after), moves=(*log.moves, *moves))
    return replace(log, parting=_parting(played) if is_left else None)


def _places(state: State) -> list[tuple[int, ...]]:
    return [(foe.number, foe.step, foe.wait) for foe in state.fleet.foes]


def _with_foes(scene: Scene, voyage: Voyage) -> Scene:
    """With a card for each kind that is afloat, or that one of those can give rise to."""
    content, visit, cards = voyage.view.content, voyage.view.ashore().visit, dict(scene.foes)
    kinds = [foe.kind.id for foe in visit.fleet.foes]
    for kind in kinds:
        if kind not in cards:
            it, as_dealt = content.foes[kind], visit.foe_terms.kind(content, kind)
            cards[kind] = FoeCard(as_dealt, it.name, it.symbol, it.glyph, it.colour)
            kinds += it.offspring
    return replace(scene, foes=cards)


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
    log = BoardLog(name, sea_name(view), _with_foes(scene, voyage), _state(voyage))
    is_at_landing = all(it.step <= 0 and not it.acted for it in visit.fleet.foes)
    return replace(log, solution=voyage.solution) if is_at_landing else log


def _state(voyage: Voyage) -> State:
    assert voyage.board, "only an island is logged"
    board, visit = replace(voyage.board, flags=0, notes=Notes()), voyage.view.ashore().visit
    score, tide = visit.score, visit.tide if visit.has_tide else None
    credit, waiting = score.insights.credit, score.insights.waiting
    lost = tuple(sorted(chest.cell for chest in visit.chests if chest.fate == "destroyed"))
    return State(
        board, credit, score.haul, score.wind, waiting, visit.fleet, tide, visit.goal_met, lost
    )


def _moves(played: Played) -> Iterator[LoggedMove]:
    before, action, after, _ = played
    count = after.view.actions
    match action:
        case Dig(cell):
            yield LoggedMove(MoveKind.DIG, _state(after), cell, action=count)
        case Chord() | do.Finish():
            for cell, voyage in _one_by_one(played):
                yield LoggedMove(MoveKind.DIG, _state(voyage), cell, action=count)
        case do.Fire(cell):
            yield LoggedMove(
                MoveKind.FIRE, _state(after), cell, action=count, chain=_chain(played.events)
            )
        case do.UseTool(tool, cell):
            name = before.view.content.tools[tool].name
            yield LoggedMove(MoveKind.TOOL, _state(after), cell, name, count)
        case do.AskHint():
            yield LoggedMove(MoveKind.HINT, _state(after), action=count)
        case _:
            pass


def _chain(events: Sequence[Event]) -> tuple[Cell, ...]:
    """The mines that struck, and then any cell that stopped them."""
    first = next((it.blasts for it in events if isinstance(it, ChainFired)), ())
    lucky = [it.cell for it in events if isinstance(it, Graded) and isinstance(it.grade, Lucky)]
    misfired = [it.cell for it in events if isinstance(it, Misfired)]
    return (*(blast.mine for blast in first), *lucky, *misfired)


def _one_by_one(played: Played) -> Iterator[tuple[Cell, Voyage]]:
    """The digs of a chord or a finish, made again singly to learn the voyage after each."""
    voyage, action, after, _ = played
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
        if view.flags & view.grid.bit(cell):
            voyage, _ = apply(voyage, Flag(cell))
        voyage, _ = apply(voyage, Dig(cell))
        yield cell, voyage


def _parting(played: Played) -> Parting:
    before, action, after, _ = played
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
