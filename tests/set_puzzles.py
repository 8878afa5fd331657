"""Small puzzles for tests, made of the kit that the shipped ones use."""

import tomllib

from roguesweeper.packs.library import base_content
from roguesweeper.packs.models.puzzles import Puzzle
from roguesweeper.puzzles.puzzle import SetPuzzle

TWO_SHOTS = """
[puzzles.two_shots]
name = "Two Shots"
kit = "first"
limit = 2
map = ["~*_*~~", ".....~", "@...*.", "~....*"]
foes = ["raider", "raider"]
paths = ["D1 A1", "B2 B4"]
"""
"""B1 must sink the second foe before D1 sinks the first."""
B1, D1 = (0, 1), (0, 3)


def puzzle(content=None, **changes):
    table = tomllib.loads(TWO_SHOTS)["puzzles"]["two_shots"] | changes
    return SetPuzzle.of(Puzzle.model_validate(table), content or base_content())
