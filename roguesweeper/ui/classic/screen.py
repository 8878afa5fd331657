"""The screen on which Classic is played."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import Size

from roguesweeper.classic.advice import Advice, advise
from roguesweeper.classic.game import Assist, Game, Status, TakeHint
from roguesweeper.classic.terms import Terms
from roguesweeper.engine.actions import Chord, Dig, Flag
from roguesweeper.engine.english import sentence
from roguesweeper.engine.errors import BadInput, Refused
from roguesweeper.engine.events import Cleared, Hit, Opened
from roguesweeper.ui import routes
from roguesweeper.ui.board.overlay import Scenery
from roguesweeper.ui.board.widget import BoardWidget
from roguesweeper.ui.board.words import symbol_legend
from roguesweeper.ui.classic import remarks, report
from roguesweeper.ui.classic.remarks import Remark
from roguesweeper.ui.classic.session import ClassicSession
from roguesweeper.ui.classic.side_panel import SidePanel
from roguesweeper.ui.kit.dialogs import Confirm, Notice
from roguesweeper.ui.kit.screen import GameScreen
from roguesweeper.ui.widgets.text import Text

BOT_PACES = (1.6, 0.15)
"""The seconds for which the bot shows each reason: at first, and when hurried."""
_BARS = 2
_HELPS = ("hint", "odds", "bot")


class ClassicScreen(GameScreen[None]):
    HEADING = "Classic"
    HELP = (
        "Dig every cell that is not a mine. A clue counts the mines in the eight cells round it. "
        "Flags are your notes; once a clue has all its flags, dig on it to open the rest. The "
        "first dig always opens an area, and starts the clock.\n\n"
        "3BV is the fewest digs that clear the board. A hint, the odds or the bot make the game "
        "assisted, and it sets no record. Leave whenever you like: the game and its time are kept."
    )
    DEFAULT_CSS = """
    ClassicScreen #remark { height: 3; padding: 0 1; }
    ClassicScreen.-roomy #remark { height: 2; }
    """

    def __init__(self, terms: Terms | None = None, seed: str | None = None) -> None:
        super().__init__()
        self.session = ClassicSession(
            terms, seed, lambda text: self.notify(text, severity="warning", timeout=12)
        )
        terms = self.session.game.terms
        middle = terms.height // 2
        self._board = BoardWidget(
            self.session.game.view,
            cursor=(middle, terms.width // 2),
            scenery=Scenery(landing=(middle, terms.width - 1)),
        )
        self._status, self._side = Text(classes="topbar"), SidePanel()
        self._words = Text(id="remark")
        self._remark = remarks.welcome(self.session.game)
        self._hint: Advice | None = None
        self._odds: remarks.Chances = None
        self._bot_pace: int | None = None
        self._covered = False

    def body(self) -> ComposeResult:
        yield self._status
        with Horizontal():
            yield self._board
            yield self._side
        yield self._words

    def bar(self) -> Sequence[tuple[str, str]]:
        if self.session.game.is_over:
            return [("restart", "play again"), ("boards", "sizes"), ("inspect", "inspect")]
        first, second = ("flag", "dig") if self._board.flag_mode else ("dig", "flag")
        bot = {None: "bot", 0: "faster", 1: "stop"}[self._bot_pace]
        return [
            ("choose", first),
            ("flag", second),
            ("flag_mode", "flag mode" if self.is_roomy else "mode"),
            ("hint", "hint"),
            ("odds", "odds"),
            ("bot", bot),
            ("restart", "new"),
            ("pause", "pause"),
            ("next_clue", "next clue"),
            ("boards", "sizes"),
        ]

    def allows(self, action: str) -> bool:
        return not (self.session.game.is_over and action in (*_HELPS, "pause"))

    def help_extra(self) -> Content:
        return Content.assemble(("Symbols\n", "bold $primary"), self._legend())

    def on_mount(self) -> None:
        self.game.add_flush_hook(self._put_down)
        self.app.app_resume_signal.subscribe(self, lambda _app: self._draw())
        self.set_interval(0.25, self._tick)

    def on_unmount(self) -> None:
        self.game.remove_flush_hook(self._put_down)
        self.session.close()

    def on_resize(self) -> None:
        width, height = self.app.size
        space = Size(width, height - _BARS - (2 if self.is_roomy else 3))
        self._side.share(space, self.session.game.board.grid, self.is_roomy)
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

    def on_board_widget_chorded(self, message: BoardWidget.Chorded) -> None:
        self._move(Chord(message.cell))

    def on_board_widget_moved(self) -> None:
        self._draw_words()
        self.refresh_keys()

    def action_restart(self) -> None:
        game = self.session.game

        def answered(yes: bool | None) -> None:
            if yes:
                self._start(game.following())

        if game.status is Status.PLAYING:
            question = Confirm("Give up this game?", "It cannot be resumed.", "Give up", "Play on")
            self.app.push_screen(question, answered)
        else:
            answered(True)

    def action_boards(self) -> None:
        self.session.flush()
        self.game.go(routes.ClassicBoards())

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
        """First where to look, then why."""
        self._stop_bot()
        self._assist(TakeHint())
        advice = self._hint or advise(self.session.game.view, self._board.cursor)
        if self._hint is None and advice.evidence:
            self._hint, self._remark = advice, remarks.where_to_look(advice, self.game.keymap)
        else:
            self._remark = remarks.argument(advice, self.session.game.view)
        self._board.bring_into_sight(advice.cell)
        self._draw()

    def action_odds(self) -> None:
        self._odds = {} if self._odds is None else None
        self._assist(Assist())
        self._reckon_odds()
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
            view = self.session.game.view
            advice = await asyncio.to_thread(advise, view, self._board.cursor)
            self._remark = remarks.argument(advice, view)
            self._board.move_to(advice.cell)
            self._draw()
            await asyncio.sleep(seconds)
            for move in advice.moves(view):
                if self.session.game.view.hidden & view.grid.bit(move.cell) and not self._play_move(
                    move
                ):
                    return
        self._bot_pace = None

    def _move(self, move: Dig | Flag | Chord) -> None:
        self._stop_bot()
        if self.session.paused:
            self._pause(False)
        elif not self.session.game.is_over:
            self._play_move(move)

    def _play_move(self, move: Dig | Flag | Chord) -> bool:
        before = self.session.game.view
        try:
            events = self.session.act(move)
        except Refused as refusal:
            self._remark = replace(self._remark, words=Content.styled(str(refusal), "$gold"))
            self._draw()
            return False
        except BadInput as error:
            self._offer_guessing(error)
            return False
        if not isinstance(move, Flag):
            self._hint, self._remark = None, Remark()
            self._reckon_odds()
        for event in events:
            match event:
                case Opened(origin, cells):
                    self._board.ripple(origin, cells)
                case Hit(cell):
                    self._remark = remarks.defeat(before, cell)
                    self._board.blast(cell)
                case Cleared():
                    self._remark = Remark(report.victory(self.session.game, self.session.place))
                    self._board.sparkle(move.cell)
                case _:
                    pass
        self._draw()
        return True

    def _offer_guessing(self, error: BadInput) -> None:
        game = self.session.game

        def answered(yes: bool | None) -> None:
            if yes:
                self._start(Game.new(replace(game.terms, guess_free=False), game.seed))

        question = f"{sentence(str(error))} Play a board that may need guesses instead?"
        self.app.push_screen(Confirm("No fair board", question), answered)

    def _start(self, game: Game) -> None:
        self._stop_bot()
        self.session.start(game)
        self._hint, self._odds, self._remark = None, None, remarks.welcome(game)
        self._reckon_odds()
        self._draw()

    def _assist(self, help_taken: Assist | TakeHint) -> None:
        self.session.pause(False)
        self.session.act(help_taken)

    def _reckon_odds(self) -> None:
        """In a thread: a large board can take a second. The old odds stand meanwhile."""

        async def reckon() -> None:
            from roguesweeper.solver.odds import odds

            chances = await asyncio.to_thread(odds, self.session.game.view)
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

    def _put_down(self) -> None:
        """The process is about to stop, perhaps only for a while."""
        self.session.pause(True)
        self.session.flush()

    def _tick(self) -> None:
        second = self.session.game.milliseconds // 1000
        self.session.tick()
        if self.session.game.milliseconds // 1000 != second:
            self._draw_status()

    def _legend(self) -> Content:
        return symbol_legend(self.session.game.view, self.game.look)

    def _draw(self) -> None:
        session = self.session
        self._board.show(*remarks.scene(session, self._remark, self._odds))
        self._side.tell_of(session)
        self._draw_status()
        self._draw_words()
        self.refresh_keys()

    def _draw_status(self) -> None:
        session, width = self.session, self.app.size.width - 2
        self._status.show(
            report.status_line(session.game, session.best_times, width, session.paused)
        )

    def _draw_words(self) -> None:
        if self.session.paused:
            self._words.show(remarks.paused(self.game.keymap))
        else:
            line = remarks.cell_line(self.session.game.view, self._board.cursor, self._odds)
            if self._board.flag_mode:
                line = Content.assemble((" flag mode ", "bold reverse $gold"), " ", line)
            self._words.show(remarks.fitted(self._remark, line, self._words.size, self.game.keymap))
