"""The island screen, which turns keys and clicks into moves."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial, partialmethod
from typing import ClassVar

from textual import events as keyboard
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.ashore import peril, tools
from roguesweeper.campaign.ashore.hints import can_ask_hint, needs_an_insight
from roguesweeper.campaign.state import Phase, VoyageView
from roguesweeper.campaign.turn_events import Event
from roguesweeper.engine.actions import Chord, Dig, Flag, Jotting
from roguesweeper.engine.clues import BLANK
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.session import Session
from roguesweeper.ui.board import noting
from roguesweeper.ui.board.overlay import Light, Overlay, Scenery
from roguesweeper.ui.board.widget import BoardWidget
from roguesweeper.ui.island import dialogs, key_lists, sailing, words
from roguesweeper.ui.island.animation import animate
from roguesweeper.ui.island.cursor_line import cursor_line
from roguesweeper.ui.island.guide import Guide
from roguesweeper.ui.island.gunnery import Gunnery, Target
from roguesweeper.ui.island.journal import Journal
from roguesweeper.ui.island.layout import IslandLayout
from roguesweeper.ui.island.outlook import Outlook
from roguesweeper.ui.island.overlay import island_overlay
from roguesweeper.ui.island.panel import TOOL_KEYS
from roguesweeper.ui.island.primer import FirstPanel, Primer
from roguesweeper.ui.island.scoreboard import Scoreboard
from roguesweeper.ui.island.side_panel import PanelState, SidePanel
from roguesweeper.ui.island.tally import leaving_notice
from roguesweeper.ui.island.topics import LEGEND_WIDTH, island_topics, legend
from roguesweeper.ui.kit.dialogs import Notice, ask, in_turn
from roguesweeper.ui.run.inspector import Topic
from roguesweeper.ui.run.narration import narrate
from roguesweeper.ui.run.newcomer import is_first_landfall
from roguesweeper.ui.run.screen import VoyageScreen
from roguesweeper.ui.run.status import sea_of
from roguesweeper.ui.widgets.drawn import Lines
from roguesweeper.ui.widgets.text import literal
from roguesweeper.ui.widgets.typeset import Words, joined

_NOTES = ("flag", "flag_round", "note_safe", "note_maybe", "note_kind")
_MOVES = (*_NOTES, "chord", "fire", "flag_mode", "sail", "finish", *TOOL_KEYS)


class IslandScreen(VoyageScreen):
    HEADING = "An island"
    HELP = key_lists.HELP
    INTRODUCES: ClassVar[bool] = True
    """Whether kinds and rules that are new to the player are explained on landing."""

    def __init__(self, session: Session, events: Sequence[Event] = ()) -> None:
        super().__init__(session, events)
        self.island: VoyageView = self.view
        """The last view that had this island in it, which outlasts sailing."""
        self._outlook, self._news = Outlook(self.view), events
        """Flags change neither, so an insight stays lit while its mines are flagged."""
        self._guide = Guide(self.view, Primer() if is_first_landfall(session) else None)
        self._journal = Journal(self._standing)
        self._journal.tell(joined((words.easing_notice(self.view), self._told_news())))
        self._aiming: str | None = None
        self._gunnery = Gunnery(self.view, self.offers_firing)
        self._flag_mode, self._refusal = False, ""

        (visit, board), sea = self.view.ashore(), sea_of(self.view)
        cursor = (
            session.cursor if session.cursor and session.cursor in board.grid else visit.landing
        )
        scenery = Scenery(sea.water, sea.land, visit.landing)
        self.board = BoardWidget(board, self._overlay(cursor), cursor=cursor, scenery=scenery)
        self._aim(None)
        self._cell_line = Lines(self._cell_lines, id="cell")
        self._score = Scoreboard(self._outlook) if self.shows_scoreboard else None
        self._panel = SidePanel(self._panel_state, self._score)
        if self._guide.primer:
            self._panel.panel_type = partial(FirstPanel, primer=self._guide.primer)
        self._frame = IslandLayout(
            self.board, self._score, self._panel, self._cell_line, self._journal
        )

    @property
    def place(self) -> str:
        return words.template_of(self.island).name

    @property
    def shows_scoreboard(self) -> bool:
        return True

    @property
    def offers_firing(self) -> bool:
        return True

    @property
    def sunk(self) -> bool:
        return self.island.phase is Phase.ENDED

    def body(self) -> ComposeResult:
        yield self._frame

    def bar(self) -> Sequence[tuple[str, str]]:
        if self._aiming:
            return key_lists.AIMING
        steps = self._guide.walk.keys() if self._guide.walk else []
        if self.sunk:
            return key_lists.on_a_wreck(steps)
        return key_lists.in_play(
            self.island, self.board.flag_mode, steps, self._guide.shows_supposed
        )

    def allows(self, action: str) -> bool:
        if self.sunk and action in _MOVES:
            return False
        if action in TOOL_KEYS:
            return TOOL_KEYS.index(action) < len(self.island.tools)
        if action == "hint":
            return self._guide.can_walk_on or (not self.sunk and can_ask_hint(self.island))
        if action == "hint_back":
            return self._guide.walk is not None
        if action == "note_kind":
            return len(self.board.view.setup.stocks) > 1 and not self._aiming
        if action == "fire":
            return self.offers_firing and not self._aiming
        if action == "review":
            return self.can_review
        return action != "finish" or self.island.ashore().visit.can_finish

    def topics(self) -> list[Topic]:
        journal = Topic("journal", "The log", self._journal.whole)
        ashore = island_topics(self._outlook, self.board.cursor, self.game.look, self.game.keymap)
        return [*ashore, *super().topics(), journal]

    def help_extra(self) -> Content:
        return legend(self._outlook, self.board.cursor, self.game.look)

    def coach(self, text: Words | None, lights: Mapping[Light, Mask] | None = None) -> None:
        """Keep a message under the board, and cells lit, until the next call."""
        self._guide.coaching, self._guide.coach_lights = literal(text or ""), lights or {}
        self._journal.rewind()
        self._redraw()

    def arrive(self) -> None:
        known = self.session.profile.met
        new = dialogs.introductions(self.view, self.events, known, self.game.look, self.game.keymap)
        in_turn(self.app, new if self.INTRODUCES else [], self.ask_about_offer)

    def show(self, action: do.Action) -> None:
        if self.view.visit is None:
            summary = leaving_notice(self._outlook, self.view, self.events)
            self.app.push_screen(summary, lambda _: self.move_on())
            return
        is_new_ground = self.view.stage != self.island.stage
        fleet, self._gunnery = (
            self.island.ashore().visit.fleet,
            Gunnery(self.view, self.offers_firing),
        )
        self.island = self.view
        if is_new_ground:
            self._press_on()
        self._aim(None)
        if isinstance(action, Jotting):
            self._guide.follow_note(self.view)
        else:
            self._outlook, self._news = Outlook(self.view), self.events
            if self._score:
                self._score.show(self._outlook)
            outdated = self._guide.follow_move(self.view)
            self._journal.tell(self._told_news(), outdated)
        self._redraw()
        animate(self.board, fleet, self.events)
        if is_new_ground:
            self.arrive()
        elif not isinstance(action, do.Take | do.Decline):
            self.ask_about_offer()

    def carried_events(self) -> Sequence[Event]:
        return ()

    def refused(self, reason: str) -> None:
        """It stands in the cursor's line until the next move, and hides no advice."""
        self._refusal = reason
        self._cell_line.redraw()

    async def take_key(self, event: keyboard.Key) -> bool:
        """Any key skips an animation, and then does what it always does."""
        self.board.skip_scenes()
        return await super().take_key(event)

    def on_board_widget_moved(self, message: BoardWidget.Moved) -> None:
        self.session.cursor, self._refusal = message.cell, ""
        if self._aiming:
            self.board.show(self.board.view, self._overlay(message.cell))
        self._pin(self._gunnery.pinned if message.by_mouse else None)
        if self._flag_mode != self.board.flag_mode:
            self._flag_mode = self.board.flag_mode
            self.refresh_keys()

    def on_board_widget_dug(self, message: BoardWidget.Dug) -> None:
        cell = message.cell
        if self.sunk:
            self._go_on()
        elif self._aiming:
            danger = peril.peril_of_tool(self.island, self._aiming, cell)
            self._move(do.UseTool(self._aiming, cell), danger, "Use it", "use")
        else:
            self._move(Dig(cell), peril.peril_of_dig(self.island, cell), "Dig", "dig")
            if self._refusal and self._gunnery.can_fire(cell):
                if self.board.pointed_at == cell:  # A click on a flag is how a mouse aims.
                    self._refusal = ""
                self._pin(cell)

    def on_board_widget_chorded(self, message: BoardWidget.Chorded) -> None:
        if self.sunk:
            self._go_on()
        elif self.board.view.clue(message.cell) == BLANK:
            self.refused("This ground is open. Move to a hidden cell to dig.")
        elif not self._aiming:
            self.act(Chord(message.cell))

    def on_board_widget_flagged(self, message: BoardWidget.Flagged) -> None:
        if self._aiming:
            self.action_back()
        elif not self.sunk:
            self.act(Flag(message.cell))

    def on_board_widget_noted(self, message: BoardWidget.Noted) -> None:
        self.act(message.action)

    def action_fire(self) -> None:
        """It fires only the chain that is lit. Otherwise it lights one, planting a flag for it."""
        cursor, board = self.board.cursor, self.board.view
        target = self._target(cursor)
        if target and self.board.pointed_at in (None, target.cell):
            danger = peril.peril_of_fire(self.island, target.preview)
            self._move(do.Fire(target.cell), danger, "Fire", "fire")
        elif self._gunnery.can_fire(cursor):
            self._pin(None)
        elif board.hidden & board.grid.bit(cursor):
            self.act(Flag(cursor))
        else:
            self.refused("There is nothing to fire here. Move to a mine that you have proved.")

    def action_note_kind(self) -> None:
        self.act(noting.next_kind(self.board.view, self.board.cursor))

    def action_hint(self) -> None:
        if self._guide.can_walk_on:
            self._step(1)
        elif needs_an_insight(self.island):
            show = partial(self.act, do.AskHint(of_insight=True))
            ask(self.app, dialogs.show_an_insight(), show)
        else:
            self.act(do.AskHint())

    def action_hint_back(self) -> None:
        self._step(-1)

    def action_finish(self) -> None:
        self.act(do.Finish())

    def action_sail(self) -> None:
        if not self.ask_about_offer():
            ask(self.app, sailing.SailDialog(self._outlook), partial(self.act, do.Sail()))

    def action_legend(self) -> None:
        self.app.push_screen(Notice("Legend", self.help_extra(), LEGEND_WIDTH))

    def action_inspect(self) -> None:
        if not self._journal.turn_page():
            self.inspect()

    def action_back(self) -> None:
        if self._aiming:
            self._aim(None)
            self._redraw()
        elif self.sunk:
            self._go_on()
        elif self._gunnery.pinned not in (None, self.board.cursor):
            self._pin(None)
        elif self._guide.shows_supposed:
            self._guide.clear_supposed()
            self._redraw()
        else:
            super().action_back()

    def take_up_tool(self, slot: int) -> None:
        tool = self.island.held("tools")[slot]
        if self.island.tools[tool]:
            self._aim(None if tool == self._aiming else tool)
            self._redraw()
        else:
            self.refused(tools.obstacle(self.island, tool, self.board.cursor) or "")

    action_tool_1 = partialmethod(take_up_tool, 0)
    action_tool_2 = partialmethod(take_up_tool, 1)
    action_tool_3 = partialmethod(take_up_tool, 2)
    action_tool_4 = partialmethod(take_up_tool, 3)

    def _step(self, by: int) -> None:
        self._guide.walk_by(by)
        self._journal.tell("")
        self._redraw()

    def _press_on(self) -> None:
        """To a boss's next stage."""
        landing = self.island.ashore().visit.landing
        self.board.scenery = replace(self.board.scenery, landing=landing)
        self.board.cursor = self.session.cursor = landing

    def _aim(self, tool: str | None) -> None:
        """On a wreck, too, any cell can be chosen: that leads on to the ending."""
        self._aiming, self.board.aiming = tool, tool is not None or self.sunk

    def _go_on(self) -> None:
        if self.is_active:
            self.move_on()

    def _move(self, action: do.Action, danger: peril.Peril | None, verb: str, noun: str) -> None:
        """It asks first if the move would sink the boat."""
        if danger:
            question = dialogs.last_move(self.island, danger, verb, noun)
            ask(self.app, question, partial(self.act, action))
        else:
            self.act(action)

    def _target(self, cursor: Cell) -> Target | None:
        return None if self._aiming else self._gunnery.target(cursor)

    def _pin(self, cell: Cell | None) -> None:
        """Preview the chain there, or else the one at the cursor."""
        self._gunnery.pinned, lit = cell, self.board.overlay.shot
        target = self._target(self.board.cursor)
        shot = target.shot if target else None
        self.board.light_shot(shot)
        if (lit and lit.harm) or (shot and shot.harm):
            self._panel.redraw()
        self._cell_line.redraw()

    def _redraw(self) -> None:
        self._refusal = ""
        self.board.show(self.island.ashore().board, self._overlay(self.board.cursor))
        self._panel.redraw()
        self._cell_line.redraw()
        self._journal.redraw()
        self._frame.fit()
        self.refresh_keys()

    def _overlay(self, cursor: Cell) -> Overlay:
        lights = dict(self._guide.coach_lights)
        if self._aiming and not tools.obstacle(self.island, self._aiming, cursor):
            lights[Light.AIM] = tools.footprint(self.island, self._aiming, cursor)
        overlay = island_overlay(
            self.island, lights, self.session.voyage.revealed(), self._news, self._guide.walk
        )
        overlay = replace(overlay, favoured=self._outlook.favoured)
        if target := self._target(cursor):
            overlay = replace(overlay, shot=target.shot)
        return overlay if self._guide.shows_supposed else replace(overlay, supposed={})

    def _panel_state(self) -> PanelState:
        target = self._target(self.board.cursor)
        return PanelState(self.island, self._outlook, self._news, self._aiming, target)

    def _cell_lines(self, size: Size) -> list[Content]:
        cursor = self.board.cursor
        line = cursor_line(
            self.island,
            cursor,
            self.game.keymap,
            size.width,
            tool=self._aiming,
            target=self._target(cursor),
            refusal=self._refusal,
            flag_mode=self.board.flag_mode,
        )
        return [line]

    def _told_news(self) -> Content:
        news, primer = narrate(self.view, self.events), self._guide.primer
        if primer:
            news.append(primer.tips(self._outlook, self.events, self.game.keymap))
        return joined(news)

    def _standing(self) -> Content:
        if self._aiming:
            return words.aiming_words(self.island, self._aiming)
        return self._guide.standing(self._outlook, self.game.keymap, self._panel.states_the_goal)
