"""The screen on which Classic is played."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import Size

from roguesweeper import background
from roguesweeper.classic.advice import Advice, advise
from roguesweeper.classic.game import Assist, Game, Status, TakeHint, Undo
from roguesweeper.classic.terms import Terms
from roguesweeper.engine.actions import Chord, Dig, Flag, Jotting
from roguesweeper.engine.english import sentence
from roguesweeper.engine.errors import BadInput, Refused
from roguesweeper.engine.events import Cleared, Hit, Opened
from roguesweeper.ui import routes
from roguesweeper.ui.board.overlay import Scenery
from roguesweeper.ui.board.widget import BoardWidget
from roguesweeper.ui.board.words import symbol_legend
from roguesweeper.ui.classic import key_lists, remarks, report
from roguesweeper.ui.classic.remarks import Remark
from roguesweeper.ui.classic.session import ClassicSession
from roguesweeper.ui.classic.side_panel import SidePanel
from roguesweeper.ui.kit.dialogs import Confirm, Notice, ask
from roguesweeper.ui.kit.saving_settings import change_settings
from roguesweeper.ui.kit.screen import GameScreen, layout_size
from roguesweeper.ui.widgets.text import Text

BOT_PACES = (1.6, 0.15)
"""The seconds for which the bot shows each reason: at first, and when hurried."""
_BAR_LINES = 2
_ASSISTS = ("hint", "odds", "bot")


class ClassicScreen(GameScreen[None]):
    HEADING = "Classic"
    HELP = (
        "Dig every cell that is not a mine. A clue counts the mines in the eight cells round it. "
        "Flags are your notes; once a clue has all its flags, dig on it to open the rest. The "
        "first dig always opens an area, and starts the clock.\n\n"
        "3BV is the fewest digs that clear the board. A hint, the odds or the bot make the game "
        "assisted, and a board that you have seen is practice: neither sets a record. Leave "
        "whenever you like: the game and its time are kept."
    )
    DEFAULT_CSS = """
    ClassicScreen #remark { height: 3; padding: 0 1; }
    ClassicScreen.-roomy #remark { height: 2; }
    """

    def __init__(
        self, terms: Terms | None = None, seed: str | None = None, given: Game | None = None
    ) -> None:
        super().__init__()
        self.session = ClassicSession(
            terms, seed, lambda text: self.notify(text, severity="warning", timeout=12), given
        )
        game = self.session.game
        terms = game.terms
        middle = terms.height // 2
        self._board = BoardWidget(
            self.session.game.view,
            cursor=game.start if game.terms.given else (middle, terms.width // 2),
            scenery=Scenery(landing=(middle, terms.width - 1)),
        )
        self._status, self._side = Text(classes="topbar"), SidePanel()
        self._words = Text(id="remark")
        self._remark = remarks.welcome(game, self.game.settings.clock)
        self._refusal = ""
        self._hint: Advice | None = None
        self._odds: remarks.Chances = None
        self._bot_pace: int | None = None
        self._covered = False
        self._status_shows = self._live_status()

    def body(self) -> ComposeResult:
        yield self._status
        with Horizontal():
            yield self._board
            yield self._side
        yield self._words

    def bar(self) -> Sequence[tuple[str, str]]:
        steps = dict(self._remark.walk.keys() if self._remark.walk else ())
        return [*steps.items(), *(key for key in self._usual_keys() if key[0] not in steps)]

    def _usual_keys(self) -> Sequence[tuple[str, str]]:
        if self.session.game.is_over:
            return key_lists.after_the_end(self.session.game)
        return key_lists.in_play(self._board.flag_mode, self._bot_pace, self.is_roomy)

    def allows(self, action: str) -> bool:
        if action == "hint_back" or (action == "hint" and self._remark.can_step_on):
            return self._remark.walk is not None
        game = self.session.game
        if action == "review":
            return game.is_over
        if action == "again":
            return game.status is not Status.READY
        return not (game.is_over and action in (*_ASSISTS, "pause"))

    def help_extra(self) -> Content:
        return Content.assemble(("Symbols\n", "bold $primary"), self._legend())

    def on_mount(self) -> None:
        self.game.add_flush_hook(self._pause_and_save)
        self.app.app_resume_signal.subscribe(self, lambda _app: self._draw())
        self.set_interval(0.25, self._tick)

    def on_unmount(self) -> None:
        self.game.remove_flush_hook(self._pause_and_save)
        self.session.close()
        if self.session.failure:
            self.game.tell_on_exit(f"the last moves were not saved: {self.session.failure}")

    def on_resize(self) -> None:
        width, height = layout_size(self)
        space = Size(width, height - _BAR_LINES - (2 if self.is_roomy else 3))
        self._side.fit_beside_board(space, self.session.game.board.grid, self.is_roomy)
        self._draw()
        self.call_after_refresh(self._draw_words)

    def on_screen_suspend(self) -> None:
        self._stop_bot()
        self._covered = not self.session.paused
        self._pause(True)

    def on_screen_resume(self) -> None:
        self._pause(self.session.paused and not self._covered)

    def on_board_widget_dug(self, message: BoardWidget.Dug) -> None:
        self._move(Dig(message.cell))

    def on_board_widget_flagged(self, message: BoardWidget.Flagged) -> None:
        self._move(Flag(message.cell))

    def on_board_widget_noted(self, message: BoardWidget.Noted) -> None:
        self._move(message.action)

    def on_board_widget_chorded(self, message: BoardWidget.Chorded) -> None:
        self._move(Chord(message.cell))

    def on_board_widget_moved(self) -> None:
        self._draw_words()
        self.refresh_keys()

    def action_restart(self) -> None:
        if not self.session.game.terms.given:
            self._give_up_for(self.session.following())
        elif self.allows("again"):
            self.action_again()

    def action_again(self) -> None:
        from roguesweeper.classic.replays import again  # These late imports speed the first frame.

        self._give_up_for(again(self.session.game))

    def action_undo(self) -> None:
        self._stop_bot()
        self._play_move(Undo())

    def action_review(self) -> None:
        self.game.go(routes.ClassicReview(self.session.game))

    def action_seed(self) -> None:
        from roguesweeper.ui.classic.seed import SeedDialog

        self.app.push_screen(SeedDialog(self.session.game))

    def action_statistics(self) -> None:
        from roguesweeper.ui.classic.statistics import StatisticsDialog

        self.app.push_screen(StatisticsDialog(self.session.file, self.session.game.terms))

    def action_clock(self) -> None:
        change_settings(self, replace(self.game.settings, clock=not self.game.settings.clock))
        self._draw()

    def action_boards(self) -> None:
        self.session.flush()
        leave = partial(self.game.go, routes.ClassicBoards())
        if failure := self.session.failure:
            question = f"{failure}\n\nIf you leave now, the moves since the last save are lost."
            ask(self.app, Confirm("Not saved", question, "Leave", "Stay"), leave)
        else:
            leave()

    def action_back(self) -> None:
        self.action_boards()

    def action_pause(self) -> None:
        self._stop_bot()
        self._pause(not self.session.paused)

    def action_inspect(self) -> None:
        words = remarks.full_text(self._remark, self.session, self._board.cursor, self._odds)
        self.app.push_screen(Notice("Inspect", words))

    def action_legend(self) -> None:
        self.app.push_screen(Notice("Symbols", self._legend(), width=74))

    def action_hint(self) -> None:
        """First where to look, then why, and then each further step."""
        if self._remark.can_step_on:
            self._step(1)
            return
        self._stop_bot()
        self._assist(TakeHint())
        game = self.session.game
        advice = self._hint or advise(game.view, self._board.cursor, game.start)
        if self._hint is None and advice.evidence:
            self._hint, self._remark = advice, remarks.where_to_look(advice, self.game.keymap)
        else:
            self._remark = remarks.reasoned(advice, game.view)
        self._board.bring_into_sight(advice.cell)
        self._draw()

    def action_hint_back(self) -> None:
        self._step(-1)

    def _step(self, by: int) -> None:
        self._remark, self._refusal = self._remark.stepped(by), ""
        self._draw()

    def action_odds(self) -> None:
        self._odds = {} if self._odds is None else None
        if self._remark is remarks.ESTIMATED:
            self._remark = Remark()
        self._assist(Assist())
        self._compute_odds()
        self._draw()

    def action_bot(self) -> None:
        """Each press goes on from watching to hurrying to stopping."""
        pace = 0 if self._bot_pace is None else self._bot_pace + 1
        self._stop_bot()
        if pace < len(BOT_PACES):
            self._bot_pace = pace
            self._assist(Assist())
            self.run_worker(self._let_bot_play(BOT_PACES[pace]), group="bot")
        self._draw()

    async def _let_bot_play(self, seconds: float) -> None:
        while not self.session.game.is_over:
            view, start = self.session.game.view, self.session.game.start
            advice = await background.run(advise, view, self._board.cursor, start)
            self._remark = remarks.argument(advice, view)
            self._board.move_to(advice.cell)
            self._draw()
            await asyncio.sleep(seconds)
            for move in advice.moves(view):
                is_hidden = self.session.game.view.hidden & view.grid.bit(move.cell)
                if is_hidden and not self._play_move(move):
                    return
        self._bot_pace = None

    def _move(self, move: Dig | Jotting | Chord) -> None:
        self._stop_bot()
        if self.session.paused:
            self._pause(False)
        elif not self.session.game.is_over:
            self._play_move(move)

    def _play_move(self, move: Dig | Jotting | Chord | Undo) -> bool:
        before = self.session.game.view
        try:
            events = self.session.act(move)
        except Refused as refusal:
            self._refusal = str(refusal)
            self._draw()
            return False
        except BadInput as error:
            self._offer_guessing(error)
            return False
        self._refusal = ""
        if not isinstance(move, Jotting):
            self._hint, self._remark = None, remarks.UNDONE if isinstance(move, Undo) else Remark()
            self._compute_odds()
        elif self._remark.advice:
            advice, walk = self._remark.advice, self._remark.walk
            self._remark = remarks.argument(advice, self.session.game.view, walk)
        for event in events:
            match event:
                case Opened(origin, cells):
                    self._board.ripple(origin, cells)
                case Hit(cell):
                    self._remark = remarks.defeat(before, cell)
                    self._board.blast(cell)
                case Cleared():
                    self._remark = Remark(report.victory(self.session.game, self.session.place))
                    self._board.sparkle(self._board.cursor)
                case _:
                    pass
        self._draw()
        return True

    def _offer_guessing(self, error: BadInput) -> None:
        game = self.session.game
        risky = Game.new(replace(game.terms, guess_free=False), game.seed)
        question = f"{sentence(str(error))} Play a board that may need guesses instead?"
        ask(self.app, Confirm("No fair board", question), partial(self._start, risky))

    def _give_up_for(self, game: Game) -> None:
        old = self.session.game
        if old.status is Status.PLAYING:
            counts = "" if old.practice or old.assisted else ", and counts as lost"
            words = f"It cannot be resumed{counts}."
            question = Confirm("Give up this game?", words, "Give up", "Play on")
            ask(self.app, question, partial(self._start, game))
        else:
            self._start(game)

    def _start(self, game: Game) -> None:
        self._stop_bot()
        self.session.start(game)
        self._hint, self._odds, self._refusal = None, None, ""
        self._remark = remarks.welcome(game, self.game.settings.clock)
        self._board.move_to(game.start or self._board.cursor)
        self._compute_odds()
        self._draw()

    def _assist(self, help_taken: Assist | TakeHint) -> None:
        self._refusal = ""
        self.session.pause(False)
        self.session.act(help_taken)

    def _compute_odds(self) -> None:
        """In a thread: a large board can take a second. The old odds stand meanwhile."""

        async def reckon() -> None:
            from roguesweeper.solver.odds import odds

            chances = await background.run(odds, self.session.game.view)
            self._odds = chances.p
            if not chances.exact:
                self._remark = remarks.ESTIMATED
            self._draw()

        self.workers.cancel_group(self, "odds")
        if self.session.game.is_over:
            self._odds = None
        elif self._odds is not None and self.session.game.status is Status.PLAYING:
            self.run_worker(reckon(), group="odds")

    def _stop_bot(self) -> None:
        if self._bot_pace is not None:
            self._bot_pace = None
            self.workers.cancel_group(self, "bot")

    def _pause(self, paused: bool) -> None:
        self.session.pause(paused)
        self._draw()

    def _pause_and_save(self) -> None:
        """Called when the process is about to end or be suspended."""
        self.session.pause(True)
        self.session.flush()

    def _tick(self) -> None:
        self.session.tick()
        if self._live_status() != self._status_shows:
            self._draw_status()

    def _live_status(self) -> tuple[int, bool]:
        """What changes on the status line with no move."""
        return self.session.game.milliseconds // 1000, bool(self.session.failure)

    def _legend(self) -> Content:
        return symbol_legend(self.session.game.view, self.game.look)

    def _draw(self) -> None:
        session = self.session
        self._board.show(*remarks.scene(session, self._remark, self._odds))
        self._side.show_figures(session)
        self._draw_status()
        self._draw_words()
        self.refresh_keys()

    def _draw_status(self) -> None:
        session, width = self.session, layout_size(self).width - 2
        _, unsaved = self._status_shows = self._live_status()
        switches = session.paused, self.game.settings.clock, unsaved
        self._status.show(report.status_line(session.game, session.best_times, width, *switches))

    def _draw_words(self) -> None:
        if self.session.paused:
            self._words.show(remarks.paused(self.game.keymap))
        else:
            line = remarks.cell_line(self.session.game.view, self._board.cursor, self._odds)
            if self._board.flag_mode:
                line = Content.assemble((" flag mode ", "bold reverse $gold"), " ", line)
            remark = (
                Remark(Content.styled(self._refusal, "$gold")) if self._refusal else self._remark
            )
            self._words.show(remarks.fitted(remark, line, self._words.size, self.game.keymap))
