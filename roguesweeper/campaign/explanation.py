"""The reasons behind the standing advice: the cells to light, and the sentences to show."""

from collections import deque
from dataclasses import dataclass, field, replace
from functools import cached_property

from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.visit import Advice
from roguesweeper.engine.argument import Link
from roguesweeper.engine.english import listed
from roguesweeper.engine.firing import chain_through
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.notation import cell_name
from roguesweeper.engine.notes import Notes
from roguesweeper.engine.view import View
from roguesweeper.foes.fleet import Blow, Fleet
from roguesweeper.foes.shots import Arsenal
from roguesweeper.foes.wording import chain_named, foes_named, what_it_does, what_it_pays
from roguesweeper.packs.models.content import Content
from roguesweeper.solver.reasons import (
    Hindsight,
    Reason,
    explain_hit,
    explain_misfire,
    links_of,
    prover_with,
    reason_at,
)
from roguesweeper.solver.suppositions import by_every_layout, clues_counting, why_unproved


@dataclass(frozen=True)
class Explanation:
    advice: Advice
    board: View
    """As it was when the hint was asked or the cell chosen."""
    fleet: Fleet
    content: Content = field(compare=False, repr=False)

    @cached_property
    def reasons(self) -> tuple[Reason, ...]:
        """None for a lucky move, or for a cell that only a what-if settles."""
        advice, board = self.advice, self.board
        match advice.kind:
            case "lucky":
                return ()
            case "hit" | "misfire":
                return self._hindsight.reasons
            case "where" | "why":
                cells = board.grid.cells((advice.chain or advice.focus) & board.hidden)
                reasons = (
                    reason_at(board, it, advice.credit, advice.insight_clues) for it in cells
                )
                return tuple(filter(None, reasons))

    @cached_property
    def clues(self) -> Mask:
        if self.advice.kind == "lucky":
            return clues_counting(self.board, self._cell)
        cells = self.advice.insight_clues
        for reason in self.reasons:
            cells |= reason.step.evidence if self.advice.kind == "where" else reason.evidence
        return cells

    @property
    def safe(self) -> Mask:
        """The cell that it names as safe, if any."""
        if self._is_hindsight:
            return self._bit_of(self._hindsight.safe)
        return self.advice.focus if self.advice.kind == "why" and not self.advice.chain else 0

    @property
    def mines(self) -> Mask:
        """Those that it names as mines to fire."""
        if self.advice.kind == "misfire":
            return self._bit_of(self._hindsight.mine)
        return self.advice.chain if self.advice.kind == "why" else 0

    @cached_property
    def links(self) -> tuple[Link, ...]:
        """The deductions behind `words`, if there are several."""
        return self._links if len(self._links) > 1 else ()

    @cached_property
    def words(self) -> str:
        advice, board = self.advice, self.board
        if advice.kind == "lucky":
            return why_unproved(board, self._cell, advice.supposed)
        if self._is_hindsight:
            return self._hindsight.verdict if self.links else self._hindsight.words(board)
        parts = self._where() if advice.kind == "where" else self._why()
        return " ".join(filter(None, parts))

    def _where(self) -> tuple[str, ...]:
        if self.advice.topic == "shot":
            does = what_it_does(self._blows, self._name_of)
            where = "Look at the lit clues." if self.clues else ""
            return f"Mines that you can prove would {does} now." if does else "", where
        where = self.reasons[0].where(self.board) if self.reasons else "Try a what-if."
        return where, self._toward_a_foe

    def _why(self) -> tuple[str, ...]:
        argument = "" if self.links or not self._links else self._links[0].words
        if self.advice.topic == "shot":
            return argument, self._the_shot
        verdict = f"{cell_name(self._cell)} is {'a mine' if self.advice.chain else 'safe'}."
        return argument or verdict, self._toward_a_foe

    @cached_property
    def _links(self) -> tuple[Link, ...]:
        advice, board = self.advice, self.board
        if advice.kind in ("where", "lucky"):
            return ()
        if advice.topic == "insight" and not self.reasons:
            return (by_every_layout(board, self._cell, advice.credit, is_mine=bool(advice.chain)),)
        return links_of(self.reasons, board)

    @cached_property
    def _blows(self) -> tuple[Blow, ...]:
        prover = prover_with(self.board, self.advice.credit)
        prover.settle(1)
        charges = Arsenal.of(prover).charges
        blasts = [charges[cell].sure for cell in self._chain if cell in charges]
        return tuple(self.fleet.struck(blasts)[1])

    @property
    def _chain(self) -> list[Cell]:
        return chain_through(self.board.grid, self.advice.focus, self.advice.chain)

    @property
    def _the_shot(self) -> str:
        if not (does := what_it_does(self._blows, self._name_of)):
            return f"There is a mine at {listed(map(cell_name, self._chain))}."
        pays = what_it_pays(self._blows, len(self._chain))
        return f"Fire {chain_named(self._chain)} to {does}{f': {pays}' if pays else ''}."

    @property
    def _toward_a_foe(self) -> str:
        foes = [foe for foe in self.fleet.foes if foe.number == self.advice.foe]
        whose = foes_named(foes, self._name_of)
        return f"A dig there helps to find mines by the path of {whose}." if foes else ""

    def _name_of(self, foe: str) -> str:
        return self.content.name_of("foes", foe)

    def _bit_of(self, reason: Reason | None) -> Mask:
        return self.board.grid.bit(reason.cell) if reason else 0

    @property
    def _cell(self) -> Cell:
        return self.board.grid.cells(self.advice.focus)[0]

    @property
    def _is_hindsight(self) -> bool:
        return self.advice.kind in ("hit", "misfire")

    @cached_property
    def _hindsight(self) -> Hindsight:
        if self.advice.kind == "misfire":
            return explain_misfire(self.board, self._cell, self.advice.credit, self.advice.revealed)
        return explain_hit(self.board, self._cell, self.advice.credit)


_latest: deque[Explanation] = deque(maxlen=2)
"""A screen asks at every redraw, and the reasons take a proof to find."""


def explanation_of(view: VoyageView) -> Explanation | None:
    """None if no advice stands."""
    visit, board = view.ashore()
    if visit.advice is None:
        return None
    wanted = Explanation(visit.advice, _as_it_was(board, visit.advice), visit.fleet, view.content)
    for known in tuple(_latest):
        if known == wanted:
            return known
    _latest.append(wanted)
    return wanted


def _as_it_was(board: View, advice: Advice) -> View:
    kept = ~advice.revealed
    return replace(
        board,
        clues={clue: cells & kept for clue, cells in board.clues.items() if cells & kept},
        shown=tuple(mines & kept for mines in board.shown),
        known_safe=advice.known_safe,
        tallies=board.tallies[: advice.tallies],
        flags=0,
        notes=Notes(),
    )
