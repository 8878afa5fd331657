"""What a kind of foe is to the rules of moving and sinking. Its effects are the campaign's."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import cycle, islice

from roguesweeper.engine.grid import Area, Cell


class FoeAim(StrEnum):
    CHEST = "chest"
    CACHE = "cache"
    COAST = "coast"
    BOAT = "boat"


class Side(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"


@dataclass(frozen=True)
class Act:
    """What a foe does when its turn comes."""

    steps: int = 1
    sends: FoeKind | None = None
    """It sets out from where this foe stands, along the rest of the same path."""
    shields: Side | None = None
    """Mines that lie to that side do no harm, until another side is shielded."""
    dives: bool = False
    """No blast harms it until its next act."""
    mends: int = 0
    """The pips that it gets back."""


@dataclass(frozen=True)
class FoeKind:
    id: str
    aim: FoeAim = FoeAim.CHEST
    pips: int = 1
    pace: int = 2
    """The moves from one of its acts to the next."""
    steps: tuple[int, int] = (8, 11)
    """The shortest and the longest path that is dealt for it."""
    keeps_to_water: bool = False
    least_chain: int = 1
    """A shorter chain does it no harm."""
    most_chain: int | None = None
    """Nor does a longer one."""
    convoy: int = 1
    """How many follow one another along one path."""
    splits_into: tuple[FoeKind, ...] = ()
    is_friend: bool = False
    body: Area = ((0, 0),)
    acts: tuple[Act, ...] = (Act(),)
    """It goes through them in order, again and again."""
    delay: int = 0
    """The moves by which it sets out later than it is dealt to."""

    def adjusted(self, pace: int, pips: int, delay: int) -> FoeKind:
        """With those added to it and to what it brings, though to no friend among them."""
        terms = pace, pips, delay
        if not any(terms):
            return self
        acts = (replace(it, sends=it.sends and it.sends.adjusted(*terms)) for it in self.acts)
        if self.is_friend:
            pace = pips = delay = 0
        return replace(
            self,
            pace=max(1, self.pace + pace),
            pips=max(1, self.pips + pips),
            delay=delay,
            acts=tuple(acts),
            splits_into=tuple(it.adjusted(*terms) for it in self.splits_into),
        )

    def cells_at(self, cell: Cell) -> list[Cell]:
        """Those that its body covers when it stands there."""
        return [(cell[0] + down, cell[1] + right) for down, right in self.body]

    def steps_in(self, moves: int) -> int:
        """How far it gets in so many moves on the board."""
        return sum(act.steps for act in islice(cycle(self.acts), max(0, moves) // self.pace))

    def fears(self, chain_length: int) -> bool:
        """Whether a chain of that length can harm it."""
        return self.least_chain <= chain_length <= (self.most_chain or chain_length)

    @property
    def hulls(self) -> int:
        """About how many sinkings it is good for, with those that it brings."""
        return self.convoy + len(self.splits_into) + sum(bool(act.sends) for act in self.acts)

    @property
    def shots(self) -> int:
        """About how many fires it takes to be rid of it, for which an island's tide allows."""
        if self.is_friend:
            return 0
        pips = self.pips * self.convoy
        own = pips if self.most_chain == 1 else (pips + 1) // 2
        sent = {act.sends for act in self.acts if act.sends}
        return own + (len(self.splits_into) + 1) // 2 + len(sent)
