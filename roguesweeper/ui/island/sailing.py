"""Sailing: its terms, in a line and in full, and the question that states them."""

from collections.abc import Iterator
from itertools import chain

from textual.content import Content

from roguesweeper.campaign.actions import Sail
from roguesweeper.campaign.forecast import toll_of_action
from roguesweeper.campaign.powers.tolls import in_words
from roguesweeper.campaign.quotas import ends_the_voyage
from roguesweeper.campaign.state import VoyageView
from roguesweeper.engine.english import counted, listed
from roguesweeper.engine.figures import in_full, in_short
from roguesweeper.packs.vocabulary.effects import describe_effects
from roguesweeper.packs.vocabulary.effects.gear import OfferRelic
from roguesweeper.packs.vocabulary.effects.supplies import GainCoins
from roguesweeper.ui.island.outlook import Outlook
from roguesweeper.ui.island.words import stage_name, template_of
from roguesweeper.ui.kit.dialogs import Confirm
from roguesweeper.ui.run.narration import sentences
from roguesweeper.ui.run.rewards import pay_words, reward_line
from roguesweeper.ui.widgets.menu import Menu
from roguesweeper.ui.widgets.typeset import coins, joined, muted, paragraphs

_WIDTH = 66


class SailDialog(Confirm):
    def __init__(self, outlook: Outlook) -> None:
        visit = outlook.view.ashore().visit
        self._is_harmless = visit.goal_met and not outlook.departure.hull
        heading, yes = "Sail short of the quota?" if outlook.shortfall else "Sail on?", "Sail"
        if not visit.goal_met:
            heading = "Sail without the goal?"
        elif outlook.view.next_stage:
            heading, yes = "Press on?", "Press on"
        toll = in_words(toll_of_action(outlook.view, Sail()))
        warning = Content.styled(f"Relics and twists take {toll}." if toll else "", "$bad")
        super().__init__(heading, paragraphs(terms(outlook), warning), yes=yes, no="Stay")
        self._width = _WIDTH

    def on_mount(self) -> None:
        self.query_one(Menu).select("yes" if self._is_harmless else "no")


def in_a_line(outlook: Outlook) -> Content:
    """What follows "sails for", or "presses on", once the goal is met."""
    if stage := outlook.view.next_stage:
        return Content(f"to {stage_name(outlook.view, stage.stage)}")
    leaving = outlook.departure
    if leaving.ends_voyage:
        return Content.styled(f"nothing: it costs {leaving.hull} hull, and sinks the boat", "$bad")
    pay = joined((coins(leaving.coins), f"and {_bonuses(outlook)}" if leaving.earns_bonus else ""))
    if _wins(outlook):
        pay = Content.styled("home, and the win", "bold $prize")
    if not leaving.hull:
        return pay
    why = f", {in_short(outlook.shortfall)} short of the quota" if outlook.shortfall else ""
    return Content.assemble(pay, " and ", (f"−{leaving.hull} hull", "bold $bad"), why)


def terms(outlook: Outlook) -> Content:
    view, leaving = outlook.view, outlook.departure
    visit = view.ashore().visit
    if visit.goal_met and view.next_stage:
        return paragraphs(_pressing_on(outlook), _left_behind(view))
    if view.at_boss and not visit.goal_met:
        loss = "Turning from a boss ends the voyage."
    else:
        sinks = ", which sinks the boat" if leaving.ends_voyage else ""
        loss = f"It costs {leaving.hull} hull{sinks}." if leaving.hull or not visit.goal_met else ""
    outcome = joined((_pay(outlook), Content.styled(loss, "bold $bad")))
    if view.at_boss and not visit.goal_met:
        return paragraphs(outcome, _left_behind(view))
    parts = joined(it.text for it in sentences(view, (*leaving.hull_changes, *leaving.payments)))
    return paragraphs(
        verdict(outlook),
        joined((outcome, muted(parts.plain), *_rewards(outlook)), "\n"),
        _left_behind(view),
    )


def _pressing_on(outlook: Outlook) -> Content:
    view, pay = outlook.view, outlook.departure.coins
    kept = ["haul", "wind"]
    kept += ["spare tide"] if view.ashore().visit.tide and not pay else []
    return joined(
        (
            f"You go on {in_a_line(outlook).plain}, and cannot come back.",
            f"You keep your {listed(kept)}.",
            Content.assemble("Spare tide pays ", coins(pay), ".") if pay else "",
            "The quota is due after the last stage." if outlook.score.quota else "",
        )
    )


def verdict(outlook: Outlook) -> Content:
    """The score against the quota."""
    quota = outlook.score.quota
    score = Content.assemble("You score ", (in_full(outlook.final), "bold"))
    if outlook.shortfall:
        short = Content.styled(f"{in_full(outlook.shortfall)} short", "bold $bad")
        return Content.assemble(score, ", ", short, f" of the quota of {in_full(quota)}.")
    met = Content.styled(f"meets the quota of {in_full(quota)}", "$good")
    return Content.assemble(score, ", which ", met, ".") if quota else score + "."


def reward_ladder(outlook: Outlook) -> Content:
    """Each reward on a line of its own, with a tick if the score has reached it."""
    lines = (
        joined(
            (
                reward_line(outlook.view, reward),
                Content.styled("✓" if reward in outlook.earned else "", "bold $prize"),
            )
        )
        for reward in outlook.rewards
    )
    heading = "Sailing after the goal pays for each score that is reached:"
    return joined((heading, *lines), "\n") if outlook.rewards else Content()


def _pay(outlook: Outlook) -> Content:
    view, leaving = outlook.view, outlook.departure
    if not view.ashore().visit.goal_met:
        return Content("The goal is not met, so sailing pays nothing.")
    if _wins(outlook):
        return Content.styled("Sailing wins the voyage.", "bold $prize")
    if not leaving.coins:
        return Content("Sailing pays no coins.")
    return Content.assemble("Sailing pays ", coins(leaving.coins), ".")


def _wins(outlook: Outlook) -> bool:
    view = outlook.view
    is_last = view.stop is not None and ends_the_voyage(view, view.stop)
    return is_last and not outlook.departure.ends_voyage


def _rewards(outlook: Outlook) -> Iterator[Content]:
    """Those that are not coins, and the next that is still to be had."""
    view, leaving = outlook.view, outlook.departure
    if not view.ashore().visit.goal_met or leaving.ends_voyage or _wins(outlook):
        return
    rewards = chain(template_of(view).prize, *(reward.effects for reward in outlook.earned))
    if others := tuple(effect for effect in rewards if not isinstance(effect, GainCoins)):
        yield Content(f"You also {describe_effects(others, view.content)}.")
        if not view.relics and any(isinstance(effect, OfferRelic) for effect in others):
            yield muted("A relic stays aboard, and helps on every island.")
    if outlook.reaches_bonus:
        yield Content.styled(f"That includes {_bonuses(outlook)}.", "bold $prize")
    if (reward := outlook.next_reward) and (reward.is_elite_prize or not outlook.shortfall):
        name = "The elite's prize is" if reward.is_elite_prize else "The next bonus is"
        score, pay = (in_short(reward.score), "bold"), (pay_words(view, reward), "$good")
        yield Content.assemble(muted(f"{name} for a score of "), score, ": ", pay, ".")


def _bonuses(outlook: Outlook) -> str:
    count = sum(not reward.is_elite_prize for reward in outlook.earned)
    return f"{count} bonuses" if count > 1 else "the bonus"


def _left_behind(view: VoyageView) -> str:
    visit = view.ashore().visit
    if not (left := visit.waiting_chests):
        return ""
    worth = f"{counted(len(left), 'chest(s)')} worth {sum(chest.worth for chest in left)}"
    relic = ", and a relic" if any(chest.relic for chest in left) else ""
    return f"You leave behind {worth}{relic}."


def patterns_found(outlook: Outlook) -> str:
    labels = [found.pattern.label for found in outlook.score.found]
    counts = {label: labels.count(label) for label in labels}
    return listed(f"{label} ×{count}" if count > 1 else label for label, count in counts.items())
