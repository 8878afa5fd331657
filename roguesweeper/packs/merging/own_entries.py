"""`only_own`: keeping a sea, or the whole voyage, to the entries of one mod."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from roguesweeper.packs.merging.drafts import Draft, Origin
from roguesweeper.packs.models.ownership import DRAWN_BY_SEA, OF_THE_VOYAGE
from roguesweeper.packs.reading.changes import Change, Key, Verb

FIELD = "only_own"
_WARES = ("relics", "tools")


def others_put_aside(
    drafts: Mapping[Key, Draft], order: Change, authors: Collection[str]
) -> Iterator[tuple[Key, Draft | None]]:
    """Each entry that the change puts aside, as it then is; None if it is taken out.

    What is drawn by chance stays defined, so that the mod, a lesson or a later mod may still name
    it. Ships and challenges are chosen from a list, and so have to go, a ship with its challenges.
    """
    is_voyage, wanted = order.key.type == "voyage", order.data.get(FIELD)
    offered = OF_THE_VOYAGE if is_voyage else DRAWN_BY_SEA if order.key.type == "seas" else ()
    chosen = offered if wanted is True else wanted if isinstance(wanted, list) else ()
    others = {
        key: draft
        for key, draft in drafts.items()
        if key.type in offered and key.type in chosen and not _is_touched_by(draft, authors)
    }
    sailors = {key: it for key, it in drafts.items() if key.type in ("voyage", "challenges")}
    sailed = [
        draft.data.get("ship")
        for key, draft in sailors.items()
        if key.type == "voyage" or _is_touched_by(draft, authors)
    ]
    gone = [key.id for key in others if key.type == "ships" and key.id not in sailed]
    others |= {key: draft for key, draft in sailors.items() if draft.data.get("ship") in gone}
    for key, draft in others.items():
        if key.type in _WARES:
            yield key, _with(draft, order, "frequency", 0)
        elif key.type in DRAWN_BY_SEA:
            seas = draft.data.get("seas")
            if isinstance(seas, list) and seas and (is_voyage or order.key.id in seas):
                left = [] if is_voyage else [sea for sea in seas if sea != order.key.id]
                yield key, _with(draft, order, "seas", left)
        elif key.type == "challenges" or key.id in gone:
            yield key, None


def _is_touched_by(draft: Draft, authors: Collection[str]) -> bool:
    return any(it.pack in authors and it.place.path[-1] != FIELD for it in draft.history)


def _with(draft: Draft, order: Change, field: str, value: object) -> Draft:
    """As if the line that says `only_own` were a patch of that field."""
    place = order.place.inside(FIELD)
    patch = replace(order, verb=Verb.PATCH, key=draft.latest.key, data={field: value}, place=place)
    origins = {path: it for path, it in draft.origins.items() if path[:1] != (field,)}
    origins[(field,)] = Origin(order.pack, place)
    return Draft(draft.data | patch.data, origins, (*draft.history, patch))
