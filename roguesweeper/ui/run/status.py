"""The status line that heads every screen of a run, and the inspector's pages on the ship."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content

from roguesweeper.campaign.items import Item
from roguesweeper.campaign.open_sea import sea_count
from roguesweeper.campaign.powers.sources import repeated
from roguesweeper.campaign.powers.stats import max_hull, slots
from roguesweeper.campaign.refits import studied_wind
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.story import opening
from roguesweeper.campaign.turn_events import CoinsChanged, Event, HullChanged
from roguesweeper.campaign.voyage_words import mods_line
from roguesweeper.engine.figures import in_short
from roguesweeper.packs.models.entry import Powered
from roguesweeper.packs.models.places import Sea
from roguesweeper.packs.problems import printable
from roguesweeper.solver.grading.grades import InsightPattern
from roguesweeper.ui import cards
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.pictures.likeness import Likeness, portrait
from roguesweeper.ui.run.gear import RACKS, aboard, held_label, standing_in_words
from roguesweeper.ui.run.inspector import Topic, inspectable, topic_key
from roguesweeper.ui.run.results import islands_table, score_line
from roguesweeper.ui.widgets.typeset import flavour, joined, muted, paragraphs, pips, signed, spread

_LONGEST_HULL_BAR = 12
_PAGE_WIDTH = 48
_LEAST_DEPTHS = {
    InsightPattern.ONE_TWO_ONE: 2,
    InsightPattern.ONE_TWO_TWO_ONE: 3,
    InsightPattern.CHAIN: 2,
}
"""That of any other pattern is 1."""


def sea_of(view: VoyageView) -> Sea:
    return view.content.seas[view.sea_id]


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
    where = sea_count(view)
    if place != sea_of(view).name:
        where = sea_of(view).name
    if view.mode.practice:
        where = f"practice, {where}"
    elif view.mode.challenge and view.visit is None:
        where = f"{view.content.name_of('challenges', view.mode.challenge)}, {where}"
    title = joined((Content.styled(place, "bold $primary"), muted(where)), "  ")
    # Ashore, the only score in sight is the island's own.
    so_far = view.record.score if view.visit is None else 0
    score = joined((muted("score"), Content.styled(in_short(so_far), "bold"))) if so_far else ""
    return inspectable(spread(title, joined((score, hull, purse), "   "), width), "ship")


def ship_likeness(view: VoyageView) -> Likeness:
    return Likeness.of(view.content, view.content.ships[view.ship])


def ship_topics(view: VoyageView, look: Look) -> list[Topic]:
    content = view.content
    wares = [
        Topic(topic_key(*item), held_label(view, item), partial(held_card, view, item))
        for rack in RACKS
        for item in aboard(view, rack)
    ]
    return [
        *wares,
        Topic("ship", content.ships[view.ship].name, partial(_ship_card, view, look)),
        Topic("voyage", "The voyage", partial(_voyage_card, view)),
        Topic("patterns", "Patterns", partial(_patterns_card, view)),
        Topic("islands", "Scores so far", partial(_islands_card, view)),
    ]


def held_card(view: VoyageView, item: Item) -> Content:
    content, standing = view.content, standing_in_words(view, item)
    if item.rack == "tools":
        return cards.ware_card(content, item, standing)
    echo = Content()
    if other := repeated(view, view.relics.index(item.id)):
        words = cards.rules(content, Item("relics", other), view.level(other), cursed=False)
        echo = joined(
            (Content.styled(f"It repeats {content.relics[other].name}:", "$primary"), words)
        )
    elif content.relics[item.id].repeats:
        echo = Content.styled("Where it stands, it repeats nothing.", "$bad")
    level, cursed = view.level(item.id), view.is_cursed(item.id)
    return cards.ware_card(content, item, echo, standing, level=level, cursed=cursed)


def pattern_worth(view: VoyageView, pattern: InsightPattern) -> int:
    """The wind that its simplest case adds, with studies and without relics."""
    return _LEAST_DEPTHS.get(pattern, 1) + studied_wind(view, pattern)


def _patterns_card(view: VoyageView) -> Content:
    known = {*view.content.voyage.studies, *view.studies, *view.record.patterns}
    rows = []
    for pattern in (it for it in InsightPattern if it in known):
        times, found = view.studies.get(pattern, 0), view.record.patterns.get(pattern, 0)
        worth = Content.styled(f"+{pattern_worth(view, pattern)} wind".ljust(10), "$tide")
        worth += Content.styled(f"studied ×{times}" if times else "", "$good")
        name = Content.styled(pattern.label.ljust(12), "bold")
        rows.append(spread(name + worth, muted(f"found {found}"), _PAGE_WIDTH))
    meanings = (f"{it.label}: {it.meaning}." for it in InsightPattern if it in known)
    return paragraphs(
        Content.styled("What an insight adds to the wind", "bold $gold"),
        joined(rows, "\n"),
        "That is its depth and your studies. A dig that rests on several deductions is deeper, "
        "and relics add their own.",
        muted("\n".join(meanings)),
    )


def _islands_card(view: VoyageView) -> Content:
    islands = joined(islands_table(view.record.islands, _PAGE_WIDTH), "\n")
    return paragraphs(score_line("The voyage's score is", view.record.score), islands)


def _change(events: Sequence[Event], kind: type[HullChanged | CoinsChanged]) -> Content:
    by = sum(event.by for event in events if isinstance(event, kind))
    return Content.styled(signed(by) if by else "", "$good" if by > 0 else "$bad")


def _ship_card(view: VoyageView, look: Look) -> Content:
    ship = view.content.ships[view.ship]
    facts = [
        f"Hull {view.hull} of {max_hull(view)}. At 0 the boat sinks.",
        f"Coins {view.coins}. They buy relics, tools, repairs and studies.",
        *(f"{r.capitalize()} {len(view.held(r))} of {slots(view, r)}." for r in RACKS),
        f"The next island has {signed(view.next_tide)} tide." if view.next_tide else "",
    ]
    art = portrait(view.content, ship, look, "$primary")
    return cards.card(ship, art, ship.describe(view.content), joined(facts, "\n"))


def _mode_entries(view: VoyageView) -> list[tuple[str, Powered]]:
    content, mode = view.content, view.mode
    assists: list[tuple[str, Powered]] = [("assist", content.assists[it]) for it in mode.assists]
    return (
        [("challenge", content.challenges[mode.challenge]), *assists] if mode.challenge else assists
    )


def _voyage_card(view: VoyageView) -> Content:
    sea = sea_of(view)
    rank = Content.styled(cards.rank_name(view.content, view.rank), "bold")
    return paragraphs(
        cards.card(sea, sea.describe(view.content), kind=sea_count(view)),
        flavour(" ".join(told.text for told in opening(view))),
        joined((rank, cards.handicaps(view.content, view.rank)), "\n"),
        f"{'The daily voyage. ' if view.daily else ''}Seed: {printable(view.seed)}",
        *(cards.card(it, it.describe(view.content), kind=kind) for kind, it in _mode_entries(view)),
        mods_line(view.mods),
    )
