"""The Classic game being played: its clock, its saves and its record."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from time import monotonic

from roguesweeper.classic.game import Action, Game, Status, Wait, WastedClick, apply
from roguesweeper.classic.records import Record, best, record_of
from roguesweeper.classic.terms import Terms
from roguesweeper.engine.actions import Chord, Dig, Jotting
from roguesweeper.engine.errors import Refused
from roguesweeper.engine.events import Event
from roguesweeper.storage.classic import ClassicStore
from roguesweeper.storage.classic_format import ClassicFile


class ClassicSession:
    def __init__(
        self,
        terms: Terms | None,
        seed: str | None,
        tell: Callable[[str], None],
        given: Game | None = None,
    ) -> None:
        """Resumes the saved game with those terms, if any. They default to those played last."""
        self._store = ClassicStore(tell)
        if given:
            terms, seed = given.terms, given.seed
        terms = terms or self.file.last
        self.game = self._store.game_on(terms, seed) or given or self._new_game(terms, seed)
        self.place: int | None = None
        """Where this game stands among the best times, once it is won."""
        self.paused = False
        self._counted_to = monotonic()

    @property
    def file(self) -> ClassicFile:
        return self._store.file

    @property
    def failure(self) -> str | None:
        return self._store.failure

    @property
    def best_times(self) -> list[Record]:
        return best(self._store.file.records, self.game.terms)

    def act(self, action: Action) -> list[Event]:
        self.tick()
        was_ready = self.game.status is Status.READY
        try:
            self.game, events = apply(self.game, action)
        except Refused:
            if isinstance(action, Dig | Jotting | Chord) and self.game.status is Status.PLAYING:
                self.act(WastedClick())
            raise
        # The board may have been played in another window since this one was opened.
        if (was_ready or self.game.is_over) and self._store.has_seen(self.game):
            self.game = replace(self.game, practice=True)
        if was_ready:
            self._counted_to = monotonic()  # Dealing is not the player's time.
        (self._store.end if self.game.is_over else self._store.keep)(self.game)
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
        """Abandon the current game and start the given one."""
        self.tick()
        if self.game.status is Status.PLAYING:
            self._store.end(self.game)
        self.game, self.place, self.paused = game, None, False

    def following(self) -> Game:
        """The next game that the player has neither seen nor left midway."""
        game = self.game.following()
        store = self._store
        while store.has_seen(game, anywhere=False) or store.game_on(game.terms, game.seed):
            game = game.following()
        return game

    def flush(self) -> None:
        self.tick()
        if self.game.status is Status.PLAYING:
            self._store.keep(self.game)
        self._store.flush()

    def close(self) -> None:
        self.flush()
        self._store.close()

    def _new_game(self, terms: Terms, seed: str | None) -> Game:
        dealt = self.file.last if terms.given else terms  # A file's game may have ended meanwhile.
        game = Game.new(dealt, secrets.token_hex(8) if seed is None else seed)
        return replace(game, practice=self._store.has_seen(game, anywhere=False))
