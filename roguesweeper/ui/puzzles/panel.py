"""The island's panel in a puzzle: moves in place of tide."""

from collections.abc import Iterator
from dataclasses import dataclass

from textual.content import Content

from roguesweeper.engine.english import sentence
from roguesweeper.foes.fleet import Foe
from roguesweeper.puzzles.play import moves_made
from roguesweeper.puzzles.puzzle import SetPuzzle
from roguesweeper.puzzles.wording import task_words
from roguesweeper.ui.island.foe_panel import FoeLines
from roguesweeper.ui.island.panel import Detail, Panel
from roguesweeper.ui.run.foe_narration import foe_name
from roguesweeper.ui.widgets.typeset import (
    joined,
    muted,
    pips,
    plainly_ruled,
    ruled,
    small_print,
    spread,
)

_MOST_PIPS = 12


class _PuzzleFoeLines(FoeLines):
    """Any arrival fails a puzzle, and no sinking pays, so neither has a figure."""

    def heading(self) -> Content:
        return plainly_ruled("Foes", "steps left", self.width)

    def _summary(self, file: list[Foe], named: bool) -> Iterator[Content]:
        for foe in file:
            label = joined((self._token(foe), foe_name(self.view, foe)))
            steps = self._steps(foe) if foe.is_on_board else muted(f"comes in {foe.wait}")
            yield spread(label, joined((self._takings(foe), steps)), self.width)

    def _takings(self, foe: Foe) -> Content:
        return super()._takings(foe) if foe.kind.is_friend else Content()


@dataclass(frozen=True, kw_only=True)
class PuzzlePanel(Panel):
    puzzle: SetPuzzle

    def _goal(self, detail: Detail) -> Iterator[Content]:
        puzzle, made = self.puzzle, moves_made(self.view)
        yield ruled("Puzzle" if puzzle.limit else "Position", "", self.width)
        yield from small_print(task_words(puzzle), self.width, indent=0)
        if puzzle.limit is None:
            yield Content.assemble("moves ", (str(made), "bold"))
        else:
            left = max(0, puzzle.limit - made)
            gauge = pips(left, puzzle.limit, "$tide") if puzzle.limit <= _MOST_PIPS else ""
            yield spread(
                Content.assemble("moves left ", (str(left), "bold $tide")), gauge, self.width
            )

    def _foes(self, detail: Detail) -> Iterator[Content]:
        content, foes = self.view.content, self.view.ashore().visit.fleet.harmful
        lines = _PuzzleFoeLines(self.view, self.look, self.width, self.target)
        if self.view.ashore().visit.fleet.foes and detail >= Detail.HEADINGS:
            yield lines.heading()
        yield from lines.lines(named=True)
        # A puzzle turns on what is odd about a foe. Its pips and its way are in plain sight.
        for kind in dict.fromkeys(foe.kind.id for foe in foes) if detail >= Detail.RULE else ():
            plain = content.foes[kind].model_copy(update={"pips": 1, "on_arrival": (), "acts": ()})
            if odd := plain.describe(content).partition(". ")[2]:
                yield from small_print(f"{plain.name}: {odd}", self.width, indent=0)

    def _twist(self) -> Iterator[Content]:
        """A position from a review has lost its rule's entry, but its board knows the rule."""
        setup = self.puzzle.board.layout.setup
        rules = [law.words for law in setup.laws]
        rules += (f"a marked clue shows {reading.words}" for reading, _ in setup.readings)
        rules += [f"a mine on marked ground counts {setup.boost} times"] if setup.boosted else []
        for words in () if self.puzzle.rule else rules:
            yield from small_print(sentence(words), self.width, indent=0)
