"""The relics that a word picks from the rack."""

from collections.abc import Callable

from roguesweeper.campaign.powers.sources import in_play
from roguesweeper.campaign.powers.stats import situation
from roguesweeper.campaign.racks import by_age, would_overfill
from roguesweeper.campaign.state import Item, VoyageView
from roguesweeper.campaign.turn_events import Cause, Source
from roguesweeper.packs.vocabulary.picks import Picking, Which
from roguesweeper.packs.vocabulary.relic_effects import LoseRelic, TransformRelic

_STEPS = {Which.PREVIOUS: -1, Which.THIS: 0, Which.NEXT: 1}


def picked(
    view: VoyageView, word: Picking, owner: Cause, fits: Callable[[str], bool] = bool
) -> list[str]:
    """The relics aboard that the word picks, among those for which `fits` is true.

    A word that takes relics away passes over one whose slots the rest need.
    """
    if isinstance(word, LoseRelic | TransformRelic) and word.which not in (Which.THIS, Which.ALL):
        return _picked(view, word, owner, lambda it: not would_overfill(view, Item("relics", it)))
    return _picked(view, word, owner, fits)


def _picked(
    view: VoyageView, word: Picking, owner: Cause, fits: Callable[[str], bool]
) -> list[str]:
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
    return among[-word.count :] if word.which in (Which.LAST, Which.NEWEST) else among[: word.count]


def silenced_on_landing(view: VoyageView) -> tuple[str, ...]:
    """The relics that the powers in play silence on the ground just landed on."""
    silenced = {
        relic
        for source, powers in in_play(view)
        for silence in powers.silences
        if situation(view).holds(silence.conditions)
        for relic in picked(view, silence, source)
    }
    return tuple(relic for relic in view.relics if relic in silenced)
