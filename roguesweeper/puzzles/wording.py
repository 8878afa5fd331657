"""A puzzle's task and its moves, in words."""

from roguesweeper.campaign.planned_move import PlannedMove
from roguesweeper.engine.english import counted, listed
from roguesweeper.engine.notation import cell_name
from roguesweeper.puzzles.puzzle import SetPuzzle


def task_words(puzzle: SetPuzzle) -> str:
    """Such as "Sink every foe in 3 moves, and let none arrive." """
    goal, foes = puzzle.goal.rules, puzzle.fleet.foes
    task = goal.instruction.partition(". ")[0].removesuffix(".")
    if puzzle.limit is None:
        return f"{task}, in any number of moves."
    parts = [f"{task}{', in' if ',' in task else ' in'} {counted(puzzle.limit, 'move(s)')}."]
    if puzzle.fleet.harmful:
        parts.append("Let none arrive." if goal.sinks_foes else "Let no foe arrive.")
    if friends := {puzzle.kit.foes[it.kind.id].name: None for it in foes if it.kind.is_friend}:
        parts.append(f"Spare the {listed(friends)}.")
    return " ".join(parts)


def move_words(puzzle: SetPuzzle, move: PlannedMove) -> str:
    cell, grid = cell_name(move.cell), puzzle.board.grid
    if move.tool:
        return f"use the {puzzle.kit.tools[move.tool].name} at {cell}"
    if not move.chain:
        return f"dig {cell}"
    others = listed(map(cell_name, grid.cells(move.chain & ~grid.bit(move.cell))))
    return f"fire {cell}, in a chain with {others}" if others else f"fire {cell} alone"
