"""What a Classic game is played on."""

from dataclasses import dataclass, replace

from roguesweeper.engine.errors import BadInput
from roguesweeper.generator.plain import most_mines

LONGEST_SIDE = 100


@dataclass(frozen=True)
class Terms:
    """Raises `BadInput`, with the limit, unless the first dig can open an area anywhere."""

    width: int
    height: int
    mines: int
    guess_free: bool = True
    given: bool = False
    """Whether the board came from a file. It then needs no more than one safe cell."""

    def __post_init__(self) -> None:
        if not (1 <= self.width <= LONGEST_SIDE and 1 <= self.height <= LONGEST_SIDE):
            raise BadInput(
                f"a side is from 1 to {LONGEST_SIDE} cells long, and this board is {self.size}"
            )
        if self.given:
            if self.mines >= self.width * self.height:
                raise BadInput("every cell of this board is a mine, so there is nothing to dig")
            return
        most = most_mines(self.width, self.height)
        if most == 0:
            roomy = f"4x{self.height}" if self.width >= self.height else f"{self.width}x4"
            raise BadInput(
                f"the first dig would open all of a {self.size} board; "
                f"one side must be 4 or more, as in {roomy}"
            )
        if not 1 <= self.mines <= most:
            raise BadInput(f"a {self.size} board holds from 1 to {most} mines, not {self.mines}")

    @property
    def size(self) -> str:
        return f"{self.width}x{self.height}"

    @property
    def preset(self) -> str | None:
        usual = replace(self, guess_free=True)
        return next((name for name, terms in PRESETS.items() if terms == usual), None)

    @property
    def name(self) -> str:
        return "From a file" if self.given else (self.preset or "custom").title()


PRESETS = {
    "beginner": Terms(9, 9, 10),
    "intermediate": Terms(16, 16, 40),
    "expert": Terms(30, 16, 99),
}
