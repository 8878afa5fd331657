"""The Battle: sink every foe."""

from roguesweeper.goals.base import Standing
from roguesweeper.goals.sweep import Sweep


class Battle(Sweep):
    """The campaign sees to the foes. Opening every safe cell meets it too, and the storm's waves
    hit them, so that wasting the mines cannot put it out of reach."""

    has_tide = True
    opens_everything = False
    is_measured = False
    sinks_foes = True
    usual_share = 0.15

    sign = "✠"
    instruction = "Sink every foe."

    def progress(self, standing: Standing) -> str:
        return f"{standing.foes} afloat"
