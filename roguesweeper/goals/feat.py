"""The Feat: make the island's own conditions hold."""

from roguesweeper.goals.base import Standing
from roguesweeper.goals.sweep import Sweep


class Feat(Sweep):
    """The campaign reads its conditions. Opening every safe cell meets it too, so that no board,
    and no slip, can put it out of reach."""

    has_tide = True
    opens_everything = False
    has_conditions = True
    is_measured = False
    usual_share = 0.03

    sign = "★"
    instruction = "Opening every safe cell does it too."

    def progress(self, standing: Standing) -> str:
        return "not yet"
