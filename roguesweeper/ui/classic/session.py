"""The Classic game being played: its clock, its saves and its record."""

import secrets
from collections.abc import Callable
from datetime import date
from time import monotonic

from roguesweeper.classic.game import Action, Game, Status, Wait, apply
from roguesweeper.classic.records import Record, best, record_of
from roguesweeper.classic.terms import Terms
from roguesweeper.engine.events import Event
from roguesweeper.storage.classic import ClassicStore


class ClassicSession:
    def __init__(self, terms: Terms | None, seed: str | None, tell: Callable[[str], None]) -> None:
        """Resumes the game left on those terms, if there is one. No terms: those played last."""
        self._store = ClassicStore(tell)
        terms = terms or self._store.file.last
        fresh = Game.new(terms, secrets.token_hex(8) if seed is None else seed)
        self.game = self._store.game_on(terms, seed) or fresh
        self.place: int | None = None
        """Where this game stands among the best times, once it is won."""
        self.paused = False
        self._counted_to = monotonic()

    @property
    def best_times(self) -> list[Record]:
        return best(self._store.file.records, self.game.terms)

    def act(self, action: Action) -> list[Event]:
        self.tick()
        was_ready = self.game.status is Status.READY
        self.game, events = apply(self.game, action)
        if was_ready:
            self._counted_to = monotonic()  # Dealing is not the player's time.
        self._store.keep(self.game)
        if record := record_of(self.game, date.today()):
            self.place = self._store.add(record)
        return events

    def tick(self) -> None:
        """Bring the game's time up to now."""
        passed = int((monotonic() - self._counted_to) * 1000)
        self._counted_to += passed / 1000
        if not self.paused:
            self.game, _ = apply(self.game, Wait(passed))

    def pause(self, paused: bool) -> None:
        self.tick()
        self.paused = paused and self.game.status is Status.PLAYING

    def start(self, game: Game) -> None:
        """Give up the game in play for that one."""
        self._store.forget(self.game)
        self.game, self.place, self.paused = game, None, False

    def flush(self) -> None:
        self.tick()
        if self.game.status is Status.PLAYING:
            self._store.keep(self.game)
        self._store.flush()

    def close(self) -> None:
        self.flush()
        self._store.close()
