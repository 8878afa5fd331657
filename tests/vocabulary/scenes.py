"""Small scenes in which one word is played, and ways to read what it did.

`relic` is the TOML of a relic's powers and `tool` that of a tool's; each is aboard if given. The
boat has 8 hull, no coins and 10 tide, and a hit costs 1 hull and 4 tide.
"""

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.state import Stop
from roguesweeper.engine.actions import Dig
from roguesweeper.packs.models.places import StopKind
from tests.voyages import ashore, at_stop, changed, play, small_content

LANE = """
    L......$.X
    **********
"""
WALK = [Dig((0, column)) for column in range(1, 10)]
"""Down the lane. The seventh dig claims the chest, and the ninth meets the goal."""
HIT = Dig((1, 0))

PORT, EVENT = Stop(StopKind.PORT, "Saltmarket"), Stop(StopKind.EVENT, "drifting_crate")
ISLE, BOSS = Stop(StopKind.ISLAND, "isle"), Stop(StopKind.BOSS, "isle")
_ISLE = """
name = "Isle"
width = 10
height = 8
shape = "rectangle"
goal = "crossing"
mine_percent = 15
"""


def game(relic="", tool="", extra="", isle=""):
    """The small game with two seas, and a plain isle that deals quickly."""
    entries = [
        '[voyage]\nseas = ["shallows", "shallows"]',
        f"[islands.isle]{_ISLE}{isle}\n[bosses.isle]{_ISLE}",
        f'[relics.charm]\nname = "Charm"\nprice = 50\n{relic}',
        f'[tools.gadget]\nname = "Gadget"\nprice = 30\n{tool}' if tool else "",
    ]
    return small_content("\n".join((*entries, extra)))


def _aboard(relic, tool):
    return {"relics": ("charm",) if relic else (), "tools": {"gadget": 2} if tool else {}}


def island(drawing=LANE, relic="", tool="", extra="", **fields):
    """On a drawn island of the first sea; see `tests.voyages.ashore`."""
    fields = _aboard(relic, tool) | {"coins": 0} | fields
    voyage = ashore(drawing, content=game(relic, tool, extra), **fields)
    return changed(voyage, charts=voyage.view.charts * 2)


def arrived(stop, relic="", tool="", extra="", isle="", **fields):
    """Just arrived at a stop. An island is dealt."""
    fields = _aboard(relic, tool) | {"coins": 0} | fields
    return at_stop(stop, game(relic, tool, extra, isle), **fields)


def after(voyage, *actions):
    return play(voyage, *actions)[0].view


def aim(cell):
    return do.UseTool("gadget", cell)


def doing(*effects):
    """A tool that has those effects, and may be aimed anywhere."""
    return f'aim = "any"\ndo = [{", ".join(effects)}]'


def used(effect, drawing=LANE, at=(0, 0), first=(), **fields):
    """The view after the actions `first`, and then a tool with that effect."""
    return after(island(drawing, tool=doing(effect), **fields), *first, aim(at))


def noting(trigger, amount=1, more=""):
    """A relic that adds the amount to the counter which `noted` reads."""
    note = f'{{ effect = "count", counter = "note", amount = {amount} }}'
    return f'[[relics.charm.reactions]]\non = "{trigger}"\ndo = [{note}]\n{more}'


def noted(view):
    return view.counters.get("note", 0)


def noted_by_each(voyage, *actions):
    """What each action adds to the note."""
    added = []
    for action in actions:
        before, voyage = voyage, play(voyage, action)[0]
        added.append(noted(voyage.view) - noted(before.view))
    return added


def picture(grid, cells):
    """The cells as `#`, other land as `.` and water as `~`, with a space between rows."""

    def sign(cell):
        return "~" if cell not in grid else "#" if cells & grid.bit(cell) else "."

    rows, columns = range(grid.height), range(grid.width)
    return " ".join("".join(sign((row, column)) for column in columns) for row in rows)
