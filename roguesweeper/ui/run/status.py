"""The status line that heads every screen of a run, and the inspector's pages on the ship."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content

from roguesweeper.campaign.events import CoinsChanged, Event, HullChanged
from roguesweeper.campaign.powers.stats import max_hull, slots
from roguesweeper.campaign.state import Item, VoyageView
from roguesweeper.packs.models.places import Sea
from roguesweeper.packs.problems import printable
from roguesweeper.ui import cards
from roguesweeper.ui.run.gear import RACKS, aboard, standing_in_words
from roguesweeper.ui.run.inspector import Topic, inspectable, topic_key
from roguesweeper.ui.widgets.typeset import joined, muted, paragraphs, pips, signed, spread

_LONGEST_HULL_BAR = 12


def sea_of(view: VoyageView) -> Sea:
    return view.content.seas[view.content.voyage.seas[view.sea]]


def status_line(view: VoyageView, place: str, events: Sequence[Event], width: int) -> Content:
    """Where the boat is, then its hull and coins, each with its latest change."""
    most = max_hull(view)
    tone = "$good" if 3 * view.hull > most else "$bad"
    hull = joined(
        (
            muted("hull"),
            Content.styled(f"{view.hull}/{most}", f"bold {tone}"),
            pips(view.hull, most, tone, "■□") if most <= _LONGEST_HULL_BAR else "",
            _change(events, HullChanged),
        )
    )
    purse = Content.styled(str(view.coins), "bold $gold")
    purse = joined((muted("coins"), purse, _change(events, CoinsChanged)))
    where = f"sea {view.sea + 1} of {len(view.charts)}"
    if place != sea_of(view).name:
        where = sea_of(view).name
    title = joined((Content.styled(place, "bold $primary"), muted(where)), "  ")
    return inspectable(spread(title, joined((hull, purse), "   "), width), "ship")


def ship_topics(view: VoyageView) -> list[Topic]:
    content = view.content
    wares = [
        Topic(topic_key(*item), cards.ware_label(content, item), partial(held_card, view, item))
        for rack in RACKS
        for item in aboard(view, rack)
    ]
    return [
        *wares,
        Topic("ship", content.ships[view.ship].name, partial(_ship_card, view)),
        Topic("voyage", "The voyage", partial(_voyage_card, view)),
    ]


def held_card(view: VoyageView, item: Item) -> Content:
    return cards.ware_card(view.content, item, standing_in_words(view, item))


def _change(events: Sequence[Event], kind: type[HullChanged | CoinsChanged]) -> Content:
    by = sum(event.by for event in events if isinstance(event, kind))
    return Content.styled(signed(by) if by else "", "$good" if by > 0 else "$bad")


def _ship_card(view: VoyageView) -> Content:
    ship = view.content.ships[view.ship]
    facts = [
        f"Hull {view.hull} of {max_hull(view)}. At 0 the boat sinks.",
        f"Coins {view.coins}. They buy relics, tools, repairs and hints.",
        *(f"{r.capitalize()} {len(view.held(r))} of {slots(view, r)}." for r in RACKS),
        f"The next island has {signed(view.next_tide)} tide." if view.next_tide else "",
    ]
    art = cards.art(ship, "$primary")
    return cards.card(ship, art, ship.describe(view.content), joined(facts, "\n"))


def _voyage_card(view: VoyageView) -> Content:
    sea = sea_of(view)
    rank = Content.styled(cards.rank_name(view.content, view.rank), "bold")
    return paragraphs(
        cards.card(
            sea, sea.describe(view.content), kind=f"sea {view.sea + 1} of {len(view.charts)}"
        ),
        joined((rank, cards.handicaps(view.content, view.rank)), "\n"),
        f"{'The daily voyage. ' if view.daily else ''}Seed: {printable(view.seed)}",
    )
