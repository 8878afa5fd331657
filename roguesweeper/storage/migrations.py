"""How each format of a save, a profile and a review log becomes the next.

A migration takes the whole table of a file in one format, and returns it in the next. It is a list
of steps, each of which edits plain tables in place and imports no model, since models describe
only today's format. The table has not been validated, so a step passes over what has the wrong
shape, and validation names it afterwards.

To add a step, append a function to the newest migration of its chain, at the foot of this file. A
change to the content inside a save is a step in `packs/migrations.py`, where it serves mods too.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any

from roguesweeper.packs.migrations import OldEntry, migrate_entry
from roguesweeper.storage.documents import Migration
from roguesweeper.storage.toml_text import Table

Step = Callable[[Table], None]

_MOVED_ID = re.compile(r"(^|\.)base[0-9]*-(?=[a-z0-9])")
"""Version 1.1.0 renamed a base entry to `base-ID` while an older mod had its id."""


def _drop_struck(save: Table) -> None:
    """The board's picture has the hits too."""
    _table(save, "island").pop("struck", None)


def _unscored_run_has_no_quotas(save: Table) -> None:
    if not _table(save, "content", "voyage").get("scoring"):
        _table(save, "content", "voyage").pop("open_sea", None)
        for sea in _tables(_table(save, "content", "seas")):
            sea.pop("quota", None)


def _unscored_island_starts_scoring(save: Table) -> None:
    if island := _table(save, "island"):
        counts = dict.fromkeys(("insight_run", "plain_run", "plain_digs", "lucky_digs"), 0)
        empty = {"quota": "0", "bonus_at": "0", "found": [], "credit": [], **counts}
        island.setdefault("score", empty | {"shares": {"landing": ["0", "1"]}})


def _owed_bounty_is_haul(save: Table) -> None:
    """Once the goal was met, it was owed for each unhit mine with no hidden safe neighbour."""
    if _table(save, "island").get("goal_met") is not True or save.get("status") != "sailing":
        return
    ground = _signs(_table(save, "board").get("ground"))
    layout = _signs(_table(save, "layout").get("mines"))
    hidden_safe = [cell for cell, sign in layout.items() if sign == "." != ground.get(cell)]
    unringed = {(r + y, c + x) for r, c in hidden_safe for y in (-1, 0, 1) for x in (-1, 0, 1)}
    owed = [
        sign for cell, sign in layout.items() if cell not in unringed and ground.get(cell) != "X"
    ]
    for stock in _tables(_table(save, "layout").get("stocks")):
        mine = str(stock.get("mine"))
        bounty = _table(save, "content", "mines", mine).get("bounty")
        if isinstance(bounty, int) and (haul := bounty * owed.count(str(stock.get("symbol")))):
            _table(save, "island", "score", "shares").setdefault(f"mines.{mine}", [str(haul), "0"])


def _strongbox_is_a_chest(save: Table) -> None:
    """One that was in reach gets a mooring, so it is claimed even if no way leads to it."""
    island = _table(save, "island")
    for chest in _tables(island.get("chests")):
        chest.pop("heft", None)
        if chest.pop("in_reach", False) and chest.get("fate") == "waiting":
            cells = [*str(island.get("moorings", "")).split(), str(chest.get("cell"))]
            island["moorings"] = " ".join(dict.fromkeys(cells))


def _drop_advice(save: Table) -> None:
    """It was kept as sentences. A hint is free, and can be asked for again."""
    _table(save, "island").pop("advice", None)


def _rename_for_firing(save: Table) -> None:
    """The insights that wait are counted when the save is read."""
    island, score, record = (
        _table(save, *at) for at in (("island",), ("island", "score"), ("record",))
    )
    if "credit" in score:
        score["insights"] = {"credit": score.pop("credit"), "waiting": [], "spared": ""}
    if "earlier_hits" in island:
        island["other_hits"] = island.pop("earlier_hits")
    if "dumb" in island:
        island["silenced"] = island.pop("dumb")
    if "fired" in record:
        record["triggered"] = record.pop("fired")


def _content_to_format_3(save: Table) -> None:
    content, uses = _table(save, "content"), _table(save, "uses")
    migrate_entry(OldEntry("voyage", _table(content, "voyage")), 3)
    for entry_type in content.keys() - {"voyage"}:
        for entry_id in _table(content, entry_type):
            notes = migrate_entry(OldEntry(entry_type, _table(content, entry_type, entry_id)), 3)
            if any("reactions" in note.path for note in notes):
                # Uses are kept by a reaction's place in its list, which may have moved.
                for key in [key for key in uses if f" {entry_type}.{entry_id} " in key]:
                    del uses[key]


def _drop_tutorial_done(profile: Table) -> None:
    profile.pop("tutorial_done", None)


def _moved_ids_are_the_base_packs(profile: Table) -> None:
    """A list keeps the old name too, since a mod may really have an id that starts so."""
    for field in ("unlocked", "met", "assists", "lessons"):
        if isinstance(names := profile.get(field), list):
            plain = (_MOVED_ID.sub(r"\1", name) for name in names if isinstance(name, str))
            names += [name for name in dict.fromkeys(plain) if name not in names]
    for field in ("ships", "challenges", "drills"):
        records = _table(profile, field)
        for name in list(records):
            if (plain_name := _MOVED_ID.sub(r"\1", name)) not in records:
                records[plain_name] = records.pop(name)


def _first_wins_count_for_their_ships(profile: Table) -> None:
    """Version 1.0.0 kept only a ship's name, from which each of its own ships' ids follows."""
    for past in _tables(profile.get("history")):
        ship, rank = str(past.get("ship")).lower().replace(" ", "_"), past.get("rank")
        is_id = re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,39}", ship)
        if "run" not in past and past.get("won") is True and is_id and isinstance(rank, int):
            profile.setdefault("ships", {})
            _table(profile, "ships").setdefault(ship, {"score": "0"})
            best = _table(profile, "ships", ship)
            if isinstance(best.setdefault("rank", rank), int):
                best["rank"] = max(best["rank"], rank)


def _hoist_is_a_tool(log: Table) -> None:
    for move in _tables(log.get("moves")):
        if move.get("deed") == "hoist":
            move.update(deed="tool", tool="The hoist")


def _table(table: Table, *path: str) -> Table:
    """The table at that path, or an empty one that belongs to nothing."""
    for key in path:
        inner = table.get(key)
        table = inner if isinstance(inner, dict) else {}
    return table


def _tables(value: Any) -> Iterator[Table]:
    """The tables in a list, or among the values of a table."""
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return (item for item in items if isinstance(item, dict))


def _signs(picture: Any) -> dict[tuple[int, int], str]:
    rows = enumerate(picture if isinstance(picture, list) else ())
    return {(r, c): sign for r, row in rows for c, sign in enumerate(str(row))}


def _migration(*steps: Step) -> Migration:
    def migrate(table: Table) -> Table:
        for step in steps:
            step(table)
        return table

    return migrate


SAVE_MIGRATIONS = (
    _migration(_drop_struck),
    _migration(  # To format 3. Steps that read the old content go before the last.
        _unscored_run_has_no_quotas,
        _unscored_island_starts_scoring,
        _owed_bounty_is_haul,
        _strongbox_is_a_chest,
        _drop_advice,
        _rename_for_firing,
        _content_to_format_3,
    ),
)
PROFILE_MIGRATIONS = (
    _migration(_drop_tutorial_done),
    _migration(  # To format 3.
        _moved_ids_are_the_base_packs,
        _first_wins_count_for_their_ships,
    ),
)
REVIEW_MIGRATIONS = (
    _migration(  # To format 2.
        _hoist_is_a_tool,
    ),
)

SAVE_FORMAT = len(SAVE_MIGRATIONS) + 1
PROFILE_FORMAT = len(PROFILE_MIGRATIONS) + 1
REVIEW_FORMAT = len(REVIEW_MIGRATIONS) + 1
