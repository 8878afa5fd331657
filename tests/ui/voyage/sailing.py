"""Playing a voyage on the real screens."""

from collections import deque

from roguesweeper.session import Session
from roguesweeper.ui.board import moves
from roguesweeper.ui.voyage.opening import screen_for
from tests.ui.driving import playing

SHORT_SEA = """
[seas.shallows]
name = "The Shallows"
ports = ["Saltmarket"]
steps = [["island", "island"], ["event"], ["port"]]

[bosses.old_claw]
name = "Old Claw"
seas = ["shallows"]
width = 10
height = 9
goal = "crossing"
mines = ["keg"]
"""
_DIRECTIONS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def aboard(voyage, events=(), **terms):
    """A player at the screen of that voyage, which is never saved."""
    return playing(lambda: screen_for(Session.unsaved(voyage), events), **terms)


def view_of(player):
    """That of the voyage's screen, whatever dialog is open over it."""
    return player.app.screen_stack[1].session.view


def keys_to(player, cell):
    """The arrow keys that take the cursor there."""
    grid, ways = player.board.view.grid, {player.board.cursor: []}
    edge = deque(ways)
    while cell not in ways:
        here = edge.popleft()
        for key, direction in _DIRECTIONS.items():
            if (there := moves.step(grid, here, direction)) not in ways:
                ways[there] = [*ways[here], key]
                edge.append(there)
    return ways[cell]


def dig(player, *cells):
    for cell in cells:
        player.press(*keys_to(player, cell), "space")


def words(player):
    """The open box, or else the screen, as running text, so that no line break hides a phrase."""
    last = player.screen.query(".box, .box Page")
    x, y, width, height = last.last().region if last else player.screen.region
    lines = (line[x : x + width] for line in player.lines()[y : y + height])
    return " ".join(" ".join(lines).replace("│", " ").split())


def is_lit(player, text):
    """Whether the first place that shows the text is in reverse video."""
    for strip in player.strips():
        if (x := strip.text.find(text)) >= 0:
            return bool(next(iter(strip.crop(x, x + 1))).style.reverse)
    raise AssertionError(f"{text!r} is not on the screen:\n{player.text()}")
