"""What a score earns, in words. The chart and the island say the same."""

from textual.content import Content

from roguesweeper.campaign.quotas import Reward
from roguesweeper.campaign.state import VoyageView
from roguesweeper.engine.figures import in_short
from roguesweeper.packs.vocabulary.effects import describe_effects


def pay_words(view: VoyageView, reward: Reward) -> str:
    """Such as "8 coins" or "repair 2 hull": that it is gained goes without saying."""
    return describe_effects(reward.effects, view.content).removeprefix("gain ")


def reward_line(view: VoyageView, reward: Reward, tone: str = "$good") -> Content:
    """Such as "at 240: 8 coins"."""
    score = in_short(reward.score)
    return Content.assemble(
        ("at ", "$muted"), (score, "bold"), ": ", (pay_words(view, reward), tone)
    )
