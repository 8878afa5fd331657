"""The relics and tools aboard, as lines of a panel."""

from collections.abc import Collection, Iterator

from textual.content import Content

from roguesweeper.campaign.items import Item, Rack
from roguesweeper.campaign.powers.sources import relic_powers, repeated
from roguesweeper.campaign.powers.stats import max_charges, slots
from roguesweeper.campaign.powers.uses import progress, uses_left
from roguesweeper.campaign.state import Phase, VoyageView
from roguesweeper.campaign.turn_events import Source
from roguesweeper.engine.english import counted, listed
from roguesweeper.engine.figures import in_short
from roguesweeper.packs.vocabulary.effects.memory import AddCount, SpendCount
from roguesweeper.ui.cards import rules, ware_label
from roguesweeper.ui.run.inspector import inspectable
from roguesweeper.ui.widgets.typeset import joined, muted, pips, plainly_ruled, small_print, spread

RACKS: tuple[Rack, ...] = ("relics", "tools")
LIT = "bold reverse $gold"


def aboard(view: VoyageView, rack: Rack) -> list[Item]:
    return [Item(rack, name) for name in view.held(rack)]


def rack_heading(view: VoyageView, rack: Rack, width: int) -> Content:
    return plainly_ruled(rack.capitalize(), f"{len(view.held(rack))}/{slots(view, rack)}", width)


def held_label(view: VoyageView, item: Item) -> Content:
    """A relic's name is followed by a + for each improvement, and by ! while it is cursed."""
    label = ware_label(view.content, item)
    if item.rack == "tools":
        return label
    if view.is_silenced(item.id):
        return joined((label.stylize("strike $muted"), Content.styled("silenced", "$bad")))
    curse = "!" if view.is_cursed(item.id) else ""
    return Content.assemble(label, ("+" * view.level(item.id), "$good"), (curse, "bold $bad"))


def held_rules(view: VoyageView, item: Item) -> Content:
    """The rules text as it now stands."""
    if item.rack == "tools":
        return rules(view.content, item)
    text = rules(view.content, item, view.level(item.id), view.is_cursed(item.id))
    if item.id not in view.relics or not view.content.relics[item.id].repeats:
        return text
    other = repeated(view, view.relics.index(item.id))
    now = view.content.relics[other].name if other else "nothing"
    return joined((text, Content.styled(f"Now: {now}.", "$primary")))


def ware_line(view: VoyageView, item: Item, width: int, lit: bool = False) -> Content:
    """`lit` shows that it has just had an effect."""
    line = spread(held_label(view, item), standing(view, item), width)
    return inspectable(line.stylize(LIT) if lit else line, *item)


def rules_text(view: VoyageView, item: Item, width: int) -> tuple[Content, ...]:
    return small_print(held_rules(view, item).plain, width)


def standing(view: VoyageView, item: Item) -> Content:
    """A tool's charges, or a relic's counts, at their shortest."""
    if item.rack == "tools":
        return pips(_charges(view, item.id), max_charges(view, item.id), "$primary")
    return joined((short for short, _ in _counts(view, item)), ", ").stylize("$muted")


def _charges(view: VoyageView, tool: str) -> int:
    """Between islands, one that refills on landing is as good as full."""
    refills = view.visit is None and view.content.tools[tool].refill == "island"
    return max_charges(view, tool) if refills else view.tools[tool]


def standing_in_words(view: VoyageView, item: Item) -> Content:
    lines = [long for _, long in _counts(view, item)]
    if item.rack == "tools":
        lines.insert(0, f"Charges: {_charges(view, item.id)} of {max_charges(view, item.id)}.")
    elif fired := view.record.triggered.get(item.id):
        lines.append(f"It has had an effect {counted(fired, 'time(s)')} on this voyage.")
    if item.rack == "relics" and view.is_silenced(item.id):
        lines.insert(0, "It is silenced here, and does nothing.")
    return joined(lines, "\n").stylize("$primary")


def missing_family(view: VoyageView, item: Item) -> str:
    """A warning, if the relic works on a family of tools of which none is aboard."""
    tools = view.content.tools
    # Through the content, whose serialiser is built already. A relic's own takes a frame to build.
    entry = view.content.model_dump(mode="json", include={str(item.rack): {item.id}})
    named = set(_families(entry))
    wanted = sorted(named & {tool.family for tool in tools.values()})
    idle = item.rack == "relics" and not any(tools[tool].family in wanted for tool in view.tools)
    return f"You carry no {listed(wanted, 'or')}." if wanted and idle else ""


def _families(data: object) -> Iterator[str]:
    """The names by which conditions and effects pick out tools."""
    if isinstance(data, dict):
        name = data.get("is" if data.get("check") == "tool" else "family")
        yield from [name] if isinstance(name, str) else []
        data = tuple(data.values())
    for part in data if isinstance(data, tuple | list) else ():
        yield from _families(part)


def rack_lines(view: VoyageView, width: int, height: int, lit: Collection[Source]) -> list[Content]:
    """Both racks, with their rules text if there is room."""

    def lines(explained: bool) -> Iterator[Content]:
        for rack in RACKS:
            yield rack_heading(view, rack, width)
            for item in aboard(view, rack):
                yield ware_line(view, item, width, Source(*item) in lit)
                yield from rules_text(view, item, width) if explained else ()

    full = list(lines(explained=True))
    brief = full if len(full) <= height else list(lines(explained=False))
    if len(brief) > height > 0:
        brief[height - 1 :] = [inspectable(muted("… and more"), "ship")]
    return brief


def _is_between_stops(view: VoyageView) -> bool:
    """What the last island used up is then as good as restored."""
    return view.visit is None and view.phase in (Phase.CHART, Phase.OFFER)


def _counts(view: VoyageView, item: Item) -> Iterator[tuple[str, str]]:
    """Each running count, in short and in words."""
    source, reactions = Source(*item), item.entry(view.content).reactions
    if item.rack == "relics":
        reactions = relic_powers(view, view.relics.index(item.id)).reactions
    for number, reaction in enumerate(reactions):
        left = uses_left(view, source, number, reaction)
        if reaction.limit and reaction.limit.per == "island" and _is_between_stops(view):
            left = reaction.limit.times
        if reaction.every > 1 and left != 0:
            done = progress(view, source, number, reaction)
            yield f"{done}/{reaction.every}", f"Counted so far: {done} of {reaction.every}."
        if limit := reaction.limit:
            short = "spent" if not left else f"{left} left" if reaction.every == 1 else ""
            yield short, f"Uses left: {left} of {limit.times} per {limit.per}."
    effects = (effect for reaction in reactions for effect in reaction.do)
    counters = (effect.counter for effect in effects if isinstance(effect, AddCount | SpendCount))
    for counter in dict.fromkeys(counters):
        held = view.counters.get(counter, 0)
        yield in_short(held) if held else "", f"You hold {counted(held, f'{counter}(s)')}."
