"""A puzzle in play: the island screen, with a limit of moves and free undo."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from textual.content import Content
from textual.geometry import Size

from roguesweeper import background
from roguesweeper.campaign import actions as do
from roguesweeper.campaign import turn_events as told
from roguesweeper.campaign.ashore import foes
from roguesweeper.engine.actions import Jotting
from roguesweeper.engine.english import counted, sentence
from roguesweeper.engine.errors import BadInput
from roguesweeper.puzzles.play import Attempt, Outcome, begin, judged
from roguesweeper.puzzles.search import prove, solved_from
from roguesweeper.puzzles.wording import move_words
from roguesweeper.session import Session
from roguesweeper.storage.profiles import update_profile
from roguesweeper.storage.puzzle_codes import code_of
from roguesweeper.storage.puzzles import Listed, installed_puzzles, playable
from roguesweeper.ui import routes
from roguesweeper.ui.board.overlay import Light
from roguesweeper.ui.island import foe_words, key_lists, words
from roguesweeper.ui.island.screen import IslandScreen
from roguesweeper.ui.kit.clipboard import COPY_HELP, copy
from roguesweeper.ui.kit.file_errors import attempt
from roguesweeper.ui.kit.workers import start_task
from roguesweeper.ui.puzzles.panel import PuzzlePanel
from roguesweeper.ui.run.foe_narration import foe_name
from roguesweeper.ui.run.inspector import Topic
from roguesweeper.ui.widgets.text import clickable
from roguesweeper.ui.widgets.typeset import Words, flavour, joined, muted, spread

_OF_VOYAGES = ("sail", "finish", "ship", "hint_back")
_OF_THE_SCORE = told.ScoreChanged | told.Graded | told.InsightsLost | told.GoalMet
_TOPICS = ("cell", "mines", "foes", "rule", "relics", "tools")


class PuzzleScreen(IslandScreen):
    HEADING = "A puzzle"
    HELP = (
        "Meet the goal within the limit of moves. A dig, a fire and the use of a tool are moves, "
        "and after each the foes take their turn. Flags are free, and a chain runs only through "
        "flags, so you choose how far it goes.\n\n"
        "A guess fails the puzzle, as does a foe that arrives or a friend that sinks. {take_back} "
        "takes back a move, and {start_over} all of them, for nothing. {hint} shows the next move, "
        "or says that there is none from here.\n\n"
        f"{{copy_code}} copies the puzzle as a line of text, to send to a friend. {COPY_HELP}"
    )
    INTRODUCES = False

    def __init__(
        self,
        listed: Listed,
        among: Sequence[Listed] | None = None,
        read_again: Callable[[], Listed] | None = None,
        leave: Callable[[], object] | None = None,
    ) -> None:
        """Raises `BadInput` if it fails its proof, unless it is being edited."""
        self._listed = listed if read_again else playable(listed)
        self._among, self._read_again, self._way_out = among, read_again, leave
        self._puzzle, self._now = listed.puzzle, begin(listed.puzzle)
        self._earlier: list[Attempt] = []
        self._proof: Words = ""
        super().__init__(Session.unsaved(self._now.voyage))
        self._panel.panel_type = partial(PuzzlePanel, puzzle=self._puzzle)

    @property
    def place(self) -> str:
        return self._puzzle.name

    @property
    def shows_scoreboard(self) -> bool:
        return False

    @property
    def sunk(self) -> bool:
        """Solved or failed, it takes no more moves, and any cell leads on."""
        return self._now.outcome is not Outcome.OPEN

    def bar(self) -> Sequence[tuple[str, str]]:
        if self._aiming:
            return key_lists.AIMING
        back = [("take_back", "undo"), ("start_over", "restart")]
        rest = [("copy_code", "copy code"), ("back", "leave" if self._read_again else "list")]
        if self._now.outcome is Outcome.SOLVED:
            return [("choose", "go on"), ("reload", "reload"), *back, *rest]
        first, second = ("flag", "dig") if self.board.flag_mode else ("dig", "flag")
        moves = [] if self.sunk else [("choose", first), ("flag", second), ("fire", "fire")]
        aids = [("hint", "hint"), ("note_kind", "kind"), ("legend", "legend")]
        return [*moves, ("reload", "reload"), *back, *aids, *rest]

    def allows(self, action: str) -> bool:
        if action in ("take_back", "start_over"):
            return bool(self._earlier)
        if action == "reload":
            return self._read_again is not None
        if action == "hint":
            return not self.sunk
        return action not in _OF_VOYAGES and super().allows(action)

    def permits(self, action: do.Action) -> bool:
        return not self.sunk

    def topics(self) -> list[Topic]:
        return [it for it in super().topics() if it.key.startswith(_TOPICS)]

    def arrive(self) -> None:
        self._speak()
        if self._read_again:
            start_task(self, self._prove_for_the_author)

    def show(self, action: do.Action) -> None:
        if isinstance(action, Jotting):
            self._now = self._now._replace(voyage=self.session.voyage)
            super().show(action)
            return
        self._earlier.append(self._now)
        self._now = Attempt(self.session.voyage, judged(self._puzzle, self.view, self.events))
        self.events = [_without_haul(it) for it in self.events if not isinstance(it, _OF_THE_SCORE)]
        self._show_now(action)
        solved, moves = self._listed.id, self._now.moves
        if self._now.outcome is Outcome.SOLVED and solved and not self._read_again:
            record = partial(update_profile, lambda profile: profile.solving(solved, moves))
            attempt(self.app, record, lambda _: None)

    def move_on(self) -> None:
        if self._now.outcome is not Outcome.SOLVED:
            self.action_take_back()
        elif self._read_again:
            self.action_start_over()
        else:
            among = self._among or (installed_puzzles().puzzles if self._listed.id else [])
            later = [it.is_same(self._listed) for it in among[:-1]]
            onward = routes.Puzzle(among[later.index(True) + 1], among) if any(later) else None
            self.game.go(onward or routes.Puzzles(self._among, self._listed))

    def action_take_back(self) -> None:
        self._go_back_to(len(self._earlier) - 1)

    def action_start_over(self) -> None:
        self._go_back_to(0)

    def action_copy_code(self) -> None:
        copy(self, code_of(self._puzzle))

    def action_hint(self) -> None:
        start_task(self, self._show_the_next_move, exclusive=True)

    def action_reload(self) -> None:
        def reopen(listed: Listed) -> None:
            self.game.go(routes.Puzzle(listed, None, self._read_again, self._way_out))

        if self._read_again:
            attempt(self.app, self._read_again, reopen)

    def action_back(self) -> None:
        if self._aiming:
            super().action_back()
        elif self._read_again:
            (self._way_out or self.app.exit)()
        else:
            self.game.go(routes.Puzzles(self._among, self._listed))

    def _go_back_to(self, place: int) -> None:
        if not self._earlier:
            return
        self._now, cursor = self._earlier[place], self.board.cursor
        del self._earlier[place:]
        self.game.remove_flush_hook(self.session.flush)
        self.session.close()
        self.session = Session.unsaved(self._now.voyage)
        self.game.add_flush_hook(self.session.flush)
        self.session.cursor, self.view, self.events = cursor, self.session.view, ()
        self._show_now(do.Decline())  # Any action that is no mere note has everything redrawn.

    def _show_now(self, action: do.Action) -> None:
        super().show(action)
        self._journal.clear()  # It would tell of hauls, and of moves that were taken back.
        self._speak()

    async def _show_the_next_move(self) -> None:
        asked, moves = self._now, self._now.moves
        try:
            solution = await background.run(partial(solved_from, self._puzzle, asked))
        except BadInput as cause:
            self.coach(sentence(str(cause)))
            return
        if self._now.moves != moves or self.sunk:
            return
        if solution is None:
            undo = self.game.keymap.fill(" {take_back} takes back a move." if moves else "")
            self.coach(Content.styled(f"It cannot be solved from here.{undo}", "$gold"))
            return
        move, grid = solution.moves[0], self._puzzle.board.grid
        lights = {Light.MINE: move.chain} if move.chain else {Light.SAFE: grid.bit(move.cell)}
        lights = {Light.AIM: grid.bit(move.cell)} if move.tool else lights
        self.coach(f"From here, {move_words(self._puzzle, move)}.", lights)

    async def _prove_for_the_author(self) -> None:
        try:
            moves = (await background.run(partial(prove, self._puzzle))).moves
            self._listed = self._listed._replace(fewest=len(moves))
            self._proof = Content.styled(f"Proved, in {counted(len(moves), 'move(s)')}.", "$good")
        except BadInput as cause:
            self._proof = Content.styled(sentence(f"not proved: {cause}"), "$bad")
        self._speak()

    def _speak(self) -> None:
        outcome, fill = self._now.outcome, self.game.keymap.fill
        if outcome is Outcome.SOLVED:
            moves, fewest = self._now.moves, self._listed.fewest
            best = ", the fewest!" if moves == fewest else f". It can be done in {fewest}."
            solved = f"Solved in {counted(moves, 'move(s)')}{best if fewest else '.'}"
            self.coach(joined((Content.styled(solved, "bold $good"), fill("{choose} goes on."))))
        elif outcome is not Outcome.OPEN:
            failed = Content.styled(f"{outcome.value}.", "bold $bad")
            self.coach(joined((failed, fill("{take_back} takes it back."))))
        else:
            edit = muted(fill("Edit it, and press {reload}.")) if self._read_again else ""
            opening = (self._proof, edit) if edit else (flavour(self._puzzle.flavour),)
            said = joined((self._warning(), *opening))
            self.coach(said or muted(fill("{take_back} takes back any move, for nothing.")))

    def _warning(self) -> Content:
        foe_turns = (foe_turn for foe_turn, _ in foes.threats(self.island) if foe_turn.got_through)
        names = (foe_name(self.island, it.before) for it in foe_turns)
        name = next(names, None)
        return Content.styled(
            f"The {name} arrives after the next move." if name else "", "bold $bad"
        )

    def _status_line(self, size: Size) -> list[Content]:
        name = Content.styled(self._puzzle.name, "bold $primary")
        peers = [it for it in self._among or () if it.set == self._listed.set]
        places = (
            f", {n} of {len(peers)}" for n, it in enumerate(peers, 1) if it.is_same(self._listed)
        )
        return [spread(name, muted(self._listed.set + next(places, "")), size.width)]

    def _cell_lines(self, size: Size) -> list[Content]:
        """A puzzle has no score and no tide, so a move's price and haul are left out."""
        target = self._target(self.board.cursor)
        if self._aiming or self._refusal or self.board.flag_mode:
            return super()._cell_lines(size)
        facts = words.cell_facts(self.island, target.cell if target else self.board.cursor)
        if target is None or self.sunk:
            return [facts]
        shot = foe_words.shot_words(self.island, target.preview, in_brief=True)
        button = Content.styled(f" {self.game.keymap.label('fire')} Fire ", "bold reverse $gold")
        return [spread(joined((shot, facts), "; "), clickable(button, "fire"), size.width)]


def _without_haul(event: told.Event) -> told.Event:
    return replace(event, haul=0) if isinstance(event, told.FoeSunk) else event
