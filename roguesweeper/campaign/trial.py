"""A short voyage that features some entries, for `mods try`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.chart import island_stop
from roguesweeper.campaign.items import Rack
from roguesweeper.campaign.mode import Mode
from roguesweeper.campaign.powers.choosing import choosable
from roguesweeper.campaign.powers.stats import slots
from roguesweeper.campaign.setting_out import outfitted, twisted
from roguesweeper.campaign.state import Phase, Stop, Voyage
from roguesweeper.campaign.voyage import apply, start
from roguesweeper.engine.english import counted, listed
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.random import Rng
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.models.foes import MAX_FOES
from roguesweeper.packs.models.maps import draws_mines
from roguesweeper.packs.models.places import MAX_SPECIAL_KINDS, Island, StopKind
from roguesweeper.packs.problems import closest, printable, quoted, suggestion
from roguesweeper.packs.reading.changes import Key
from roguesweeper.packs.shapes import singular

TRIABLE = (
    "mines", "foes", "rules", "islands", "bosses", "relics", "tools", "ships", "seas",
    "events", "ranks", "challenges", "puzzles",
)  # fmt: skip
"""To add a type, name it here, and in `_ONE_OF` if need be; then give it its part in `trial`."""
_ONE_OF = (("islands", "bosses"), ("rules",), ("ships", "challenges"), ("seas",), ("ranks",))
_STOP_KINDS = {"islands": StopKind.ISLAND, "bosses": StopKind.BOSS}
_RACKS: tuple[Rack, ...] = ("relics", "tools")
_USUAL_GEAR = 2
_PURSE = 100
"""The coins with which an event is met at the least, so that its dearer choices are open."""


@dataclass(frozen=True)
class Trial:
    subjects: tuple[Key, ...]
    voyage: Voyage
    notices: tuple[str, ...]
    deal_again: Callable[[str | None], "Trial"]
    """Reads the mods again, and deals from that seed or a new one. Raises `BadInput`."""

    def after(self, voyage: Voyage) -> "Trial":
        """The trial, moved on to the stop after the voyage's."""
        return replace(self, voyage=_sail_on(voyage))


def find_subject(content: Content, text: str) -> Key:
    """The entry that `[TYPE:]ID` names. A rank also goes by its level: `rank:3`."""
    prefix, _, entry_id = text.rpartition(":")
    types = {singular(name): name for name in TRIABLE if prefix in ("", singular(name), name)}
    if not types:
        advice = suggestion(prefix, map(singular, TRIABLE))
        raise BadInput(printable(f"{quoted(prefix)} is no type that can be tried. {advice}"))
    if list(types) == ["rank"] and entry_id not in content.ranks:
        ranks = (name for name, rank in content.ranks.items() if str(rank.level) == entry_id)
        entry_id = next(ranks, entry_id)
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


def trial(content: Content, subjects: Sequence[Key], seed: str, stage: int = 1) -> Voyage:
    """A voyage of its events, if any, and then one island. It has just reached the first stop."""
    return _sail_on(charted(content, subjects, seed, stage))


def charted(content: Content, subjects: Sequence[Key], seed: str, stage: int = 1) -> Voyage:
    """The same voyage, before it sails."""
    _check_they_fit(content, subjects)
    if stage != 1:
        content = _from_stage(content, _ids(subjects, "bosses"), stage)
    lead = _lead(subjects)
    host = hosts(content, lead)[0]
    sea = (*_ids(subjects, "seas"), sea_of(content, host, lead))[0]
    stops = [Stop(StopKind.EVENT, event, onward=(0,)) for event in _ids(subjects, "events")]
    stops.append(stop_at(content, host, subjects, Rng.of(seed, "trial")))
    ship_id = (*_ids(subjects, "ships"), content.voyage.ship)[0]
    rank = max((content.ranks[rank].level for rank in _ids(subjects, "ranks")), default=0)
    mode = Mode(challenge=next(iter(_ids(subjects, "challenges")), None))
    if mode.challenge:
        challenge = content.challenges[mode.challenge]
        content, ship_id = outfitted(content, challenge), challenge.ship
        rank = max(rank, min(challenge.rank, content.top_rank))
        if not _ids(subjects, "mines", "rules"):
            stops[-1] = twisted(challenge, stops[-1], Rng.of(seed, "challenge"))
    terms = content.voyage.model_copy(update={"seas": (sea,)})
    # An event that is in no sea cannot fall due, and take the place of one that was asked for.
    events = {name: it.model_copy(update={"seas": ()}) for name, it in content.events.items()}
    changes = {"voyage": terms, "events": events}
    content = _outfitted(content, ship_id, subjects).model_copy(update=changes)
    voyage = start(
        content, seed, ship_id, rank, charts=(tuple((stop,) for stop in stops),), mode=mode
    )
    for rack in _RACKS:
        if len(_ids(subjects, rack)) > (room := slots(voyage.view, rack)):
            raise BadInput(f"the ship has room for {counted(room, f'{singular(rack)}(s)')} at once")
    return _without_offers(voyage)


def _from_stage(content: Content, bosses: Sequence[str], stage: int) -> Content:
    """The content, with the boss's stages before `stage` left out."""
    if not bosses:
        raise BadInput("only a boss has stages; name one")
    boss = content.bosses[bosses[0]]
    if not 1 < stage <= len(boss.terrains):
        raise BadInput(f"there is no stage {stage}; {bosses[0]} has {len(boss.terrains)}")
    own, *later = boss.stages[stage - 2 :]
    rest = boss.later_forms[stage - 2].model_copy(update={"name": own.name, "stages": (*later,)})
    return content.model_copy(update={"bosses": content.bosses | {bosses[0]: rest}})


def _without_offers(voyage: Voyage) -> Voyage:
    while (view := voyage.view).phase in (Phase.OFFER, Phase.PICK):
        voyage, _ = apply(voyage, do.Pick(choosable(view)[0]) if view.picks else do.Decline())
    return voyage


def _sail_on(voyage: Voyage) -> Voyage:
    return apply(_without_offers(voyage), do.Travel(0))[0]


def _ids(subjects: Sequence[Key], *types: str) -> list[str]:
    return [subject.id for subject in subjects if subject.type in types]


def _special_mines(content: Content, subjects: Sequence[Key]) -> list[str]:
    return [mine for mine in _ids(subjects, "mines") if mine != content.voyage.plain_mine]


def _check_they_fit(content: Content, subjects: Sequence[Key]) -> None:
    if _ids(subjects, "puzzles"):
        raise BadInput("a puzzle has its own mines, foes and gear, so it is tried alone")
    for types in _ONE_OF:
        if len(ids := _ids(subjects, *types)) > 1:
            kind = listed(map(singular, types), "or")
            raise BadInput(f"only one {kind} can be tried at once, not {listed(ids)}")
    if len(mines := _special_mines(content, subjects)) > MAX_SPECIAL_KINDS:
        raise BadInput(f"an island holds {MAX_SPECIAL_KINDS} special mines, not {listed(mines)}")
    if len(foes := _ids(subjects, "foes")) > MAX_FOES:
        raise BadInput(f"an island holds {MAX_FOES} foes, not {len(foes)}")


def _lead(subjects: Sequence[Key]) -> Key:
    """The subject that decides which island is dealt."""
    order = (*_STOP_KINDS, "seas", *TRIABLE)
    return min(subjects, key=lambda subject: order.index(subject.type))


def _outfitted(content: Content, ship_id: str, subjects: Sequence[Key]) -> Content:
    """The gear that is tried comes first, and pushes the last of the ship's own overboard."""
    ship, changes = content.ships[ship_id], dict[str, object]()
    for rack in _RACKS:
        tried, own = _ids(subjects, rack), getattr(ship, rack)
        changes[rack] = tuple(dict.fromkeys((*tried, *own)))[
            : max(_USUAL_GEAR, len(own), len(tried))
        ]
    if _ids(subjects, "events"):
        changes["coins"] = max(ship.coins, _PURSE)
    ships = content.ships | {ship_id: ship.model_copy(update=changes)}
    return content.model_copy(update={"ships": ships})


def hosts(content: Content, subject: Key) -> list[Key]:
    """The islands on which a voyage could meet the entry, or else others that could hold it."""
    if subject.type in _STOP_KINDS:
        return [subject]
    islands = {
        Key(name, entry_id): island
        for name in _STOP_KINDS
        for entry_id, island in sorted(getattr(content, name).items())
        if is_whole(content, island) and _can_hold(island, subject)
    }
    homes = [key for key, island in islands.items() if _is_home(content, island, subject)]

    def remoteness(key: Key) -> tuple[bool, ...]:
        """An ordinary island with a tide, chests and nothing else special shows an entry best."""
        island = islands[key]
        others = {*island.mines, island.rule} - {subject.id, None}
        dull = not island.goal.rules.has_tide or not island.chests
        return key.type == "bosses", dull, bool(others or island.describe(content)), island.tier < 2

    return sorted(homes or islands, key=remoteness)


def _can_hold(island: Island, subject: Key) -> bool:
    """One that draws its mines or its paths has no room for others."""
    is_drawn = bool(island.paths) or draws_mines(island.map or ())
    is_own = subject.id in (*island.mines, *island.foes, island.rule)
    return is_own or not is_drawn or subject.type not in ("mines", "rules", "foes")


def is_whole(content: Content, island: Island) -> bool:
    """Whether its mines, foes and rule exist, as they may not in a pack that has problems."""
    return all(
        {content.voyage.plain_mine, *terrain.mines} <= content.mines.keys()
        and set(terrain.foes) <= content.foes.keys()
        and terrain.rule in (None, *content.rules)
        for terrain in island.terrains
    )


def sea_of(content: Content, host: Key, subject: Key) -> str:
    seas = [sea for sea in _template(content, host).seas if sea in content.seas]
    shared = [sea for sea in seas if sea in _seas(content, subject)]
    return (*shared, *seas, *content.voyage.seas)[0]


def stop_at(content: Content, host: Key, subjects: Sequence[Key], rng: Rng) -> Stop:
    """The host as a chart would draw it, but sure of the mines, foes and rule, and little else."""
    template, sea = _template(content, host), sea_of(content, host, _lead(subjects))
    stop = island_stop(content, sea, _STOP_KINDS[host.type], host.id, rng)
    if foes := tuple(_ids(subjects, "foes")):
        kept = template.foes if template.goal.rules.sinks_foes else ()
        is_home = set(foes) <= set(template.foes)
        stop = replace(stop, foes=template.foes if is_home else (*foes, *kept)[:MAX_FOES])
    if not _ids(subjects, "mines", "rules"):
        return stop
    mines = tuple(dict.fromkeys((*_special_mines(content, subjects), *template.mines)))
    rule = (*_ids(subjects, "rules"), template.rule)[0]
    return replace(stop, mines=mines[:MAX_SPECIAL_KINDS], rule=rule)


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
    if subject.type == "foes":
        return subject.id in island.foes or (near and island.extra_foes > 0)
    if subject.type == "rules":
        return island.rule == subject.id or (near and not island.rule and island.rule_chance > 0)
    return near and subject.type in ("seas", "events")
