"""The full description, as styled text, of a mine, foe, rule, relic, tool, ship or rank."""

from textual.content import Content

from roguesweeper.campaign.items import Item
from roguesweeper.engine.english import counted, listed
from roguesweeper.packs.models.content import Content as Packs
from roguesweeper.packs.models.entry import Entry
from roguesweeper.packs.models.gear import Relic, Tool
from roguesweeper.packs.terms import Rarity
from roguesweeper.packs.vocabulary.effects.base import Aimed
from roguesweeper.ui.board.overlay import FoeLook, MineLook
from roguesweeper.ui.look.colours import BLACK, legible
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.pictures.likeness import portrait
from roguesweeper.ui.widgets.typeset import Words, flavour, joined, muted, paragraphs, side_by_side

_FIGURE_SIGNS = str.maketrans("ox.", "◉█∙")
_NARROWEST_PAGE = 46
DEPTHS = {1: "one clue at a time", 2: "two clues together", 3: "several clues, or the count"}
_RARITY_TONES = {Rarity.COMMON: "$primary", Rarity.UNCOMMON: "$good", Rarity.RARE: "$prize"}


def card(entry: Entry, *parts: Words, sign: Words = "", kind: str = "") -> Content:
    title = joined((sign, Content.styled(entry.name, "bold $gold"), muted(kind and f" {kind}")))
    return paragraphs(joined((title, flavour(entry.flavour)), "\n"), *parts)


def mine_look(content: Packs, mine: str) -> MineLook:
    return MineLook(content.mines[mine].glyph, content.mines[mine].colour)


def mine_sign(content: Packs, mine: str, look: Look) -> Content:
    """As the board draws it."""
    entry = content.mines[mine]
    glyph = entry.symbol if look.ascii else entry.glyph or entry.symbol.replace("*", "✱")
    own_colour = entry.colour if look.palette.dark else None
    return Content.styled(glyph, f"bold {own_colour or '$bad'}")


def mine_card(content: Packs, mine: str, look: Look) -> Content:
    # Diagrams bring in the board's drawing, which the chart's first frame does without.
    from roguesweeper.ui.pictures.diagrams import area_picture, worked_mine

    entry = content.mines[mine]
    draw = area_picture if mine == content.voyage.plain_mine else worked_mine
    drawing = draw(entry.kind(mine), mine_look(content, mine), look)
    return card(entry, entry.describe(content), drawing, sign=mine_sign(content, mine, look))


def foe_look(content: Packs, foe: str) -> FoeLook:
    entry = content.foes[foe]
    return FoeLook(entry.symbol, entry.glyph, entry.colour, entry.friend)


def foe_looks(content: Packs) -> dict[str, FoeLook]:
    """For an `Overlay`."""
    return {foe: foe_look(content, foe) for foe in content.foes}


def foe_sign(content: Packs, foe: str, look: Look) -> Content:
    """Its glyph on its colour, as the board draws it."""
    own = foe_look(content, foe)
    return Content.styled(own.sign(look.ascii) + " ", foe_style(own))


def foe_style(foe: FoeLook) -> str:
    if foe.colour:
        return f"bold reverse {foe.colour} on {legible(BLACK, foe.colour)}"
    return "bold reverse $good" if foe.is_friend else "bold reverse $bad"


def foe_card(content: Packs, foe: str, look: Look, *more: Words, pictured: bool = True) -> Content:
    from roguesweeper.ui.pictures.diagrams import foe_picture

    entry = content.foes[foe]
    drawing = foe_picture(content.foe_kind(foe), foe_look(content, foe), look)
    if pictured and (likeness := portrait(content, entry, look, "$bad")):
        beside = side_by_side((likeness, drawing))
        fits = beside.split("\n")[0].cell_length <= _NARROWEST_PAGE
        drawing = beside if fits else paragraphs(drawing, likeness)
    kind = "a friend" if entry.friend else "a foe"
    return card(
        entry, entry.describe(content), drawing, *more, sign=foe_sign(content, foe, look), kind=kind
    )


def rule_card(content: Packs, rule: str, look: Look) -> Content:
    from roguesweeper.ui.pictures.diagrams import worked_rule

    entry = content.rules[rule]
    return card(entry, entry.describe(content), *(worked_rule(part, look) for part in entry.parts))


def ware_card(
    content: Packs, item: Item, *more: Words, level: int = 0, cursed: bool = True
) -> Content:
    """`level` is how often a relic has been improved, and `cursed` whether a curse still holds."""
    entry = item.entry(content)
    kind = joined((rarity(content, item), "relic")).plain
    if isinstance(entry, Tool):
        kind = f"{entry.family}, {counted(entry.charges, 'charge(s)')}"
    facts = [f"Goes well with {listed(entry.tags)} relics." if entry.tags else ""]
    if isinstance(entry, Relic):
        if entry.improvements:
            facts.append(f"Level {level + 1} of {len(entry.improvements) + 1}.")
        if entry.curse and not cursed:
            facts.append("Its curse is lifted.")
    words, notes = rules(content, item, level, cursed), joined(facts).stylize("$muted")
    return card(
        entry, words, *_figures(entry), *more, notes, sign=_ware_sign(content, item), kind=kind
    )


def _figures(entry: Entry) -> list[Content]:
    """A tool's drawn areas, with the cell aimed at in the middle."""
    effects = entry.do if isinstance(entry, Tool) else ()
    areas = dict.fromkeys(it.cells.area for it in effects if isinstance(it, Aimed))
    pictures = ("\n".join(" ".join(row) for row in area) for area in areas if area)
    return [Content.styled(it.translate(_FIGURE_SIGNS), "$primary") for it in pictures]


def rules(content: Packs, item: Item, level: int = 0, cursed: bool = True) -> Content:
    """A ware's rules text, with any curse standing out."""
    entry = item.entry(content)
    if not isinstance(entry, Relic):
        return Content(entry.describe(content))
    text = Content(entry.describe_at(content, level, cursed))
    return text.stylize("$bad", len(entry.describe_at(content, level, cursed=False)))


def rarity(content: Packs, item: Item) -> Content:
    """Nothing for a tool."""
    if item.rack == "tools":
        return Content()
    grade = item.entry(content).rarity
    return Content.styled(grade.value, "" if grade is Rarity.COMMON else _RARITY_TONES[grade])


def ware_label(content: Packs, item: Item) -> Content:
    return Content.assemble(_ware_sign(content, item), " ", item.entry(content).name)


def _ware_sign(content: Packs, item: Item) -> Content:
    entry = item.entry(content)
    return Content.styled(entry.glyph, _RARITY_TONES[entry.rarity])


def ship_card(content: Packs, ship: str, *more: Words, with_gear: bool = True) -> Content:
    entry = content.ships[ship]
    start = f"Sets out with {entry.hull} hull and {counted(entry.coins, 'coin(s)')}."
    gear = [Item("relics", name) for name in entry.relics]
    gear += [Item("tools", name) for name in entry.tools]
    carried = (
        Content.assemble(
            ware_label(content, item), ". ", muted(item.entry(content).describe(content))
        )
        for item in gear
        if with_gear
    )
    return card(entry, joined((start, entry.describe(content))), joined(carried, "\n"), *more)


def rank_name(content: Packs, level: int) -> str:
    names = [rank.name for rank in content.ranks.values() if rank.level == level]
    return ", ".join((f"Rank {level}", *names[:1]))


def quota_growth(content: Packs, level: int) -> str:
    """Against rank 0, from the mildest sea to the steepest; nothing if they are the same."""
    rises = {content.seas[sea].quota_per_rank for sea in content.voyage.seas}
    ends = dict.fromkeys(f"×{(1 + rise / 100) ** level:.2f}" for rise in (min(rises), max(rises)))
    return f"quotas {' to '.join(ends)}" if level and any(rises) else ""


def handicaps(content: Packs, level: int) -> Content:
    """Those of that rank and of every lower one."""
    ranks = sorted(content.ranks.values(), key=lambda rank: rank.level)
    lines = (
        Content.assemble((f"{rank.level} ", "$primary"), words)
        for rank in ranks
        if rank.level <= level and (words := rank.describe(content))
    )
    return joined(lines, "\n") or Content("No handicap.")
