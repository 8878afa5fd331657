"""Which kind of voyage this is, and with which mods, beside its ship and rank."""

from dataclasses import dataclass

from pydantic import StrictBool

from roguesweeper.packs.fields import Id, Line, Name


@dataclass(frozen=True)
class PlayedMod:
    id: Id
    name: Line
    version: Name
    fingerprint: Line = ""
    """Of its entries, to tell later whether they have changed. Older saves have none."""

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


@dataclass(frozen=True)
class Mode:
    challenge: Id | None = None
    short: StrictBool = False
    """Only the first sea is sailed."""
    assists: tuple[Id, ...] = ()
    practice: StrictBool = False
    """A daily voyage that was tried before. It earns nothing."""
    open_sea: StrictBool = False
    """The voyage was won, and has sailed on."""

    @property
    def is_ranked(self) -> bool:
        """Whether a win opens a rank, and counts toward the streak and the ship's bests."""
        return not (self.challenge or self.short or self.practice)


USUAL = Mode()
