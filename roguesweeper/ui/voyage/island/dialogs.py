"""The boxes that open over an island: introductions, questions, and the pay on leaving."""

from collections.abc import Callable, Collection, Sequence

from textual.app import App
from textual.content import Content

from roguesweeper.campaign.events import CoinsChanged, Event, Met
from roguesweeper.campaign.state import VoyageView
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.screens.dialogs import Confirm, Notice
from roguesweeper.ui.voyage import lore
from roguesweeper.ui.voyage.island.topics import template_of
from roguesweeper.ui.voyage.island.words import sailing_terms
from roguesweeper.ui.voyage.narration import narrate
from roguesweeper.ui.voyage.typeset import coins, joined, paragraphs, spread
from roguesweeper.ui.widgets.menu import Menu

_SUMMARY_WIDTH = 52
_INSIDE_A_NOTICE = 7


class SailDialog(Confirm):
    def __init__(self, view: VoyageView) -> None:
        self._goal_met = view.ashore()[0].goal_met
        heading = "Sail on?" if self._goal_met else "Sail without the goal?"
        super().__init__(heading, sailing_terms(view), yes="Sail", no="Stay")

    def on_mount(self) -> None:
        self.query_one(Menu).select("yes" if self._goal_met else "no")


def last_dig() -> Confirm:
    warning = Content.styled("The storm takes the last of the hull with this dig.", "bold $bad")
    return Confirm("Dig, and sink?", warning, yes="Dig anyway", no="Hold back")


def introductions(
    view: VoyageView, events: Sequence[Event], known: Collection[str], look: Look
) -> list[Notice]:
    """A notice for each special kind and rule that was met, and is not among those `known`."""
    content = view.content
    met = [event.source for event in events if isinstance(event, Met)]
    return [
        Notice("A new mine", lore.mine_card(content, name, look), 70)
        if table == "mines"
        else Notice("A new rule", lore.rule_card(content, name, look), 70)
        for table, name in met
        if table in ("mines", "rules")
        and f"{table}.{name}" not in known
        and (table, name) != ("mines", content.voyage.plain_mine)
    ]


def in_turn(app: App[None], notices: Sequence[Notice], then: Callable[[], object]) -> None:
    if notices:
        app.push_screen(notices[0], lambda _: in_turn(app, notices[1:], then))
    else:
        then()


def summary(island: VoyageView, view: VoyageView, events: Sequence[Event]) -> Notice:
    """`island` is the view before sailing, and `view` the one after."""
    visit, width = island.ashore()[0], _SUMMARY_WIDTH - _INSIDE_A_NOTICE
    claimed = sum(chest.fate == "claimed" for chest in visit.chests)
    record = [
        f"Digs {visit.digs}" + f" (par {visit.par})" * visit.has_tide,
        f"hits {visit.struck.bit_count()}",
        f"chests {claimed} of {len(visit.chests)}" * bool(visit.chests),
    ]
    ledger = [_ledger_line(sentence, width) for sentence in narrate(view, events)]
    if earned := sum(event.by for event in events if isinstance(event, CoinsChanged)):
        ledger += [Content.styled("─" * width, "$line"), spread("In all", coins(earned), width)]
    name = template_of(island).name
    heading = f"{name} is beaten" if island.at_boss else f"Leaving {name}"
    text = paragraphs(joined(record, ", ").stylize("$muted"), joined(ledger, "\n"))
    return Notice(heading, text, _SUMMARY_WIDTH)


def _ledger_line(sentence: Content, width: int) -> Content:
    """A cause on the left and its amounts on the right, if the sentence has those and fits."""
    colon = sentence.plain.rfind(": ")
    if colon < 0 or sentence.cell_length > width:
        return sentence
    return spread(sentence[:colon], sentence[colon + 2 : -1], width)
