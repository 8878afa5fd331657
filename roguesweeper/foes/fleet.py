"""The foes of one island, and what a move and a chain do to them. Nothing here is hidden."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

from roguesweeper.engine.firing import Blast
from roguesweeper.engine.grid import Cell
from roguesweeper.foes.kinds import Act, FoeKind, Side

MOST_FOES = 12
"""At once. No more are sent, however long a fight lasts."""


@dataclass(frozen=True)
class Foe:
    number: int
    """Tells it from the others of its island."""
    kind: FoeKind
    path: tuple[Cell, ...]
    """Each cell shares a side with the last. It may run over water, and one cell off the board."""
    pips: int
    wait: int
    """The moves until its next act, or until it comes onto the board."""
    step: int = 0
    """Its place on the path; -1 while it is still to come."""
    acted: int = 0
    shield: Side | None = None
    has_lapped: bool = False
    """Whether it has arrived, and begun its path again."""

    @classmethod
    def setting_out(cls, number: int, kind: FoeKind, path: tuple[Cell, ...], delay: int) -> Foe:
        delay += kind.delay
        return cls(number, kind, path, kind.pips, delay or kind.pace, -1 if delay else 0)

    @property
    def is_on_board(self) -> bool:
        return self.step >= 0

    @property
    def cell(self) -> Cell:
        """Where it stands, or where it will come onto the board."""
        return self.path[max(0, self.step)]

    @property
    def cells(self) -> list[Cell]:
        """Those that its body covers; none while it is still to come."""
        return self.kind.cells_at(self.cell) if self.is_on_board else []

    @property
    def path_ahead(self) -> tuple[Cell, ...]:
        """From its own cell to its aim."""
        return self.path[max(0, self.step) :]

    @property
    def steps_left(self) -> int:
        return len(self.path) - 1 - max(0, self.step)

    @property
    def moves_left(self) -> float:
        """Until it arrives. One that takes no step never does."""
        if not any(act.steps for act in self.kind.acts):
            return inf
        return max(moves.stop for moves, _ in self.spells())

    @property
    def worth(self) -> int:
        """What each mine of the chain that sinks it adds. Letting it arrive must never pay."""
        return 1 if self.has_lapped else self.steps_left

    @property
    def act_number(self) -> int:
        """The place of its next act among those of its kind."""
        return self.acted % len(self.kind.acts)

    @property
    def next_act(self) -> Act:
        return self.kind.acts[self.act_number]

    @property
    def is_submerged(self) -> bool:
        return bool(self.acted) and self.kind.acts[self.act_number - 1].dives

    def spells(self) -> Iterator[tuple[range, int]]:
        """Between one act and the next until it arrives: the moves, from now, and its step."""
        pace, step, acts = self.kind.pace, max(0, self.step), self.kind.acts
        moves = range(self.wait) if self.is_on_board else range(self.wait, self.wait + pace)
        for act in (*acts[self.act_number :], *acts[: self.act_number]) * len(self.path):
            yield moves, step
            moves, step = range(moves.stop, moves.stop + pace), step + act.steps
            if step >= len(self.path) - 1:
                return

    def is_harmed_by(self, blast: Blast, chain_length: int) -> bool:
        cells = self.cells
        if blast.cells.isdisjoint(cells) or self.is_submerged or not self.kind.fears(chain_length):
            return False
        return self.shield is None or not all(_lies_to(self.shield, blast.mine, c) for c in cells)


class FoeTurn(NamedTuple):
    """What one foe did after a move."""

    before: Foe
    after: Foe | None
    """None if it has arrived and left."""
    act: int | None
    """The place of the act among those of its kind; None if it only came onto the board."""
    has_arrived: bool = False
    sent: Foe | None = None

    @property
    def got_through(self) -> bool:
        """Whether a harmful foe has arrived."""
        return self.has_arrived and not self.before.kind.is_friend


class Blow(NamedTuple):
    """One mine's blast, or one wave, on one foe."""

    link: int
    """The mine's place in the chain."""
    foe: Foe
    """As it was before the blow."""
    force: int
    splinters: tuple[Foe, ...] = ()

    @property
    def sinks(self) -> bool:
        return self.force >= self.foe.pips


@dataclass(frozen=True)
class Fleet:
    foes: tuple[Foe, ...] = ()
    """Those on the board and those still to come, in the order in which they act."""
    numbered: int = 0
    """How many there have been."""
    laps: bool = False
    """Whether a harmful foe that arrives begins its path again."""

    @classmethod
    def of(cls, foes: Sequence[Foe], *, laps: bool = False) -> Fleet:
        return cls(tuple(foes), len(foes), laps)

    @property
    def harmful(self) -> list[Foe]:
        return [foe for foe in self.foes if not foe.kind.is_friend]

    @property
    def on_board(self) -> list[Foe]:
        return [foe for foe in self.foes if foe.is_on_board]

    def at(self, cell: Cell) -> list[Foe]:
        return [foe for foe in self.foes if cell in foe.cells]

    def advanced(self) -> tuple[Fleet, list[FoeTurn]]:
        """After one move. A foe that only waits has no turn."""
        foes: list[Foe] = []
        foe_turns, numbered = [], self.numbered
        for foe in self.foes:
            if foe.wait > 1:
                foes.append(replace(foe, wait=foe.wait - 1))
                continue
            foe_turn = self._foe_turn_of(foe)
            has_room = len(self.foes) + numbered - self.numbered < MOST_FOES
            if foe_turn.act is not None and (kind := foe.next_act.sends) and has_room:
                foe_turn = foe_turn._replace(sent=_leaving(foe, numbered, kind))
                numbered += 1
            foes += filter(None, (foe_turn.after, foe_turn.sent))
            foe_turns.append(foe_turn)
        return Fleet(tuple(foes), numbered, self.laps), foe_turns

    def struck(
        self, blasts: Sequence[Blast], chain_length: int | None = None
    ) -> tuple[Fleet, list[Blow]]:
        """After a chain. What a foe splits into is safe from the chain that sank it."""
        # What a chain counts as only ever helps, so that no gear leaves a foe beyond harm.
        lengths = {len(blasts), chain_length or len(blasts)}
        foes: list[Foe] = []
        blows, numbered = [], self.numbered
        for foe in self.foes:
            for link, blast in enumerate(blasts):
                if not (blast.force and any(foe.is_harmed_by(blast, it) for it in lengths)):
                    continue
                blow = Blow(link, foe, blast.force)
                if blow.sinks:
                    splinters = _splinters(foe, numbered)
                    blows.append(blow._replace(splinters=splinters))
                    foes += splinters
                    numbered += len(splinters)
                    break
                blows.append(blow)
                foe = replace(foe, pips=foe.pips - blast.force)
            else:
                foes.append(foe)
        return Fleet(tuple(foes), numbered, self.laps), sorted(blows, key=lambda it: it.link)

    def battered(self) -> tuple[Fleet, list[Blow]]:
        """After a wave, which takes a pip from each harmful foe in sight, whatever its guard."""
        foes: list[Foe] = []
        blows, numbered = [], self.numbered
        for foe in self.foes:
            if foe.kind.is_friend or not foe.is_on_board:
                foes.append(foe)
                continue
            splinters = _splinters(foe, numbered) if foe.pips == 1 else ()
            blows.append(Blow(0, foe, 1, splinters))
            foes += splinters if foe.pips == 1 else [replace(foe, pips=foe.pips - 1)]
            numbered += len(splinters)
        return Fleet(tuple(foes), numbered, self.laps), blows

    def _foe_turn_of(self, foe: Foe) -> FoeTurn:
        if not foe.is_on_board:
            return FoeTurn(foe, replace(foe, step=0, wait=foe.kind.pace), None)
        act = foe.next_act
        after = replace(
            foe,
            step=foe.step + act.steps,
            pips=max(foe.pips, min(foe.kind.pips, foe.pips + act.mends)),
            wait=foe.kind.pace,
            acted=foe.acted + 1,
            shield=act.shields or foe.shield,
        )
        if act.steps < foe.steps_left:
            return FoeTurn(foe, after, foe.act_number)
        laps = self.laps and not foe.kind.is_friend
        again = replace(after, step=0, has_lapped=True) if laps else None
        return FoeTurn(foe, again, foe.act_number, has_arrived=True)


NO_FOES = Fleet()


def _leaving(foe: Foe, number: int, kind: FoeKind, behind: int = 0) -> Foe:
    """One that sets out from another's place, or so many steps behind it."""
    step = max(0, foe.step - behind)
    return Foe(number, kind, foe.path, kind.pips, kind.pace, step, has_lapped=foe.has_lapped)


def _splinters(foe: Foe, first_number: int) -> tuple[Foe, ...]:
    kinds = enumerate(foe.kind.splits_into)
    return tuple(_leaving(foe, first_number + place, kind, place) for place, kind in kinds)


def _lies_to(side: Side, mine: Cell, cell: Cell) -> bool:
    down, right = mine[0] - cell[0], mine[1] - cell[1]
    return {Side.NORTH: -down, Side.SOUTH: down, Side.WEST: -right, Side.EAST: right}[side] > 0
