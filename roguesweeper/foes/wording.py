"""What a chain does to foes, in words."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from roguesweeper.engine.english import listed, number
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.notation import cell_name
from roguesweeper.foes.fleet import Blow, Foe

Namer = Callable[[str], str]
"""Gives the name of a kind of foe, by its id."""


def foes_named(foes: Iterable[Foe], name_of: Namer) -> str:
    """Such as "the Raider and two of the Convoy"."""
    counts = Counter(name_of(foe.kind.id) for foe in foes)
    return listed(
        f"the {name}" if count == 1 else f"{number(count)} of the {name}"
        for name, count in counts.items()
    )


def chain_named(chain: Sequence[Cell]) -> str:
    first, *rest = map(cell_name, chain)
    flags = "flags" if rest[1:] else "a flag"
    return f"{first}, with {flags} on {listed(rest)}," if rest else first


def what_it_does(blows: Sequence[Blow], name_of: Namer) -> str:
    """Such as "sink the Raider and hit the Ironclad"; empty if there is no blow."""
    sunk = {blow.foe.number: blow.foe for blow in blows if blow.sinks}
    hit = {blow.foe.number: blow.foe for blow in blows if blow.foe.number not in sunk}
    done = (("sink", sunk), ("hit", hit))
    return listed(f"{verb} {foes_named(foes.values(), name_of)}" for verb, foes in done if foes)


def what_it_pays(blows: Sequence[Blow], chain_length: int) -> str:
    """The two factors of the haul that it adds; empty if no harmful foe sinks."""
    steps = sum(blow.foe.worth for blow in blows if blow.sinks and not blow.foe.kind.is_friend)
    return f"{steps} step{'s' * (steps != 1)} left × a chain of {chain_length}" if steps else ""
