"""What a kind of mine is to the rules of counting."""

from dataclasses import dataclass, field
from functools import cached_property

from roguesweeper.engine.grid import AROUND, Area


@dataclass(frozen=True)
class MineKind:
    """A mine adds its `weight` to the sum of each cell at an offset of its `area`."""

    id: str
    symbol: str
    weight: int = 1
    area: Area = AROUND
    name: str = field(default="", compare=False)
    """What sentences call it; the id if empty."""

    @cached_property
    def reach(self) -> Area:
        """The cells that it keeps from being blank: those beside it, and those that count it."""
        return tuple(sorted({*AROUND, *self.area}))

    @cached_property
    def reaches_far(self) -> bool:
        return self.reach != AROUND

    @property
    def is_plain(self) -> bool:
        return self.weight == 1 and sorted(self.area) == list(AROUND)


PLAIN = MineKind("mine", "*")
