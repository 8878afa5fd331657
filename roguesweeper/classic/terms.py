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

    def __post_init__(self) -> None:
        if not (1 <= self.width <= LONGEST_SIDE and 1 <= self.height <= LONGEST_SIDE):
            raise BadInput(
                f"a side is from 1 to {LONGEST_SIDE} cells long, and this board is {self.size}"
            )
        most = most_mines(self.width, self.height)
        if most == 0:
            raise BadInput(f"a {self.size} board holds 0 mines, since the first dig opens 3x3")
        if not 1 <= self.mines <= most:
            raise BadInput(f"a {self.size} board holds from 1 to {most} mines, not {self.mines}")

    @property
    def size(self) -> str:
        return f"{self.width}x{self.height}"

    @property
    def name(self) -> str:
        usual = replace(self, guess_free=True)
        return next((name for name, terms in PRESETS.items() if terms == usual), "custom").title()


PRESETS = {
    "beginner": Terms(9, 9, 10),
    "intermediate": Terms(16, 16, 40),
    "expert": Terms(30, 16, 99),
}
