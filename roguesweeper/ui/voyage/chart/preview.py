"""What the player is told about a stop before sailing there."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from textual.content import Content

from roguesweeper.campaign.actions import Travel
from roguesweeper.campaign.ashore.landing import plan_island
from roguesweeper.campaign.forecast import toll_of_action
from roguesweeper.campaign.port import repair_price
from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.powers.tolls import in_words
from roguesweeper.campaign.quotas import Reward, ends_the_voyage, quota_of, rewards_at
from roguesweeper.campaign.state import Stop, VoyageView
from roguesweeper.campaign.stop_terms import terms_of
from roguesweeper.engine.english import counted
from roguesweeper.engine.figures import in_short
from roguesweeper.packs.models.places import Island, StopKind
from roguesweeper.packs.vocabulary.effects import describe_effects
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.ui import cards
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.pictures.likeness import portrait
from roguesweeper.ui.run.inspector import Topic, inspectable, topic_key
from roguesweeper.ui.run.rewards import pay_words, reward_line
from roguesweeper.ui.voyage.chart.places import Place, way_sailed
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
_DOT = " ∙ "
Fact = tuple[str, Content]


def stop_name(view: VoyageView, stop: Stop) -> str:
    if stop.kind is StopKind.EVENT:
        return view.content.events[stop.entry].name
    return stop.entry if stop.kind is StopKind.PORT else stop.template(view.content).name


def shown_name(view: VoyageView, place: Place) -> str:
    """An event keeps its name to itself until it has been met."""
    stop = place.stop(view)
    is_secret = stop.kind is StopKind.EVENT and place not in way_sailed(view)
    return "Who knows?" if is_secret else stop_name(view, stop)


def preview(
    view: VoyageView,
    place: Place,
    look: Look,
    width: int,
    height: int,
    spare: int,
    is_first: bool = False,
) -> list[Content]:
    """As full as the height allows: with flavour, with each mine's rules, or a line a fact.

    `spare` lines are left free, unless the bare facts need them. A player's first chart has
    plainer words, and leaves the rest to the inspector.
    """
    saying = wrapped(flavour(_flavour(view, place)), width)
    full, brief = (
        list(_facts(view, place, look, explained, is_first)) for explained in (True, False)
    )
    choices = (saying + _table(full, width), _table(full, width), saying + _table(brief, width))
    fitting = (lines for lines in (*choices, _table(brief, width)) if len(lines) <= height - spare)
    lines = next(fitting, None) or _squeezed(brief, width, height)
    if len(lines) > height > 0:
        lines[height - 1 :] = [muted("… and more: inspect it for the rest")]
    return [inspectable(line, "stop") for line in lines]


def _squeezed(facts: list[Fact], width: int, height: int) -> list[Content]:
    """Lists lose their tails. Half a goal or a rule is no use, so the bonuses give way to those."""
    cut = [(label, _cut(text, width - _LABELS)) for label, text in facts]
    whole = (_table(kept, width) for kept in (cut, [it for it in cut if it[0] != "Bonus"]))
    rows = [_row(label, text) for label, text in cut]
    is_cut_short = any(row.cell_length > width for row in rows)
    return next((it for it in whole if is_cut_short and len(it) <= height), rows)


def stop_topics(view: VoyageView, place: Place, look: Look) -> Iterator[Topic]:
    content, stop = view.content, place.stop(view)
    yield Topic("stop", shown_name(view, place), partial(_stop_card, view, place, look))
    for mine in stop.mines:
        label = joined((cards.mine_sign(content, mine, look), content.mines[mine].name))
        yield Topic(topic_key("mines", mine), label, partial(cards.mine_card, content, mine, look))
    for foe in dict.fromkeys(stop.foes):
        label = joined((cards.foe_sign(content, foe, look), content.foes[foe].name))
        yield Topic(topic_key("foes", foe), label, partial(cards.foe_card, content, foe, look))
    if stop.rule:
        name = content.rules[stop.rule].name
        yield Topic("rule", name, partial(cards.rule_card, content, stop.rule, look))


def _stop_card(view: VoyageView, place: Place, look: Look) -> Content:
    stop = place.stop(view)
    return paragraphs(
        joined(
            (Content.styled(shown_name(view, place), "bold $gold"), flavour(_flavour(view, place))),
            "\n",
        ),
        joined(_table(list(_facts(view, place, look, explained=False)), 48), "\n"),
        portrait(view.content, stop.template(view.content), look, "$bad")
        if stop.kind is StopKind.BOSS
        else "",
    )


def _flavour(view: VoyageView, place: Place) -> str:
    stop = place.stop(view)
    if stop.kind is StopKind.EVENT:
        return view.content.events[stop.entry].flavour if place in way_sailed(view) else ""
    return "" if stop.kind is StopKind.PORT else stop.template(view.content).flavour


def _facts(
    view: VoyageView, place: Place, look: Look, explained: bool, is_first: bool = False
) -> Iterator[Fact]:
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
        is_met, unknown = place in way_sailed(view), "Something is out there, too far off to tell."
        yield "Event", Content(view.content.events[stop.entry].text if is_met else unknown)
        yield "", muted("A choice. Its costs and odds are stated before you make it.")
    else:
        yield from (_first_terms if is_first else _terms)(view, place)
        yield from _dangers(view, stop, look, explained)
        yield from (_first_pay if is_first else _pay)(view, place)


def _first_terms(view: VoyageView, place: Place) -> Iterator[Fact]:
    stop = place.stop(view)
    island, (tide, hull, _) = stop.template(view.content), terms_of(view, *place)
    feat = island.feat(view.content)
    yield "Goal", Content(f"Dig until {feat}." if feat else island.goal.rules.instruction)
    if tide:
        about = Content.styled(f"About {tide}.", "$tide")
        yield "Tide", joined((about, "A dig spends 1. With none left, digging costs hull."))
    if stop.elite:
        yield "Elite", _elite_terms(view, rewards_at(view, *place))
    if quota := quota_of(view, *place):
        risk = f", or lose up to {hull} hull when you sail on." if hull else "."
        yield "Quota", Content.assemble("Score ", (in_short(quota), "bold"), risk)


def _first_pay(view: VoyageView, place: Place) -> Iterator[Fact]:
    island, pay = place.stop(view).template(view.content), terms_of(view, *place).goal_pay
    goal = joined((coins(pay) if pay else "", "a prize" if island.prize else ""), " and ")
    chests = island.chests and joined((coins(sum(island.chests)), "in chests"))
    yield "Pays", _dotted(goal and goal + " for the goal", chests or "")


def _terms(view: VoyageView, place: Place) -> Iterator[Fact]:
    stop = place.stop(view)
    content, island = view.content, stop.template(view.content)
    marks = island.goal.rules.marks_noun
    aim = f" {counted(island.marks, marks)}" if marks else ""
    goal = Content.assemble((f"{island.goal.rules.sign} {island.goal.capitalize()}", "bold"), aim)
    depth = joined((muted("depth:"), cards.DEPTHS[island.tier]))
    digs, hull, _ = terms_of(view, *place)
    tide = Content.styled(f"about {digs} tide", "$tide") if digs else ""
    yield "Goal", _dotted(goal, f"{island.width}x{island.height}", tide, depth)
    if feat := island.feat(content):
        yield "", Content(f"Dig until {feat}.")
    if stop.elite:
        yield "Elite", _elite_terms(view, rewards_at(view, *place))
    if quota := quota_of(view, *place):
        bare = f"expect {in_short(island.whole_score)} without relics"
        risk = f", or lose up to {hull} hull" if hull else ""
        asked = Content.assemble("score ", (in_short(quota), "bold"), risk)
        yield "Quota", _dotted(asked, muted(bare))


def _dangers(view: VoyageView, stop: Stop, look: Look, explained: bool) -> Iterator[Fact]:
    content, island = view.content, stop.template(view.content)
    percent = plan_island(content, stop, view).recipe.percent
    kinds = [joined((cards.mine_sign(content, m, look), content.mines[m].name)) for m in stop.mines]
    yield "Mines", _dotted(f"{percent}% of the land", *(() if explained else kinds))
    for mine, name in zip(stop.mines, kinds, strict=True) if explained else ():
        yield "", joined((name + ".", muted(content.mines[mine].describe(content))))
    yield from _foe_facts(view, stop, look, explained)
    if stop.rule:
        rule = content.rules[stop.rule]
        yield (
            "Rule",
            joined((Content.styled(f"{rule.name}.", "bold $tide"), muted(rule.describe(content)))),
        )
    if twist := island.describe(content):
        yield "Twist", Content.styled(twist, "$prize")
    for later in stop.stages(content)[1:]:
        stage = later.template(content)
        mines = [content.mines[mine].name for mine in later.mines]
        rule_name = content.rules[later.rule].name if later.rule else ""
        ground = f"{stage.goal.capitalize()} {stage.width}x{stage.height}"
        twist_text = Content.styled(stage.describe(content), "$prize")
        name = Content.styled(content.bosses[stop.entry].terrains[later.stage].name, "bold")
        foes = _foe_names(view, later, look)
        yield (
            "Then",
            _dotted(name, ground, stage.feat(content), *foes, *mines, rule_name, twist_text),
        )


def _pay(view: VoyageView, place: Place) -> Iterator[Fact]:
    stop, rewards = place.stop(view), rewards_at(view, *place)
    island, pay = stop.template(view.content), terms_of(view, *place).goal_pay
    prize = describe_effects(island.prize, view.content)
    win = Content.styled("the voyage is won", "bold $prize")
    first = win if ends_the_voyage(view, stop) else coins(pay) if pay else ""
    yield "Pays", _dotted(first, *_loot(island, stop.relic_chest), prize)
    if bonuses := [reward_line(view, it) for it in rewards if not it.is_elite_prize]:
        yield "Bonus", _dotted(*bonuses)


def _elite_terms(view: VoyageView, rewards: list[Reward]) -> Content:
    prizes = (pay_words(view, reward) for reward in rewards if reward.is_elite_prize)
    return joined(
        (
            "More foes and a higher quota. Meet it:",
            *(Content.styled(it, "bold $prize") for it in prizes),
        )
    )


def _foe_facts(view: VoyageView, stop: Stop, look: Look, explained: bool) -> Iterator[Fact]:
    content, names = view.content, _foe_names(view, stop, look)
    if explained:
        for number, (foe, name) in enumerate(zip(dict.fromkeys(stop.foes), names, strict=True)):
            rules = muted(content.foes[foe].describe(content))
            yield "" if number else "Foes", joined((name + ".", rules))
    elif names:
        yield "Foes", _dotted(*names)


def _foe_names(view: VoyageView, stop: Stop, look: Look) -> list[Content]:
    """Each kind once, with how many come."""
    foes = view.content.foes
    counts = {foe: times * foes[foe].convoy for foe, times in Counter(stop.foes).items()}
    return [
        joined((cards.foe_sign(view.content, foe, look), foes[foe].name, f"×{n}" if n > 1 else ""))
        for foe, n in counts.items()
    ]


def _loot(island: Island, with_relic: bool) -> Iterator[Content]:
    worths = [Content.styled(f"${worth}", "$gold") for worth in sorted(island.chests)]
    if with_relic and worths:
        worths[-1] += Content.styled(" and a ◊ relic", "bold $primary")
    if worths:
        yield joined(("chests", *worths))


def _dotted(*parts: Words) -> Content:
    return joined(parts, muted(_DOT))


def _cut(text: Content, room: int) -> Content:
    """After the last of its parts that fits whole."""
    end = text.plain.rfind(_DOT, 0, room - 1)
    return text[: end + len(_DOT)] + muted("…") if text.cell_length > room and end > 0 else text


def _row(label: str, text: Content) -> Content:
    return Content.assemble(muted(label.ljust(_LABELS)), text)


def _table(facts: list[Fact], width: int) -> list[Content]:
    return [
        _row("" if number else label, line)
        for label, text in facts
        for number, line in enumerate(wrapped(text, width - _LABELS))
    ]
