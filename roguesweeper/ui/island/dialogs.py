"""The boxes that open over an island: introductions, questions, and the pay on leaving."""

from collections.abc import Collection, Sequence

from textual.content import Content

from roguesweeper.campaign.events import Arrived, CoinsChanged, Event, Met, Source
from roguesweeper.campaign.state import Chest, VoyageView
from roguesweeper.ui import cards
from roguesweeper.ui.island.topics import template_of
from roguesweeper.ui.island.words import contents, hoist_price, sailing_terms
from roguesweeper.ui.kit.dialogs import Confirm, Notice
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.run.narration import Sentence, sentences
from roguesweeper.ui.widgets.menu import Menu
from roguesweeper.ui.widgets.typeset import coins, flavour, joined, paragraphs, spread

_CARD_WIDTH = 70
_SUMMARY_WIDTH = 52
_INSIDE_A_NOTICE = 7


class SailDialog(Confirm):
    def __init__(self, view: VoyageView) -> None:
        self._goal_met = view.ashore().visit.goal_met
        heading = "Sail on?" if self._goal_met else "Sail without the goal?"
        super().__init__(heading, sailing_terms(view), yes="Sail", no="Stay")

    def on_mount(self) -> None:
        self.query_one(Menu).select("yes" if self._goal_met else "no")


def last_dig() -> Confirm:
    warning = Content.styled("The storm takes the last of the hull with this dig.", "bold $bad")
    return Confirm("Dig, and sink?", warning, yes="Dig anyway", no="Hold back")


def hoist_in_the_storm(view: VoyageView, strongbox: Chest) -> Confirm:
    price = Content.styled(f"It costs {hoist_price(view, strongbox)}.", "bold $bad")
    holds = (
        f"It is worth {contents(view, strongbox)}, but the storm takes what the tide cannot pay."
    )
    terms = joined((holds, price))
    return Confirm("Hoist in the storm?", terms, yes="Hoist", no="Leave it")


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
        f"{boss.goal.rules.instruction} To sail before that ends the voyage.",
    )
    return Notice(f"Boss: {boss.name}", text, _CARD_WIDTH)


def summary(island: VoyageView, view: VoyageView, events: Sequence[Event]) -> Notice:
    """`island` is the view before sailing, and `view` the one after."""
    visit, width = island.ashore().visit, _SUMMARY_WIDTH - _INSIDE_A_NOTICE
    claimed = [chest.worth for chest in visit.chests if chest.fate == "claimed"]
    par = f" (the goal needed about {visit.par})" if visit.has_tide else ""
    record = [f"Digs {visit.digs}{par}", f"Hits {island.hit.bit_count()}"]
    if visit.chests:
        paid = f", worth {sum(claimed)} and already paid" if claimed else ""
        record.append(f"Chests {len(claimed)} of {len(visit.chests)}{paid}")
    pay = [_pay_line(sentence, width) for sentence in sentences(view, events)]
    if earned := sum(event.by for event in events if isinstance(event, CoinsChanged)):
        pay += [Content.styled("─" * width, "$line"), spread("In all", coins(earned), width)]
    name = template_of(island).name
    heading = f"{name} is beaten" if island.at_boss else f"Leaving {name}"
    text = paragraphs(joined(record, "\n").stylize("$muted"), joined(pay, "\n"))
    return Notice(heading, text, _SUMMARY_WIDTH)


def _pay_line(sentence: Sentence, width: int) -> Content:
    """A cause on the left and its amounts on the right, if the sentence has those and fits."""
    if sentence.amounts and sentence.text.cell_length <= width:
        return spread(sentence.words, sentence.amounts, width)
    return sentence.text
