"""The powers in play, sorted by when they matter, and what holds of them on any island."""

from collections import defaultdict
from math import inf
from typing import NamedTuple

from roguesweeper.campaign.powers.sources import in_play
from roguesweeper.campaign.powers.stats import situation
from roguesweeper.campaign.powers.uses import uses_left
from roguesweeper.campaign.state import VoyageView
from roguesweeper.packs.models.entry import Powers
from roguesweeper.packs.models.gear import Tool
from roguesweeper.packs.vocabulary.effects.memory import SpendCount
from roguesweeper.packs.vocabulary.modifiers import Modifier
from roguesweeper.packs.vocabulary.reactions import Reaction, Trigger
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.simulation.captains import typical
from roguesweeper.simulation.captains.styles import Style

_ISLANDS_A = {"island": 1, "sea": typical.ISLANDS_A_SEA, "voyage": 2 * typical.ISLANDS_A_SEA}


class Answer(NamedTuple):
    """A reaction in play."""

    reaction: Reaction
    tool: str
    """The tool that it belongs to, if any."""
    allowance: float
    """How often it may still fire on the island."""
    spends: tuple[SpendCount, ...]
    """It fires only while their counters last."""
    number: int
    """Tells it from the others of the rig."""


class Rig:
    def __init__(
        self, view: VoyageView, style: Style, *, boss: bool, island: Powers | None = None
    ) -> None:
        """`island` is one that the boat has not yet landed on."""
        self.view, self.style, self.boss = view, style, boss
        self.terms = view.content.voyage
        self.island = typical.BOSS if boss else typical.ISLAND
        self.boat = situation(view)
        self.tools = [view.content.tools[tool] for tool in view.tools]
        self.modifiers: defaultdict[Stat, list[Modifier]] = defaultdict(list)
        self.answers: defaultdict[Trigger, list[Answer]] = defaultdict(list)
        self._answers = 0
        for reaction in island.reactions if island else ():
            self._add(reaction, "", _allowance(reaction))
        for modifier in island.modifiers if island else ():
            self.modifiers[modifier.stat].append(modifier)
        for source, entry in in_play(view):
            for modifier in entry.modifiers:
                self.modifiers[modifier.stat].append(modifier)
            for number, reaction in enumerate(entry.reactions):
                left = uses_left(view, source, number, reaction)
                if left is None or (not view.visit and (left or _is_renewed(reaction))):
                    allowance = _allowance(reaction)
                else:
                    allowance = left
                self._add(reaction, source.id if source.table == "tools" else "", allowance)

    def share_used(self, tool: Tool) -> float:
        """Of its charges, on this island. They are saved for bosses, where they are worth more."""
        if tool.refill == "island":
            return 1
        if tool.refill == "never":
            return 0.4 * self.boss
        return 1 if self.boss else 0.15 * (tool.refill == "port")

    def _add(self, reaction: Reaction, tool: str, allowance: float) -> None:
        if allowance:
            spends = tuple(effect for effect in reaction.do if type(effect) is SpendCount)
            answer = Answer(reaction, tool, allowance, spends, self._answers)
            self.answers[reaction.on].append(answer)
            self._answers += 1


def _allowance(reaction: Reaction) -> float:
    return reaction.limit.times / _ISLANDS_A[reaction.limit.per] if reaction.limit else inf


def _is_renewed(reaction: Reaction) -> bool:
    return reaction.limit is not None and reaction.limit.per != "voyage"
