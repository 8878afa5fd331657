"""The relics that a word picks from the rack."""

from collections.abc import Callable, Iterable, Iterator

from roguesweeper.campaign.powers.sources import in_play
from roguesweeper.campaign.powers.stats import situation
from roguesweeper.campaign.racks import by_age
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn_events import Cause, Source
from roguesweeper.engine.random import Rng
from roguesweeper.packs.vocabulary.picks import Picking, Silence, Which

_STEPS = {Which.PREVIOUS: -1, Which.THIS: 0, Which.NEXT: 1}


def picked(
    view: VoyageView, word: Picking, owner: Cause, fits: Callable[[str], bool] = bool
) -> list[str]:
    """The relics aboard that the word picks, among those for which `fits` is true."""
    if word.relic:
        return [it for it in view.relics if it == word.relic and fits(it)]
    if word.which in _STEPS:
        own = [at for at, relic in enumerate(view.relics) if Source("relics", relic) == owner]
        places = [place + _STEPS[word.which] for place in own]
        return [it for at, it in enumerate(view.relics) if at in places and fits(it)]
    order = by_age(view) if word.which in (Which.OLDEST, Which.NEWEST) else view.relics
    relics = view.content.relics
    among = [it for it in order if word.tag in (None, *relics[it].tags) and fits(it)]
    if word.which is Which.ALL:
        return among
    if word.which is Which.RANDOM:
        among = shuffled(view, owner, among)
    return among[-word.count :] if word.which in (Which.LAST, Which.NEWEST) else among[: word.count]


def shuffled(view: VoyageView, owner: Cause, names: Iterable[str]) -> list[str]:
    """In an order that only a move or a new stop changes, so that it can be told beforehand."""
    visit = view.visit
    moves = visit.moves if visit else 0
    place = view.seed, "pick", view.sea, len(view.path), view.stage, moves, ".".join(owner)
    return sorted(names, key=lambda name: Rng.of(*place, name).below(2**32))


def silences(view: VoyageView) -> Iterator[tuple[Source, Silence]]:
    """Those of the powers in play that hold on the ground just landed on."""
    for source, powers in in_play(view):
        yield from ((source, it) for it in powers.silences if situation(view).holds(it.conditions))


def silenced_on_landing(view: VoyageView) -> tuple[str, ...]:
    """All but those that the player is to choose."""
    settled = ((source, it) for source, it in silences(view) if not it.choices)
    silenced = {relic for source, it in settled for relic in picked(view, it, source)}
    return tuple(relic for relic in view.relics if relic in silenced)
