"""How each format becomes the next.

These chains are append-only: step N takes the whole table of a file in format N, embedded content
included, and returns it in format N + 1. A step works on plain tables and imports no model, since
models describe only today's format. docs/saves.md tells how to add one.
"""

from roguesweeper.packs.growth.prices import forgive_prices
from roguesweeper.storage.documents import Migration
from roguesweeper.storage.toml_text import Table


def _save_2(table: Table) -> Table:
    """Its content has no `scoring`, so the run goes on without grades, scores or quotas."""
    if isinstance(island := table.get("island"), dict):
        island.pop("struck", None)  # The board's picture has the hits too.
    list(forgive_prices(table.get("content")))
    return table


def _profile_2(table: Table) -> Table:
    table.pop("tutorial_done", None)
    return table


SAVE_MIGRATIONS: tuple[Migration, ...] = (_save_2,)
PROFILE_MIGRATIONS: tuple[Migration, ...] = (_profile_2,)

SAVE_FORMAT = len(SAVE_MIGRATIONS) + 1
PROFILE_FORMAT = len(PROFILE_MIGRATIONS) + 1
