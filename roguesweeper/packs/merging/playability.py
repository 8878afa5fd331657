"""Checks that merged content is playable: every stop can be filled, ranks have no gap, and there
is one plain mine."""

from collections.abc import Iterator
from typing import NamedTuple

from roguesweeper.engine.english import listed
from roguesweeper.engine.kinds import PLAIN
from roguesweeper.foes.kinds import FoeAim
from roguesweeper.generator.recipe import Placement
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.problems import KeyPath
from roguesweeper.packs.reading.changes import Key

Suspect = tuple[Key, KeyPath]
VOYAGE = Key("voyage")


class Fault(NamedTuple):
    type: str
    """The type of entry that could fix it."""
    message: str
    suspects: list[Suspect]
    """The fields whose change may have caused it, the likeliest first."""


def playability_faults(content: Content, before: Content | None) -> Iterator[Fault]:
    for sea in dict.fromkeys(content.voyage.seas):
        if sea in content.seas:
            yield from _in_sea(content, before or content, sea)
    yield from _in_ranks(content, before or content)
    yield from _in_mines(content)
    yield from _in_foes(content)


def _in_sea(content: Content, before: Content, sea: str) -> Iterator[Fault]:
    def fault(entry_type: str, what: str) -> Fault:
        members = [name for name, e in getattr(before, entry_type).items() if sea in e.seas]
        suspects: list[Suspect] = [(Key(entry_type, name), ("seas",)) for name in reversed(members)]
        own: list[Suspect] = [(Key("seas", sea), ("steps",)), (VOYAGE, ("seas",))]
        message = f'The sea "{sea}" has no {what}. Give one of the {entry_type} seas = ["{sea}"].'
        return Fault(entry_type, message, own if before is content else suspects + own)

    steps_with = content.seas[sea].steps_with
    islands = [island for island in content.islands.values() if sea in island.seas]
    if bare := [
        str(number)
        for number in steps_with("island", "elite")
        if not any(island.first_step <= number <= island.last_step for island in islands)
    ]:
        yield fault("islands", f"island for step {listed(bare)} of its chart")
    standing = (event for event in content.events.values() if not (event.conditions or event.once))
    has_events = any(sea in event.seas for event in standing)
    if not has_events and steps_with("event"):
        yield fault("events", "event for the event stops of its chart")
    if not any(sea in boss.seas for boss in content.bosses.values()):
        yield fault("bosses", "boss")


def _in_ranks(content: Content, before: Content) -> Iterator[Fault]:
    levels = {rank.level for rank in content.ranks.values()}
    for gap in [level for level in range(content.top_rank + 1) if level not in levels][:1]:
        held = [name for name, rank in before.ranks.items() if rank.level == gap]
        above = [name for name, rank in content.ranks.items() if rank.level > gap]
        message = f"No rank has level {gap}. Levels must run from 0 without a gap."
        yield Fault("ranks", message, [(Key("ranks", name), ("level",)) for name in held + above])


def _in_mines(content: Content) -> Iterator[Fault]:
    def fault(message: str, key: Key, field: str) -> Fault:
        return Fault("", message, [(key, (field,)), (VOYAGE, ("plain_mine",))])

    plain, star = content.voyage.plain_mine, PLAIN.symbol
    if plain not in content.mines:
        return
    if content.mines[plain].symbol != star:
        yield fault(f'The plain mine\'s symbol must be "{star}".', Key("mines", plain), "symbol")
    if content.mines[plain].placement is not Placement.ANYWHERE:
        yield fault('The plain mine must lie "anywhere".', Key("mines", plain), "placement")
    for name, mine in content.mines.items():
        if name != plain and mine.symbol == star:
            message = f'Only the plain mine has the symbol "{star}". Give "{name}" a letter.'
            yield fault(message, Key("mines", name), "symbol")
    for entry_type, islands in (("islands", content.islands), ("bosses", content.bosses)):
        for name, island in islands.items():
            if any(plain in terrain.mines for terrain in island.terrains):
                message = f'Every island has the plain mine "{plain}". List only special kinds.'
                yield fault(
                    message, Key(entry_type, name), "mines" if plain in island.mines else "stages"
                )


def _in_foes(content: Content) -> Iterator[Fault]:
    foes = content.foes
    for name, foe in foes.items():
        for child in (it for it in foe.offspring if it in foes and foes[it].offspring):
            message = f'"{child}" comes out of a foe, so it cannot split or send one in its turn.'
            field = "splits_into" if child in foe.splits_into else "acts"
            yield Fault("", message, [(Key("foes", name), (field,)), (Key("foes", child), ())])
    boarders = {name for name, foe in foes.items() if foe.aim is FoeAim.BOAT and not foe.friend}
    for entry_type, islands in (("islands", content.islands), ("bosses", content.bosses)):
        for name, island in islands.items():
            for terrain in island.terrains:
                if len(boarding := [it for it in terrain.foes if it in boarders]) > 1:
                    message = (
                        f'Only one foe of "{name}" may make for the boat: {listed(boarding)} do.'
                    )
                    field = "foes" if terrain is island else "stages"
                    aims: list[Suspect] = [(Key("foes", it), ("aim",)) for it in boarding]
                    yield Fault("", message, [(Key(entry_type, name), (field,)), *aims])
