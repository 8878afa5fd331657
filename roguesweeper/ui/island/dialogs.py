"""The boxes that open over an island: introductions and questions."""

from collections.abc import Collection, Sequence

from textual.content import Content

from roguesweeper.campaign.ashore import goal
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn_events import Arrived, Event, Met, Source
from roguesweeper.ui import cards
from roguesweeper.ui.island.words import stage_name, template_of
from roguesweeper.ui.kit.dialogs import Confirm, Notice
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.widgets.typeset import flavour, joined, paragraphs

_CARD_WIDTH = 70


def last_dig() -> Confirm:
    warning = Content.styled("The storm takes the last of the hull with this dig.", "bold $bad")
    return Confirm("Dig, and sink?", warning, yes="Dig anyway", no="Hold back")


def introductions(
    view: VoyageView, events: Sequence[Event], known: Collection[str], look: Look
) -> list[Notice]:
    """A notice for a boss, and for each special kind and rule that is not among those `known`."""
    content = view.content
    met = [event.source for event in events if isinstance(event, Met)]
    plain = Source("mines", content.voyage.plain_mine)
    new = [source for source in met if ".".join(source) not in known and source != plain]
    kinds = {"mines": ("A new mine", cards.mine_card), "rules": ("A new rule", cards.rule_card)}
    notices = [
        Notice(kinds[table][0], kinds[table][1](content, name, look), _CARD_WIDTH)
        for table, name in new
        if table in kinds
    ]
    arrived = any(isinstance(event, Arrived) for event in events)
    return [*([_boss(view)] if arrived and view.at_boss else []), *notices]


def _boss(view: VoyageView) -> Notice:
    boss = template_of(view)
    twist = boss.describe(view.content)
    text = paragraphs(
        joined((cards.art(boss, "bold $bad"), flavour(boss.flavour)), "\n"),
        Content.assemble(("Twist. ", "bold $bad"), twist) if twist else "",
        f"{goal.instruction(view)} To sail before that ends the voyage.",
        "The goal leads on to fresh ground." if view.next_stage else "",
    )
    heading = f"Stage {view.stage + 1}" if view.stage else "Boss"
    return Notice(f"{heading}: {stage_name(view, view.stage)}", text, _CARD_WIDTH)
