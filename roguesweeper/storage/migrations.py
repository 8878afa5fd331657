"""How each format becomes the next.

These chains are append-only: step N takes the whole table of a file in format N, embedded content
included, and returns it in format N + 1. A step works on plain tables and imports no model, since
models describe only today's format. docs/saves.md tells how to add one.
"""

from roguesweeper.storage.documents import Migration

SAVE_MIGRATIONS: tuple[Migration, ...] = ()
PROFILE_MIGRATIONS: tuple[Migration, ...] = ()

SAVE_FORMAT = len(SAVE_MIGRATIONS) + 1
PROFILE_FORMAT = len(PROFILE_MIGRATIONS) + 1
