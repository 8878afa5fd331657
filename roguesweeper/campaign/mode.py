"""Which kind of voyage this is, and with which mods, beside its ship and rank."""

from dataclasses import dataclass
from typing import NamedTuple


class PlayedMod(NamedTuple):
    id: str
    name: str
    version: str

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


@dataclass(frozen=True)
class Mode:
    challenge: str | None = None
    short: bool = False
    """Only the first sea is sailed."""
    assists: tuple[str, ...] = ()
    practice: bool = False
    """A daily voyage that was tried before. It earns nothing."""
    open_sea: bool = False
    """The voyage was won, and has sailed on."""

    @property
    def is_ranked(self) -> bool:
        """Whether a win opens a rank, and counts toward the streak and the ship's bests."""
        return not (self.challenge or self.short or self.practice)


USUAL = Mode()
