"""What the player is told about a stop before sailing there."""

from collections.abc import Iterator
from functools import partial

from textual.content import Content

from roguesweeper.campaign.actions import Travel
from roguesweeper.campaign.ashore.landing import plan_island
from roguesweeper.campaign.forecast import toll_of_action
from roguesweeper.campaign.port import repair_price
from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.powers.tolls import in_words
from roguesweeper.campaign.quotas import bonus_score, quota_of
from roguesweeper.campaign.state import Stop, VoyageView
from roguesweeper.campaign.stop_terms import terms_of
from roguesweeper.engine.english import counted
from roguesweeper.engine.figures import in_short
from roguesweeper.packs.models.places import Island, StopKind
from roguesweeper.packs.vocabulary.effects import describe_effects
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.ui import cards
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.run.inspector import Topic, inspectable, topic_key
from roguesweeper.ui.voyage.chart.places import Place
from roguesweeper.ui.widgets.typeset import (
    Words,
    coins,
    flavour,
    joined,
    muted,
    paragraphs,
    wrapped,
)

_LABELS = 7
Fact = tuple[str, Content]


def stop_name(view: VoyageView, stop: Stop) -> str:
    if stop.kind is StopKind.EVENT:
        return view.content.events[stop.entry].name
    return stop.entry if stop.kind is StopKind.PORT else stop.template(view.content).name


def preview(
    view: VoyageView, place: Place, look: Look, width: int, height: int, spare: int
) -> list[Content]:
    """As full as the height allows: with flavour, with each mine's rules, or a line a fact.

    `spare` lines are left free, unless the bare facts need them.
    """
    saying = wrapped(flavour(_flavour(view, place.stop(view))), width)
    full, brief = (list(_facts(view, place, look, explained)) for explained in (True, False))
    choices = (saying + _table(full, width), _table(full, width), saying + _table(brief, width))
    fitting = (lines for lines in (*choices, _table(brief, width)) if len(lines) <= height - spare)
    lines = next(fitting, None) or [_row(*fact) for fact in brief]
    if len(lines) > height > 0:
        lines[height - 1 :] = [muted("… and more: inspect it for the rest")]
    return [inspectable(line, "stop") for line in lines]


def stop_topics(view: VoyageView, place: Place, look: Look) -> Iterator[Topic]:
    content, stop = view.content, place.stop(view)
    yield Topic("stop", stop_name(view, stop), partial(_stop_card, view, place, look))
    for mine in stop.mines:
        label = joined((cards.mine_sign(content, mine, look), content.mines[mine].name))
        yield Topic(topic_key("mines", mine), label, partial(cards.mine_card, content, mine, look))
    if stop.rule:
        name = content.rules[stop.rule].name
        yield Topic("rule", name, partial(cards.rule_card, content, stop.rule, look))


def _stop_card(view: VoyageView, place: Place, look: Look) -> Content:
    stop = place.stop(view)
    return paragraphs(
        joined(
            (Content.styled(stop_name(view, stop), "bold $gold"), flavour(_flavour(view, stop))),
            "\n",
        ),
        joined(_table(list(_facts(view, place, look, explained=False)), 48), "\n"),
        cards.art(stop.template(view.content), "$bad") if stop.kind is StopKind.BOSS else "",
    )


def _flavour(view: VoyageView, stop: Stop) -> str:
    if stop.kind is StopKind.EVENT:
        return view.content.events[stop.entry].flavour
    return "" if stop.kind is StopKind.PORT else stop.template(view.content).flavour


def _facts(view: VoyageView, place: Place, look: Look, explained: bool) -> Iterator[Fact]:
    stop = place.stop(view)
    is_next = place.step == len(view.path)
    if toll := is_next and in_words(toll_of_action(view, Travel(place.lane))):
        yield "Costs", Content.styled(f"{toll}, on arriving.", "bold $bad")
    if stop.kind is StopKind.PORT:
        relics, tools = value(view, Stat.PORT_RELICS), value(view, Stat.PORT_TOOLS)
        stock = f"{counted(relics, 'relic(s)')} and {counted(tools, 'tool(s)')}"
        yield "Sells", Content(f"{stock}, and buys yours back.")
        yield "Mends", joined(("hull, at", coins(repair_price(view)), "each."))
        yield "Also", Content("improves relics, lifts curses, teaches studies and sells slots.")
    elif stop.kind is StopKind.EVENT:
        yield "Event", Content(view.content.events[stop.entry].text)
        yield "", muted("A choice. Its costs and odds are stated before you make it.")
    else:
        yield from _island_facts(view, place, look, explained)


def _island_facts(view: VoyageView, place: Place, look: Look, explained: bool) -> Iterator[Fact]:
    stop = place.stop(view)
    content, island = view.content, stop.template(view.content)
    marks = island.goal.rules.marks_noun
    aim = f" {counted(island.marks, marks)}" if marks else ""
    goal = Content.assemble((island.goal.capitalize(), "bold"), aim)
    gloss = muted(f"({cards.TIERS[island.tier]})") if explained else ""
    tier = joined((f"tier {island.tier}", gloss))
    digs, hull, pay = terms_of(view, *place)
    tide = Content.styled(f"about {digs} tide", "$tide") if digs else ""
    yield "Goal", _dotted(goal, f"{island.width}x{island.height}", tide, tier)
    if feat := island.feat(content):
        yield "", Content(f"Dig until {feat}.")
    if quota := quota_of(view, *place):
        bare = f"expect {in_short(island.whole_score)} without relics"
        risk = Content.styled(f"falling short costs up to {hull} hull", "$bad") if hull else ""
        yield "Quota", _dotted(Content.styled(in_short(quota), "bold"), muted(bare), risk)

    percent = plan_island(content, stop, view).recipe.percent
    kinds = [joined((cards.mine_sign(content, m, look), content.mines[m].name)) for m in stop.mines]
    yield "Mines", _dotted(f"{percent}% of the land", *(() if explained else kinds))
    for mine, name in zip(stop.mines, kinds, strict=True) if explained else ():
        yield "", joined((name + ".", muted(content.mines[mine].describe(content))))
    if stop.rule:
        rule = content.rules[stop.rule]
        yield (
            "Rule",
            joined((Content.styled(f"{rule.name}.", "bold $tide"), muted(rule.describe(content)))),
        )
    if twist := island.describe(content):
        yield "Twist", Content.styled(twist, "$bad")
    for later in stop.stages(content)[1:]:
        stage = later.template(content)
        mines = [content.mines[mine].name for mine in later.mines]
        rule_name = content.rules[later.rule].name if later.rule else ""
        ground = f"{stage.goal.capitalize()} {stage.width}x{stage.height}"
        twist_text = Content.styled(stage.describe(content), "$bad")
        name = Content.styled(content.bosses[stop.entry].terrains[later.stage].name, "bold")
        yield "Then", _dotted(name, ground, stage.feat(content), *mines, rule_name, twist_text)
    prize = describe_effects(island.prize, content)
    yield (
        "Pays",
        _dotted(coins(pay), *_loot(island, stop.relic_chest), prize),
    )
    if needed := bonus_score(view, *place):
        score = Content.styled(f"at {in_short(needed)}:", "bold")
        yield (
            "Bonus",
            joined((score, Content.styled(describe_effects(island.bonus, content), "$good"))),
        )


def _loot(island: Island, with_relic: bool) -> Iterator[Content]:
    worths = [Content.styled(f"${worth}", "$gold") for worth in sorted(island.chests)]
    if with_relic and worths:
        worths[-1] += Content.styled(" and a ◊ relic", "bold $primary")
    if worths:
        yield joined(("chests", *worths))


def _dotted(*parts: Words) -> Content:
    return joined(parts, muted(" ∙ "))


def _row(label: str, text: Content) -> Content:
    return Content.assemble(muted(label.ljust(_LABELS)), text)


def _table(facts: list[Fact], width: int) -> list[Content]:
    return [
        _row("" if number else label, line)
        for label, text in facts
        for number, line in enumerate(wrapped(text, width - _LABELS))
    ]
