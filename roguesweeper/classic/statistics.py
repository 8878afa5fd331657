"""How the games on one kind of board have gone."""

from __future__ import annotations

from dataclasses import dataclass, replace

from roguesweeper.classic.game import Game, Status
from roguesweeper.classic.terms import Terms
from roguesweeper.classic.three_bv import three_bv

LATEST = 30
"""How many wins are kept in detail."""


@dataclass(frozen=True)
class Pace:
    """The work done in a game, and what it took."""

    three_bv: int
    milliseconds: int
    clicks: int
    """0 for a game saved in format 1, which did not count clicks."""

    @classmethod
    def of(cls, game: Game) -> Pace:
        made = three_bv(game.board.layout, game.board.opened)
        return cls(made, game.milliseconds, 0 if game.digs is None else game.clicks)

    @property
    def speed(self) -> float | None:
        """3BV a second."""
        return 1000 * self.three_bv / self.milliseconds if self.milliseconds else None

    @property
    def efficiency(self) -> float | None:
        """3BV a click. Good chords can take it over 1."""
        return self.three_bv / self.clicks if self.clicks else None


@dataclass(frozen=True)
class Statistics:
    terms: Terms
    games: int = 0
    """The games played without help. One that is given up counts as lost."""
    wins: int = 0
    assisted: int = 0
    streak: int = 0
    best_streak: int = 0
    latest: tuple[Pace, ...] = ()
    """The paces of the latest wins, the oldest first."""

    def after(self, game: Game) -> Statistics:
        """Count a game that is over or given up. Help ends a streak, so that it cannot save one."""
        if game.practice:
            return self
        if game.assisted:
            return replace(self, assisted=self.assisted + 1, streak=0)
        if game.status is not Status.WON:
            return replace(self, games=self.games + 1, streak=0)
        return replace(
            self,
            games=self.games + 1,
            wins=self.wins + 1,
            streak=self.streak + 1,
            best_streak=max(self.best_streak, self.streak + 1),
            latest=(*self.latest, Pace.of(game))[-LATEST:],
        )
