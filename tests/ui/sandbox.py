"""A bare screen that plays one engine board, for testing the widget and the app."""

from dataclasses import replace

from roguesweeper.engine.actions import Chord, Dig, Flag
from roguesweeper.engine.board import Board, apply
from roguesweeper.engine.errors import Refused
from roguesweeper.engine.notation import read_layout
from roguesweeper.ui.board.overlay import Overlay, Scenery
from roguesweeper.ui.board.widget import BoardWidget
from roguesweeper.ui.kit.dialogs import Confirm
from roguesweeper.ui.kit.screen import GameScreen
from tests.kinds import KEG, SEAHORSE, SIREN

COVE = """
    ~~.....~~
    ......*..
    ...~~....
    ...~~.*..
    ~....*..~
"""


class Sandbox(GameScreen):
    HELP = "Flag with {flag}."

    def __init__(self, text=COVE, landing=(1, 0), overlay=None, **setup):
        super().__init__()
        layout = read_layout(text, [KEG, SIREN, SEAHORSE])
        layout = replace(layout, setup=replace(layout.setup, **setup))
        self.state, self.landing = Board.landed(layout, landing), landing
        self.overlay = overlay or Overlay()
        self.asked = []

    def body(self):
        scenery = Scenery(landing=self.landing)
        yield BoardWidget(self.state.view, self.overlay, cursor=self.landing, scenery=scenery)

    def bar(self):
        return [("flag", "flag"), ("sail", "sail")]

    def action_sail(self):
        self.app.push_screen(Confirm("Sail [/x]?", "It costs [b]3 hull[/x]."), self.asked.append)

    def on_board_widget_dug(self, message):
        self.act(Dig(message.cell))

    def on_board_widget_flagged(self, message):
        self.act(Flag(message.cell))

    def on_board_widget_chorded(self, message):
        self.act(Chord(message.cell))

    def act(self, action):
        self.asked.append(action)
        try:
            self.state, _ = apply(self.state, action)
        except Refused:
            return
        self.query_one(BoardWidget).show(self.state.view, self.overlay)
