"""Scores in a save or a profile: that of the current island, and the results of earlier ones."""

from dataclasses import replace

from roguesweeper.campaign.score import MAX_FACTOR, Found, IslandResult, Score, Share
from roguesweeper.campaign.turn_events import Reason
from roguesweeper.engine.grid import Grid
from roguesweeper.engine.layout import Layout
from roguesweeper.packs.models.content import Content
from roguesweeper.storage.documents import InvalidField
from roguesweeper.storage.snapshot.cells import cells_text, read_cells, require_within
from roguesweeper.storage.snapshot.checks import require_named
from roguesweeper.storage.snapshot.models import SavedResult, SavedScore
from roguesweeper.storage.toml_text import Table

_SCORERS = (
    "islands",
    "bosses",
    "seas",
    "ranks",
    "ships",
    "relics",
    "tools",
    "mines",
    "challenges",
    "assists",
)


def score_table(score: Score, grid: Grid) -> Table:
    return vars(score) | {
        "quota": str(score.quota),
        "bonus_at": str(score.bonus_at),
        "shares": {cause: [*map(str, share)] for cause, share in score.shares.items()},
        "found": [found._asdict() for found in score.found],
        "credit": [cells_text(grid, cells) for cells in score.credit],
    }


def read_score(saved: SavedScore, layout: Layout, content: Content) -> Score:
    field, grid = "island.score", layout.grid
    for cause in saved.shares.keys() - set(Reason):
        require_named(content, _SCORERS, cause, f"{field}.shares")
    score = replace(
        Score(**dict(saved)),
        quota=int(saved.quota),
        bonus_at=int(saved.bonus_at),
        shares={cause: Share(*map(int, share)) for cause, share in saved.shares.items()},
        found=tuple(Found(found.pattern, found.depth) for found in saved.found),
        credit=tuple(read_cells(grid, cells, f"{field}.credit") for cells in saved.credit),
    )
    if not (0 <= score.haul <= MAX_FACTOR and 1 <= score.wind <= MAX_FACTOR):
        raise InvalidField(
            f"{field}.shares", "they add up to no haul and wind that an island can have"
        )
    truth = (layout.safe, *layout.placed)
    if len(score.credit) > len(truth):
        raise InvalidField(f"{field}.credit", "it has more sets of cells than the island has kinds")
    for ruled_out, cells in zip(score.credit, truth, strict=False):
        require_within(grid, ruled_out, ~cells, f"{field}.credit", "is not what it is said to be")
    return score


def result_table(result: IslandResult) -> Table:
    return vars(result) | {"score": str(result.score), "quota": str(result.quota)}


def read_result(saved: SavedResult) -> IslandResult:
    return replace(IslandResult(**dict(saved)), score=int(saved.score), quota=int(saved.quota))
