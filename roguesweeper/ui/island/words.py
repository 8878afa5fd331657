"""The island in words: the goal's progress, the cell under the cursor, and what to do next."""

from collections.abc import Iterator

from textual.content import Content

from roguesweeper.campaign import ground
from roguesweeper.campaign.ashore import costs, goal, tools
from roguesweeper.campaign.ashore.blasts import chain_rules
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.powers.tolls import in_words
from roguesweeper.campaign.state import Phase, VoyageView
from roguesweeper.campaign.visit import Chest
from roguesweeper.engine.english import counted, listed, ordinal
from roguesweeper.engine.figures import in_short
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.notation import cell_name
from roguesweeper.packs.models.places import Island
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.ui.board.words import cell_shows
from roguesweeper.ui.island.foe_words import foe_facts
from roguesweeper.ui.keys import Keymap
from roguesweeper.ui.widgets.typeset import flavour, joined, muted


def template_of(view: VoyageView) -> Island:
    assert view.stop is not None
    return view.stop.template(view.content)


def stage_name(view: VoyageView, stage: int) -> str:
    assert view.stop is not None
    boss = view.content.bosses[view.stop.entry]
    return boss.stages[stage - 1].name if stage else boss.name


def goal_progress(view: VoyageView) -> str:
    return "✓ met" if view.ashore().visit.goal_met else goal.progress(view)


def cell_facts(view: VoyageView, cell: Cell) -> Content:
    shown = Content.assemble((cell_name(cell), "bold"), ": ", cell_shows(view.ashore().board, cell))
    prizes = (Content.styled(fact, "$gold") for fact in _island_facts(view, cell))
    board = view.ashore().board
    coast = muted("coast") if board.grid.coast & board.hidden & board.grid.bit(cell) else ""
    foes = (Content.styled(fact, "$prize") for fact in dict.fromkeys(foe_facts(view, cell)))
    return joined((shown, *prizes, *foes, coast), "; ")


def _island_facts(view: VoyageView, cell: Cell) -> Iterator[str]:
    visit, board = view.ashore()
    bit = board.grid.bit(cell)
    if ground.stranded_prizes(view) & bit:
        yield "not yet joined"
    yield from (chest_words(view, chest) for chest in visit.waiting_chests if chest.cell == cell)
    yield from (
        f"a chest, {it.fate}" for it in visit.chests if it.cell == cell and it.fate != "waiting"
    )
    if visit.targets_left & bit:
        yield visit.goal.rules.target_name
    if cell == visit.landing:
        yield "the boat's landing"
    if visit.paved & bit:
        yield "passable"
    if visit.fuses & bit:
        yield "a fuse"
    if board.craters & bit and chain_rules(view).loaded & bit:
        yield "it can be fired again"
    if visit.moorings & bit:
        yield "a mooring"


def contents(view: VoyageView, chest: Chest) -> str:
    pays = value(view, Stat.CHEST_PAY, chest.worth, Moment(cell=chest.cell, worth=chest.worth))
    today = f" (now {pays})" if pays != chest.worth else ""
    return f"{chest.worth}{today}{' and a relic' if chest.relic else ''}"


def chest_words(view: VoyageView, chest: Chest) -> str:
    return f"a chest of {contents(view, chest)}"


def _tide_and_hull(cost: costs.Cost) -> str:
    amounts = ((cost.hull, "hull"), (cost.tide, "tide"))
    return listed(
        filter(None, (*(f"{n} {unit}" for n, unit in amounts if n), in_words(cost.besides)))
    )


def price_words(cost: costs.Cost) -> Content:
    """What a fire costs, in short."""
    if cost.hull or cost.besides:
        return Content.styled(_tide_and_hull(cost), "bold $bad")
    if cost.storm_digs:
        return Content.styled("storm", "$bad")
    return Content.styled(f"{cost.tide} tide" if cost.tide else "free", "$tide")


def dig_price(view: VoyageView, cell: Cell) -> Content:
    """Empty for a cell that cannot be dug."""
    board = view.ashore().board
    if not board.hidden & ~board.flags & board.grid.bit(cell):
        return Content()
    cost = costs.dig_cost(view, cell)
    if cost.hull or cost.besides:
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
    if toll := in_words(costs.tool_toll(view, tool, cell)):
        return cell_facts(view, cell), Content.styled(
            f" use: 1 charge, {toll} ", "bold reverse $bad"
        )
    return cell_facts(view, cell), Content.styled("use: 1 charge", "$primary")


def storm_words(view: VoyageView) -> str:
    interval = value(view, Stat.STORM_INTERVAL)
    words = f"every {ordinal(interval) + ' ' if interval > 1 else ''}dig or fire costs 1 hull"
    return f"{words}, and hits each foe" if view.ashore().visit.goal.rules.sinks_foes else words


def hit_words(view: VoyageView, cell: Cell, mine: str) -> str:
    cost, wind = costs.hit_cost(view, cell, mine), costs.slip_wind(view)
    amounts = ((cost.hull, "hull"), (cost.tide, "tide"), (wind, "wind"))
    losses = (f"{in_short(amount)} {unit}" for amount, unit in amounts if amount)
    lost = listed(filter(None, (*losses, in_words(cost.besides))))
    return f"Any hit costs {lost or 'no hull'}."


def easing_notice(view: VoyageView) -> Content:
    visit = view.ashore().visit
    changes = [f"with {counted(visit.thinned, 'mine(s)')} fewer"] if visit.thinned else []
    if visit.rule_dropped:
        changes.append("without its rule")
    away = listed(f"the {view.content.name_of('foes', foe)}" for foe in visit.foes_away)
    notices = (
        f"So that it needs no guess, this island was dealt {listed(changes)}." if changes else "",
        f"So that every foe can be stopped, it was dealt without {away}." if away else "",
    )
    return Content.styled(" ".join(filter(None, notices)), "$gold")


def aiming_words(view: VoyageView, tool: str) -> Content:
    entry = view.content.tools[tool]
    return Content.assemble((f"{entry.name}. ", "bold $primary"), entry.describe(view.content))


def prompt(view: VoyageView, keymap: Keymap, pay: Content) -> Content:
    """What the player can do next, when that is more than to dig on. `pay` is for sailing."""
    visit = view.ashore().visit

    def key(action: str, does: str) -> Content:
        return Content.assemble((keymap.label(action), "bold $gold"), " ", does)

    if view.phase is Phase.ENDED:
        return joined((Content.styled("The boat is lost.", "bold $bad"), key("choose", "goes on.")))
    if visit.advice and visit.advice.kind == "where":
        return key("hint", "tells why, for free.")
    if visit.can_finish:
        return joined(("Only trivial digs are left.", key("finish", "makes them for you.")))
    if visit.advice:
        return Content()
    if visit.goal_met:
        pay = joined((key("sail", "presses on" if view.next_stage else "sails for"), pay))
        left = [chest.worth for chest in visit.waiting_chests]
        more = f", or dig on: {counted(len(left), 'chest(s)')} left, worth {sum(left)}"
        return pay + (f"{more}." if left else ".")
    return Content()


def greeting(view: VoyageView, with_goal: bool, opening: Content | None = None) -> Content:
    """An `opening` takes the place of the island's flavour."""
    saying = view.stop.template(view.content).flavour if view.stop else ""
    return joined((goal.instruction(view) if with_goal else "", opening or flavour(saying)))
