"""A voyage of one island that features one entry, for `mods try`."""

from dataclasses import replace

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.chart import island_stop
from roguesweeper.campaign.state import Phase, Stop, Voyage
from roguesweeper.campaign.voyage import apply, start
from roguesweeper.engine.english import listed
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.random import Rng
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.models.places import MAX_SPECIAL_KINDS, Island, StopKind
from roguesweeper.packs.problems import closest, printable, quoted, suggestion
from roguesweeper.packs.reading.changes import Key
from roguesweeper.packs.shapes import singular

TRIABLE = ("mines", "rules", "islands", "bosses", "relics", "tools", "ships", "seas")
_STOP_KINDS = {"islands": StopKind.ISLAND, "bosses": StopKind.BOSS}


def find_subject(content: Content, text: str) -> Key:
    """The entry that `[TYPE:]ID` names."""
    prefix, _, entry_id = text.rpartition(":")
    types = {singular(name): name for name in TRIABLE if prefix in ("", singular(name), name)}
    if not types:
        advice = suggestion(prefix, map(singular, TRIABLE))
        raise BadInput(printable(f"no {quoted(prefix)} can be tried. {advice}"))
    found = [word for word, name in types.items() if entry_id in getattr(content, name)]
    if len(found) > 1:
        forms = listed((f"{word}:{entry_id}" for word in found), "or")
        raise BadInput(f"several entries have that id; write {forms}")
    if not found:
        match = closest(entry_id, (i for name in types.values() for i in getattr(content, name)))
        advice = f' Did you mean "{match}"?' if match else ""
        raise BadInput(
            printable(f"no {listed(types, 'or')} has the id {quoted(entry_id)}.{advice}")
        )
    return Key(types[found[0]], entry_id)


def trial(content: Content, subject: Key, seed: str) -> Voyage:
    """A voyage of one stop that has just landed there."""
    host = hosts(content, subject)[0]
    sea = sea_of(content, host, subject)
    stop = stop_at(content, host, subject, Rng.of(seed, "trial"))
    ship_id = subject.id if subject.type == "ships" else content.voyage.ship
    ship = content.ships[ship_id]
    if subject.type in ("relics", "tools"):
        aboard = (subject.id, *getattr(ship, subject.type))
        ship = ship.model_copy(update={subject.type: aboard[: max(2, len(aboard) - 1)]})
    terms = content.voyage.model_copy(update={"seas": (sea,)})
    content = content.model_copy(update={"voyage": terms, "ships": content.ships | {ship_id: ship}})
    voyage = start(content, seed, ship_id, charts=(((stop,),),))
    while voyage.view.phase is Phase.OFFER:
        voyage, _ = apply(voyage, do.Decline())
    return apply(voyage, do.Travel(0))[0]


def hosts(content: Content, subject: Key) -> list[Key]:
    """The islands on which a voyage could meet the entry, or else others that could hold it."""
    if subject.type in _STOP_KINDS:
        return [subject]
    islands = {
        Key(name, entry_id): island
        for name in _STOP_KINDS
        for entry_id, island in sorted(getattr(content, name).items())
        if is_whole(content, island)
    }
    homes = [key for key, island in islands.items() if _is_home(content, island, subject)]

    def remoteness(key: Key) -> tuple[bool, ...]:
        """An ordinary island with a tide, chests and nothing else special shows an entry best."""
        island = islands[key]
        others = {*island.mines, island.rule} - {subject.id, None}
        dull = not island.goal.rules.has_tide or not island.chests
        return key.type == "bosses", dull, bool(others or island.describe(content)), island.tier < 2

    return sorted(homes or islands, key=remoteness)


def is_whole(content: Content, island: Island) -> bool:
    """Whether its mines and its rule exist, as they may not in a pack that has problems."""
    return all(
        {content.voyage.plain_mine, *terrain.mines} <= content.mines.keys()
        and terrain.rule in (None, *content.rules)
        for terrain in island.terrains
    )


def sea_of(content: Content, host: Key, subject: Key) -> str:
    seas = [sea for sea in _template(content, host).seas if sea in content.seas]
    shared = [sea for sea in seas if sea in _seas(content, subject)]
    return (*shared, *seas, *content.voyage.seas)[0]


def stop_at(content: Content, host: Key, subject: Key, rng: Rng) -> Stop:
    """The host as a chart would draw it, but sure to have the mine or the rule, and little else."""
    template = _template(content, host)
    stop = island_stop(
        content, sea_of(content, host, subject), _STOP_KINDS[host.type], host.id, rng
    )
    if subject.type == "rules":
        return replace(stop, mines=template.mines, rule=subject.id)
    if subject.type == "mines":
        kinds = dict.fromkeys((subject.id, *template.mines))
        special = [mine for mine in kinds if mine != content.voyage.plain_mine]
        return replace(stop, mines=tuple(special[:MAX_SPECIAL_KINDS]), rule=template.rule)
    return stop


def _template(content: Content, host: Key) -> Island:
    return Stop(_STOP_KINDS[host.type], host.id).template(content)


def _seas(content: Content, subject: Key) -> tuple[str, ...]:
    if subject.type == "seas":
        return (subject.id,)
    return getattr(getattr(content, subject.type)[subject.id], "seas", ())


def _is_home(content: Content, island: Island, subject: Key) -> bool:
    near = any(sea in island.seas for sea in _seas(content, subject))
    if subject.type == "mines":
        return subject.id in island.mines or (near and island.extra_kinds > 0)
    if subject.type == "rules":
        return island.rule == subject.id or (near and not island.rule and island.rule_chance > 0)
    return near and subject.type == "seas"
