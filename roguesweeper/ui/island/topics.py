"""The inspector's pages for an island, and the island's legend."""

from collections.abc import Iterator
from functools import partial

from textual.content import Content

from roguesweeper.campaign.ashore import costs, goal
from roguesweeper.campaign.explanation import Explanation, explanation_of
from roguesweeper.campaign.state import VoyageView
from roguesweeper.engine.clues import BLANK, Clue
from roguesweeper.engine.english import listed, sentence, with_article
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.notation import cell_name
from roguesweeper.engine.setup import Stock
from roguesweeper.packs.vocabulary.effects import describe_effects
from roguesweeper.ui import cards
from roguesweeper.ui.board.layers import Mine, State, Supposed, Trait
from roguesweeper.ui.board.overlay import Marker
from roguesweeper.ui.board.picture import cell_width, picture, swatch
from roguesweeper.ui.board.words import symbol_legend
from roguesweeper.ui.island import sailing, words
from roguesweeper.ui.island.foe_topics import foe_legend, foe_topics, foes_at
from roguesweeper.ui.island.outlook import Outlook
from roguesweeper.ui.island.overlay import island_overlay, target_marker
from roguesweeper.ui.island.score_topics import score_legend, score_topics
from roguesweeper.ui.island.words import template_of
from roguesweeper.ui.keys import Keymap
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.pictures.diagrams import area_picture, fine_print
from roguesweeper.ui.run.inspector import Topic, topic_key
from roguesweeper.ui.widgets.typeset import joined, muted, paragraphs, side_by_side, wrapped

LEGEND_WIDTH = 76
_BESIDE_A_PICTURE = 52
_ADVICE_LABELS = {
    "hit": "What went wrong",
    "misfire": "What went wrong",
    "lucky": "Why it was luck",
}
_MORE = "Pick a topic on the left to read about anything else on the screen."
_WAYS = "A way is open ground from the landing, and may run diagonally."
_COAST = (
    "The coast is every cell with water or the edge on one of its four sides. Water at a corner "
    "alone does not count. The line under the board says so of a hidden cell."
)


def rule_in_force(view: VoyageView) -> str | None:
    return None if view.ashore().visit.rule_dropped or not view.stop else view.stop.rule


def island_topics(outlook: Outlook, cursor: Cell, look: Look, keymap: Keymap) -> Iterator[Topic]:
    view = outlook.view
    visit, board = view.ashore()
    content = view.content
    if explanation := explanation_of(view):
        label = _ADVICE_LABELS.get(explanation.advice.kind, "The hint")
        yield Topic("advice", label, partial(_advice_card, view, explanation, look))
    yield Topic("cell", f"Cell {cell_name(cursor)}", partial(_cell_card, view, cursor))
    yield Topic("island", template_of(view).name, partial(_island_card, outlook))
    yield from foe_topics(view, look, keymap)
    yield from score_topics(outlook)
    if visit.has_tide:
        yield Topic("tide", "Tide and storm", partial(_tide_card, view))
    if visit.chests:
        yield Topic("chests", "Chests", partial(_chests_card, view))
    for stock in board.setup.stocks:
        mine = stock.kind.id
        name = joined((cards.mine_sign(content, mine, look), content.mines[mine].name))
        yield Topic(topic_key("mines", mine), name, partial(_mine_card, view, stock, cursor, look))
    if rule := rule_in_force(view):
        yield Topic("rule", content.rules[rule].name, partial(cards.rule_card, content, rule, look))


def legend(outlook: Outlook, cursor: Cell, look: Look) -> Content:
    view = outlook.view
    visit, board = view.ashore()
    kinds = (_legend_entry(view, stock, cursor, look) for stock in board.setup.stocks)
    rule = view.content.rules[name] if (name := rule_in_force(view)) else None
    markers = [
        (Marker.chest(6), "a chest and its worth: safe, and claimed once joined to the landing"),
        (Marker.chest(0, relic=True), "a chest that also holds a relic"),
    ]
    if visit.targets:
        markers.append((target_marker(visit.goal), visit.goal.rules.instruction))
    traits: list[tuple[tuple[Trait, ...], str]] = [((sign,), means) for sign, means in markers]
    traits.append(((Clue.exact(2), Marker.chest(6)), "a chest that is dug, but not yet joined"))
    traits.append(((BLANK, State.OLD_CHEST), "where a chest lay"))
    traits.append(((Supposed(Mine.plain()),), "after a lucky move: a mine that could have been"))
    signs = [Content.assemble("  ", swatch(look, *sign), " ", means) for sign, means in traits]
    return paragraphs(
        *kinds,
        Content.assemble((f"{rule.name}.", "bold $gold"), " ", rule.describe(view.content))
        if rule
        else "",
        *(fine_print(law, look) for law in board.setup.laws),
        *(fine_print(reading, look) for reading, _ in board.setup.readings),
        joined((symbol_legend(board, look), *signs), "\n"),
        foe_legend(view, look),
        _COAST,
        score_legend(outlook),
    )


def _legend_entry(view: VoyageView, stock: Stock, cursor: Cell, look: Look) -> Content:
    """The kind is the board's own, whose area the island's rule may have changed."""
    content, mine = view.content, stock.kind.id
    entry = content.mines[mine]
    hit = muted(words.hit_words(view, cursor, mine))
    title = Content.assemble((entry.name, "bold $gold"), f" ({stock.count} here)")
    shares_a_line = title.cell_length + hit.cell_length + 2 <= _BESIDE_A_PICTURE
    title = joined((title, hit), "  " if shares_a_line else "\n")
    text = joined((title, _kind_rules(view, stock)), "\n")
    drawing = area_picture(stock.kind, cards.mine_look(content, mine), look)
    return side_by_side((drawing, joined(wrapped(text, _BESIDE_A_PICTURE), "\n")), gap=2)


def _kind_rules(view: VoyageView, stock: Stock) -> str:
    entry = view.content.mines[stock.kind.id]
    if stock.kind.area == entry.kind(stock.kind.id).area:
        return entry.describe(view.content)
    return f"On this island it counts {stock.kind.weight} as drawn."


def _mine_card(view: VoyageView, stock: Stock, cursor: Cell, look: Look) -> Content:
    content, mine = view.content, stock.kind.id
    entry = content.mines[mine]
    return cards.card(
        entry,
        joined((words.hit_words(view, cursor, mine), _kind_rules(view, stock)), "\n"),
        area_picture(stock.kind, cards.mine_look(content, mine), look),
        sign=cards.mine_sign(content, mine, look),
        kind=f"{stock.count} on this island",
    )


def _advice_card(view: VoyageView, explanation: Explanation, look: Look) -> Content:
    board = view.ashore().board
    steps = (f"{number}. {link.words}" for number, link in enumerate(explanation.links, 1))
    overlay = island_overlay(view, {})
    frame = 2 if overlay.fleet.foes else 0
    fits = cell_width(board, overlay) * (board.width + frame) <= _BESIDE_A_PICTURE - 4
    return paragraphs(
        explanation.words,
        joined(steps, "\n"),
        picture(board, look, overlay) if fits else "",
    )


def _cell_card(view: VoyageView, cell: Cell) -> Content:
    board, price = view.ashore().board, words.dig_price(view, cell)
    facts = (_counted_from if board.clue(cell) else _risks)(view, cell)
    return paragraphs(
        words.cell_facts(view, cell), price, joined(facts, "\n"), foes_at(view, cell), muted(_MORE)
    )


def _counted_from(view: VoyageView, cell: Cell) -> Iterator[str]:
    """For each kind, the hidden cells from which it would count toward this clue."""
    board = view.ashore().board
    grid, unknown = board.grid, board.hidden & ~board.known_safe
    if reading := board.setup.reading_at(cell):
        yield sentence(f"unless it is blank, {with_article(reading.name)} shows {reading.words}")
        yield fine_print(reading, Look()).plain
        return
    for stock, left in zip(board.setup.stocks, board.mines_left(), strict=True):
        cells = board.setup.sources(stock.kind, grid.bit(cell)) & stock.zone & unknown
        if cells and left:
            names = listed(map(cell_name, grid.cells(cells)), "or")
            yield sentence(
                f"{with_article(stock.kind.name or stock.kind.id)} at {names} would count here"
            )


def _risks(view: VoyageView, cell: Cell) -> Iterator[str]:
    board = view.ashore().board
    for stock in board.setup.stocks:
        if stock.zone & board.hidden & ~board.known_safe & board.grid.bit(cell):
            mine = view.content.mines[stock.kind.id]
            also = describe_effects(mine.on_hit, view.content)
            hit = words.hit_words(view, cell, stock.kind.id)
            yield f"{mine.name}: {hit} You also {also}." if also else f"{mine.name}: {hit}"


def _island_card(outlook: Outlook) -> Content:
    view = outlook.view
    visit, island = view.ashore().visit, template_of(view)
    twist = island.describe(view.content)
    return cards.card(
        island,
        Content.assemble((f"{visit.goal.capitalize()}. ", "bold"), goal.instruction(view)),
        _WAYS if visit.goal.rules.needs_way else "",
        Content.assemble(("Twist. ", "bold $bad"), twist) if twist else "",
        f"It never needs a guess. Its greatest depth: {cards.DEPTHS[island.tier]}.",
        words.easing_notice(view),
        joined((Content.styled("If you sail now.", "bold"), sailing.terms(outlook))),
    )


def _tide_card(view: VoyageView) -> Content:
    visit = view.ashore().visit
    countdown = f"The next wave comes with dig {costs.storm_countdown(view)} from now."
    return paragraphs(
        Content.styled(f"Tide {visit.tide} of {visit.full_tide}", "bold $tide"),
        "Digs and fires cost tide. Cascades, flags and thinking are free. "
        f"Par, the digs that a careful bot needs for the goal, is {visit.par}.",
        f"With the tide gone you may dig on, but {words.storm_words(view)}. "
        "A dig that would cost 2 tide counts as two.",
        countdown if visit.storm else "",
        "Tide that is left after the goal is paid in coins.",
    )


def _chests_card(view: VoyageView) -> Content:
    lines = (
        f"{cell_name(chest.cell)}: {words.chest_words(view, chest)}, {chest.fate}"
        for chest in view.ashore().visit.chests
    )
    return paragraphs(
        Content.styled("Chests", "bold $gold"),
        "A chest's cell is safe. It is claimed once open ground joins it to the landing, "
        "diagonals included.",
        "Its worth is paid in coins, and added to the haul.",
        joined(lines, "\n"),
    )
