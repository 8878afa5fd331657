"""The island in words: the goal's progress, the cell under the cursor, and the terms of sailing."""

from collections.abc import Iterator

from textual.content import Content

from roguesweeper.campaign import ground
from roguesweeper.campaign.ashore import costs, tools
from roguesweeper.campaign.ashore.departure import departure
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.state import Chest, Phase, VoyageView
from roguesweeper.engine.english import counted, listed, ordinal
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.notation import cell_name
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.ui.board.words import cell_shows
from roguesweeper.ui.keys import Keymap
from roguesweeper.ui.widgets.typeset import coins, flavour, joined, muted, paragraphs


def goal_progress(view: VoyageView) -> str:
    return "✓ met" if view.ashore().visit.goal_met else ground.goal_progress(view)


def cell_facts(view: VoyageView, cell: Cell) -> Content:
    shown = Content.assemble((cell_name(cell), "bold"), ": ", cell_shows(view.ashore().board, cell))
    prizes = (Content.styled(fact, "$gold") for fact in _island_facts(view, cell))
    return joined((shown, *prizes), "; ")


def _island_facts(view: VoyageView, cell: Cell) -> Iterator[str]:
    visit, board = view.ashore()
    bit = board.grid.bit(cell)
    if ground.stranded_prizes(view) & bit:
        yield "not yet joined"
    yield from (chest_words(view, chest) for chest in visit.waiting_chests if chest.cell == cell)
    if visit.targets_left & bit:
        yield visit.goal.rules.target_name
    if cell == visit.landing:
        yield "the landing"
    if visit.paved & bit:
        yield "passable"
    if visit.moorings & bit:
        yield "a mooring"


def contents(view: VoyageView, chest: Chest) -> str:
    pays = value(view, Stat.CHEST_PAY, chest.worth, Moment(cell=chest.cell, worth=chest.worth))
    today = f" (now {pays})" if pays != chest.worth else ""
    return f"{chest.worth}{today}{' and a relic' if chest.relic else ''}"


def chest_words(view: VoyageView, chest: Chest) -> str:
    holds = contents(view, chest)
    if chest.heft:
        return f"a strongbox of {holds}, {costs.hoist_tide(view, chest)} tide to hoist"
    return f"a chest of {holds}"


def hoist_price(view: VoyageView, strongbox: Chest) -> str:
    cost = costs.hoist_cost(view, strongbox)
    storm = counted(cost.storm_digs, "storm dig(s)") if cost.storm_digs and not cost.hull else ""
    return listed(filter(None, (_tide_and_hull(cost), storm))) or "nothing"


def _tide_and_hull(cost: costs.Cost) -> str:
    amounts = ((cost.hull, "hull"), (cost.tide, "tide"))
    return listed([f"{amount} {unit}" for amount, unit in amounts if amount])


def dig_price(view: VoyageView, cell: Cell) -> Content:
    """Empty for a cell that cannot be dug."""
    board = view.ashore().board
    if not board.hidden & ~board.flags & board.grid.bit(cell):
        return Content()
    cost = costs.dig_cost(view, cell)
    if cost.hull:
        return Content.styled(f" dig: {_tide_and_hull(cost)} ", "bold reverse $bad")
    if cost.storm_digs:
        tide = f"{cost.tide} tide, " if cost.tide else ""
        heavy = f"counts {cost.storm_digs}, " if cost.tide + cost.storm_digs > 1 else ""
        return Content.styled(f"dig: {tide}{heavy}wave in {costs.storm_countdown(view)}", "$bad")
    return Content.assemble(muted("dig: "), (f"{cost.tide} tide" if cost.tide else "free", "$tide"))


def cursor_line(view: VoyageView, cell: Cell, tool: str | None) -> tuple[Content, Content]:
    """What is at the cell, and the price of a dig there or of the tool being aimed."""
    if tool is None:
        over = view.phase is Phase.ENDED
        return cell_facts(view, cell), Content() if over else dig_price(view, cell)
    if obstacle := tools.obstacle(view, tool, cell):
        return Content.styled(obstacle, "$gold"), Content()
    return cell_facts(view, cell), Content.styled("use: 1 charge", "$primary")


def storm_words(view: VoyageView) -> str:
    interval = value(view, Stat.STORM_INTERVAL)
    return f"every {ordinal(interval) + ' ' if interval > 1 else ''}dig costs 1 hull"


def hit_words(view: VoyageView, cell: Cell, mine: str) -> str:
    return f"Any hit costs {_tide_and_hull(costs.hit_cost(view, cell, mine)) or 'no hull'}."


def sailing_terms(view: VoyageView) -> Content:
    visit, terms = view.ashore().visit, departure(view)
    left = visit.waiting_chests
    worth = f"{counted(len(left), 'chest(s)')} worth {sum(chest.worth for chest in left)}"
    relic = ", and a relic" if any(chest.relic for chest in left) else ""
    behind = f"You leave behind {worth}{relic}." if left else ""
    if strongbox := visit.strongbox_in_reach:
        behind += f" The strongbox is in reach, for {hoist_price(view, strongbox)}."
    if visit.goal_met:
        pay = Content.assemble("Sailing pays ", coins(terms.coins), ".")
        bounty = "Bounty is counted as you leave." if terms.may_pay_bounty else ""
        return paragraphs(joined((pay, bounty)), behind)
    if view.at_boss:
        loss = "Turning from a boss ends the voyage."
    else:
        loss = f"It costs {terms.hull} hull{', which sinks the boat' if terms.ends_voyage else ''}."
    unmet = "The goal is not met, so sailing pays nothing."
    return paragraphs(joined((unmet, Content.styled(loss, "bold $bad"))), behind)


def easing_notice(view: VoyageView) -> Content:
    visit = view.ashore().visit
    changes = [f"with {counted(visit.thinned, 'mine(s)')} fewer"] if visit.thinned else []
    if visit.rule_dropped:
        changes.append("without its rule")
    words = f"So that it needs no guess, this island was dealt {listed(changes)}."
    return Content.styled(words if changes else "", "$gold")


def aiming_words(view: VoyageView, tool: str) -> Content:
    entry = view.content.tools[tool]
    return Content.assemble((f"{entry.name}. ", "bold $primary"), entry.describe(view.content))


def prompt(view: VoyageView, keymap: Keymap) -> Content:
    """What the player can do next, when that is more than to dig on."""
    visit = view.ashore().visit

    def key(action: str, does: str) -> Content:
        return Content.assemble((keymap.label(action), "bold $gold"), " ", does)

    if view.phase is Phase.ENDED:
        return joined((Content.styled("The boat is lost.", "bold $bad"), key("choose", "goes on.")))
    if visit.advice and visit.advice.kind == "where":
        price = costs.hint_price(view)
        return key("hint", f"tells why, for {counted(price, 'coin(s)') if price else 'free'}.")
    if visit.can_finish:
        return joined(("Only trivial digs are left.", key("finish", "makes them for you.")))
    if visit.advice:
        return Content()
    hoist = Content()
    if strongbox := visit.strongbox_in_reach:
        hoist = key("hoist", f"hoists the strongbox for {hoist_price(view, strongbox)}.")
    if visit.goal_met:
        terms = departure(view)
        pay = joined((key("sail", "sails for"), coins(terms.coins)))
        left = [chest.worth for chest in visit.waiting_chests if not chest.in_reach]
        more = f", or dig on: {counted(len(left), 'chest(s)')} left, worth {sum(left)}"
        return joined((hoist, pay + (f"{more}." if left else ".")))
    return hoist


def greeting(view: VoyageView, with_goal: bool) -> Content:
    saying = view.stop.template(view.content).flavour if view.stop else ""
    return joined(
        (view.ashore().visit.goal.rules.instruction if with_goal else "", flavour(saying))
    )
