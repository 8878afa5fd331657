"""How each island of a simulated voyage was played, beyond what the voyage's own record keeps."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from roguesweeper.campaign.powers.measures import steps_between
from roguesweeper.campaign.record import Total
from roguesweeper.campaign.score import IslandResult
from roguesweeper.campaign.state import Stop, VoyageView
from roguesweeper.campaign.turn_events import Event, FoeActed, FoeSunk
from roguesweeper.campaign.visit import Visit

NEAR_THE_LANDING = 3


@dataclass(frozen=True, kw_only=True)
class StopLog:
    """The counts of a boss are those of all its stages."""

    result: IslandResult
    island: str
    elite: bool
    moves: int
    in_storm: int
    opened: int
    safe_cells: int
    fired: int
    foes: int
    arrived: int
    """Each foe counts once, however often it comes round."""
    sunk_near: int


class StopLogger:
    """Is told of each action of a voyage."""

    def __init__(self) -> None:
        self.stops: list[StopLog] = []
        self._counts = Counter[str]()
        self._met: set[tuple[int, int]] = set()
        self._arrived: set[tuple[int, int]] = set()
        """With `_met`, foes by their stage and their number."""

    def note(self, before: VoyageView, after: VoyageView, events: Iterable[Event]) -> None:
        if before.visit is None or before.stop is None:
            return
        visit, counts = before.visit, self._counts
        is_same_board = after.visit is not None and after.stage == before.stage
        latest, board = (after if is_same_board else before).ashore()
        moves = _moves(latest) - _moves(visit)
        fired = (it.record.totals.get(Total.MINES_FIRED, 0) for it in (after, before))
        counts.update(moves=moves, in_storm=moves * visit.storm, fired=next(fired) - next(fired))
        afloat = (*visit.fleet.harmful, *latest.fleet.harmful)
        self._met.update((visit.stage, foe.number) for foe in afloat if foe.is_on_board)
        for event in events:
            match event:
                case FoeSunk(blow) if not blow.foe.kind.is_friend:
                    self._met.add((visit.stage, blow.foe.number))
                    steps = min(steps_between(cell, visit.landing) for cell in blow.foe.cells)
                    counts["sunk_near"] += steps <= NEAR_THE_LANDING
                case FoeActed(foe_turn) if foe_turn.got_through:
                    self._arrived.add((visit.stage, foe_turn.before.number))
        is_over = len(after.record.islands) > len(before.record.islands)
        if is_over or not is_same_board:
            safe_cells = board.grid.land.bit_count() - board.mines
            counts.update(opened=board.opened.bit_count(), safe_cells=safe_cells)
        if is_over:
            self._close(before.chart[len(before.path) - 1][before.path[-1]], after)

    def _close(self, stop: Stop, after: VoyageView) -> None:
        counts = self._counts
        self.stops.append(
            StopLog(
                result=after.record.islands[-1],
                island=stop.entry,
                elite=stop.elite,
                moves=counts["moves"],
                in_storm=counts["in_storm"],
                opened=counts["opened"],
                safe_cells=counts["safe_cells"],
                fired=counts["fired"],
                foes=len(self._met),
                arrived=len(self._arrived),
                sunk_near=counts["sunk_near"],
            )
        )
        self._counts, self._met, self._arrived = Counter(), set(), set()


def _moves(visit: Visit) -> int:
    return visit.moves
