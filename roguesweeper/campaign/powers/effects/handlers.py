"""What the game knows of an effect, and the `@handles` with which a family's file declares it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from roguesweeper.campaign.powers import selectors
from roguesweeper.campaign.powers.conditions import Situation
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.powers.tolls import Loss
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import Cause, Source
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.packs.vocabulary.amounts import Scaled
from roguesweeper.packs.vocabulary.effects.base import BaseEffect
from roguesweeper.packs.vocabulary.selectors import Selector
from roguesweeper.packs.vocabulary.stats import Stat

E = TypeVar("E", bound=BaseEffect)


@dataclass(frozen=True)
class Occasion:
    """Where an effect would be done, and whose it is. It holds only what the player sees."""

    seen: Situation
    owner: Cause

    @property
    def view(self) -> VoyageView:
        return self.seen.view

    @property
    def moment(self) -> Moment:
        return self.seen.moment

    def amount(self, amount: int | Scaled) -> int:
        return max(0, self.seen.amount(amount))

    def regions(self, selector: Selector) -> list[Mask]:
        return selectors.regions(selector, self.view, self.moment, self._reach(selector))

    def land(self, selector: Selector) -> Mask:
        return selectors.union(self.regions(selector))

    def land_and_water(self, selector: Selector) -> set[Cell]:
        return selectors.covered(selector, self.view, self.moment, self._reach(selector))

    def _reach(self, selector: Selector) -> int:
        if self.owner == Source("tools", self.moment.tool) and selector.can_widen:
            return self._tool_reach(selector.reach)
        return selector.reach

    def _tool_reach(self, reach: int) -> int:
        return value(self.view, Stat.TOOL_REACH, reach, self.moment)


@dataclass(frozen=True)
class Doing(Occasion):
    """An effect being done. Its `view` is the one in which its cost was shown, if it was."""

    turn: Turn

    def _tool_reach(self, reach: int) -> int:
        return self.turn.stat(Stat.TOOL_REACH, reach, self.moment)


@dataclass(frozen=True)
class Handler(Generic[E]):
    perform: Callable[[E, Doing], None]
    needs_truth: bool = False
    """If so, a rehearsal passes over it."""
    takes: tuple[Loss, Callable[[E, Occasion], int]] | None = None
    """What it takes from the boat, and how much at the most."""
    lacks: Callable[[E, Occasion], str | None] | None = None
    """Why it cannot be paid as a price, beyond having too little of what it takes."""
    wasted: Callable[[E, Occasion], str | None] | None = None
    """Why it would do nothing. It reads the view alone, so a refusal gives nothing away."""
    picks: tuple[str, Callable[[E, Occasion], list[str]]] | None = None
    """What it does to a relic or a tool, as a verb, and those aboard to which it can."""


HANDLERS: dict[type[BaseEffect], Handler[Any]] = {}
_Perform = TypeVar("_Perform", bound=Callable[[Any, Doing], None])


def handles(
    *words: type[E],
    needs_truth: bool = False,
    takes: tuple[Loss, Callable[[E, Occasion], int]] | None = None,
    lacks: Callable[[E, Occasion], str | None] | None = None,
    wasted: Callable[[E, Occasion], str | None] | None = None,
    picks: tuple[str, Callable[[E, Occasion], list[str]]] | None = None,
) -> Callable[[_Perform], _Perform]:
    """Makes the function the one that performs those words. `Handler` explains the rest."""

    def registered(perform: _Perform) -> _Perform:
        handler = Handler(perform, needs_truth, takes, lacks, wasted, picks)
        HANDLERS.update(dict.fromkeys(words, handler))
        return perform

    return registered


def its_amount(effect: Any, occasion: Occasion) -> int:
    return occasion.amount(effect.amount)


def just_one(effect: BaseEffect, occasion: Occasion) -> int:
    return 1
