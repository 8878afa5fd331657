"""What the view tells of the current island: joined ground, chests and marked cells."""

from roguesweeper.campaign.state import VoyageView
from roguesweeper.engine.grid import Mask


def passable(view: VoyageView) -> Mask:
    visit, board = view.ashore()
    return board.opened | board.craters | visit.paved


def joined(view: VoyageView, *, moorings: bool = False) -> Mask:
    """The passable ground that is joined to the landing, or also to a mooring."""
    visit, board = view.ashore()
    start = board.grid.bit(visit.landing) | (visit.moorings if moorings else 0)
    return board.grid.flood(start, passable(view))


def waiting_chests(view: VoyageView) -> Mask:
    visit, board = view.ashore()
    return board.grid.mask(chest.cell for chest in visit.waiting_chests)


def stranded_prizes(view: VoyageView) -> Mask:
    """The chests, caches and far shore that are open, but not yet joined to the landing."""
    visit, board = view.ashore()
    targets = 0 if visit.goal_met else visit.targets_left
    return (waiting_chests(view) | targets) & board.opened


def marked(view: VoyageView) -> Mask:
    """The cells that the island's rule marks."""
    return view.ashore().board.setup.marked
