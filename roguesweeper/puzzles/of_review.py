"""A position of a review as a puzzle. It has no limit and no gear, and its foes take nothing."""

from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from roguesweeper.engine.board import Board
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Mask
from roguesweeper.engine.notes import Notes
from roguesweeper.engine.setup import Stock
from roguesweeper.foes.fleet import Fleet
from roguesweeper.foes.kinds import Act, FoeKind
from roguesweeper.generator.recipe import Placement
from roguesweeper.generator.setups import zone_of
from roguesweeper.packs.models.foes import Foe, FoeAct
from roguesweeper.packs.models.puzzles import MOST_CHESTS, Kit
from roguesweeper.packs.terms import Goal
from roguesweeper.packs.vocabulary.pictures import picture_of
from roguesweeper.puzzles.puzzle import SetPuzzle
from roguesweeper.review.log import Scene

_LONGEST_NAME = 24
Table = dict[str, Any]


def puzzle_of(name: str, scene: Scene, board: Board, fleet: Fleet, is_goal_met: bool) -> SetPuzzle:
    """Past its goal, it asks for the foes that are left, or else a sweep. Raises `BadInput`."""
    grid, setup = board.grid, board.layout.setup
    if not board.opened:
        raise BadInput("nothing is open yet, so the first move would be a guess")
    goal = scene.goal
    if goal is None or is_goal_met or goal.rules.has_conditions:
        goal = Goal.BATTLE if fleet.harmful else Goal.SWEEP
    chests = [
        (it.cell, max(1, it.worth)) for it in scene.chests if grid.bit(it.cell) & board.hidden
    ]
    all_chests = grid.mask(it.cell for it in scene.chests)
    kinds = [it for foe in fleet.foes for it in (foe.kind, *_offspring(foe.kind))]
    mines = {it.kind.id: _mine(it, scene, board, all_chests) for it in setup.stocks}
    try:
        kit = Kit.model_validate(
            {"name": "Kit", "mines": mines, "foes": {it.id: _foe(it, scene) for it in kinds}}
        )
    except ValidationError:
        raise BadInput("one of its mines or foes is past what a puzzle can hold") from None
    return SetPuzzle(
        name=name[:_LONGEST_NAME],
        flavour="",
        limit=None,
        goal=goal,
        board=replace(board, flags=0, notes=Notes()),
        landing=scene.landing or grid.cells(board.opened)[0],
        targets=scene.targets if goal is scene.goal else 0,
        chests=tuple(chests[:MOST_CHESTS]),
        fleet=replace(fleet, laps=goal.rules.sinks_foes),
        kit=kit,
    )


def _mine(stock: Stock, scene: Scene, board: Board, chests: Mask) -> Table:
    kind, (glyph, colour) = stock.kind, scene.mines.get(stock.kind.id, (None, None))
    placements = (it for it in Placement if zone_of(it, board.grid, chests) == stock.zone)
    return {
        "name": kind.name.title()[:_LONGEST_NAME] or "Mine",
        "symbol": kind.symbol,
        "glyph": None if not glyph or glyph.isnumeric() else glyph,
        "colour": colour,
        "weight": kind.weight,
        "area": picture_of(kind.area),
        "placement": next(placements, Placement.ANYWHERE),
    }


def _offspring(kind: FoeKind) -> list[FoeKind]:
    return [*kind.splits_into, *(act.sends for act in kind.acts if act.sends)]


def _foe(kind: FoeKind, scene: Scene) -> Table:
    """The entry that would give the kind. Most of their fields have the same names."""
    card, body = scene.foes[kind.id], tuple(it for it in kind.body if any(it))
    acts = [
        {name: it for name, it in vars(act).items() if name in FoeAct.model_fields}
        | {"sends": act.sends and act.sends.id}
        for act in kind.acts
    ]
    return {name: it for name, it in vars(kind).items() if name in Foe.model_fields} | {
        "name": card.name,
        "symbol": card.symbol,
        "glyph": card.glyph,
        "colour": card.colour,
        "shortest_path": kind.steps[0],
        "longest_path": kind.steps[1],
        "friend": kind.is_friend,
        "splits_into": [it.id for it in kind.splits_into],
        "body": picture_of(body) if body else None,
        "acts": [] if kind.acts == (Act(),) else acts,
    }
