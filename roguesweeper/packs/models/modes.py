"""Other ways to sail: challenges and assists."""

from typing import Annotated

from pydantic import Field, StrictBool, StrictInt

from roguesweeper.engine.english import listed
from roguesweeper.packs.fields import Count, MineId, RelicId, RuleId, ShipId, ToolId
from roguesweeper.packs.models.entry import Powered
from roguesweeper.packs.models.gear import TOP_LEVEL
from roguesweeper.packs.models.places import MAX_SPECIAL_KINDS
from roguesweeper.packs.vocabulary.word import Names


class Challenge(Powered):
    """A voyage with a set ship, gear, rank and twist. It lends whatever is still locked."""

    ship: ShipId
    rank: Annotated[StrictInt, Field(ge=0, le=TOP_LEVEL)] = 0
    """If the ranks end below this, the highest."""
    relics: Annotated[tuple[RelicId, ...], Field(max_length=5)] = ()
    """Aboard from the start, in place of the ship's own, as its `tools` are."""
    tools: Annotated[tuple[ToolId, ...], Field(max_length=4)] = ()
    rules: Annotated[tuple[RuleId, ...], Field(max_length=8)] = ()
    """Every ordinary island has one of these, in place of its own rule and special mines."""
    mines: Annotated[tuple[MineId, ...], Field(max_length=MAX_SPECIAL_KINDS)] = ()
    """Every ordinary island has these, in place of its own special mines and rule."""
    pearls: Count = 10
    """Paid for beating it the first time, on top of what the voyage earns."""

    def describe(self, names: Names) -> str:
        rules = listed((names.name_of("rules", rule) for rule in self.rules), "or")
        mines = listed(names.name_of("mines", mine) for mine in self.mines)
        parts = (
            rules and f"Every island but a boss has the rule {rules}.",
            mines and f"Every island but a boss holds the {mines}, and no other special mine.",
            super().describe(names),
        )
        return " ".join(filter(None, parts))


class Assist(Powered):
    """A help that the player can switch on for a voyage. It is named in the result."""

    shows_insights: StrictBool = False
    """Whether the board lights the clues that hold an insight."""

    def describe(self, names: Names) -> str:
        lit = "The clues of one waiting insight are lit, and it still pays."
        return f"{lit if self.shows_insights else ''} {super().describe(names)}".strip()
