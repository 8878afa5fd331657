"""The panel beside the board. It says as much as its height allows."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import cached_property, lru_cache

from textual.content import Content

from roguesweeper.campaign.ashore import goal
from roguesweeper.campaign.ashore.costs import (
    standing_tolls,
    storm_countdown,
    wave_hull,
)
from roguesweeper.campaign.items import Item
from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.powers.tolls import in_words
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn_events import Event, Source
from roguesweeper.campaign.visit import Chest
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.ui import cards
from roguesweeper.ui.board.layers import haunts
from roguesweeper.ui.board.signs import reading_signs
from roguesweeper.ui.island import words
from roguesweeper.ui.island.foe_panel import FoeLines
from roguesweeper.ui.island.gunnery import Target
from roguesweeper.ui.island.overlay import chest_marker
from roguesweeper.ui.island.topics import rule_in_force
from roguesweeper.ui.island.words import template_of
from roguesweeper.ui.keys import Keymap
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.run import gear
from roguesweeper.ui.run.inspector import inspectable
from roguesweeper.ui.run.narration import fired, score_part
from roguesweeper.ui.widgets.text import clickable
from roguesweeper.ui.widgets.typeset import (
    joined,
    muted,
    pips,
    plainly_ruled,
    ruled,
    small_print,
    spread,
    wrapped,
)

TOOL_KEYS = ("tool_1", "tool_2", "tool_3", "tool_4")
LOW_TIDE = 4
_MOMENTS = {
    Trigger.CHEST: "a chest",
    Trigger.GOAL: "the goal",
    Trigger.CLEAR: "a full clear",
    Trigger.STORM: "the storm",
}


class Detail(IntEnum):
    """Each level adds to those before it."""

    BARE = auto()
    GLYPHS = auto()
    RULE = auto()
    NAMES = auto()
    HEADINGS = auto()
    GOAL = auto()
    GAPS = auto()
    KINDS = auto()
    FOES = auto()
    RELICS = auto()
    TOOLS = auto()


@lru_cache(8)
def _twist_lines(twist: str, width: int, is_lit: bool) -> list[Content]:
    title = Content.styled("! Twist.", gear.LIT if is_lit else "$prize")
    return wrapped(joined((title, muted(twist))), width)


@dataclass(frozen=True)
class Panel:
    view: VoyageView
    look: Look
    keymap: Keymap
    events: Sequence[Event]
    """Those of the last action."""
    aiming: str | None
    width: int
    score: Sequence[Content] = ()
    """Lines to stand first, if there is no room for them over the board."""
    small_prints: dict[object, Sequence[Content]] = field(default_factory=dict)
    """Rules text takes long to write, so a screen hands every panel the same store of it."""
    target: Target | None = None
    """The chain that is previewed."""
    _foe_lines: dict[bool, list[Content]] = field(default_factory=dict, init=False)

    @cached_property
    def fired(self) -> list[Source]:
        return fired(self.events)

    @property
    def _has_foes(self) -> bool:
        """Or has had any, so that the panel keeps its shape."""
        return bool(self.view.ashore().visit.fleet.numbered)

    @property
    def _goal_name(self) -> str:
        return self.view.ashore().visit.goal.capitalize()

    def _spells_out_foes(self, detail: Detail) -> bool:
        return detail >= Detail.FOES

    def lines(self, detail: Detail) -> list[Content]:
        lines = [*self.score]
        for part in (self._goal, self._foes, self._mines, self._relics, self._tools):
            section = list(part(detail))
            if detail >= Detail.GAPS and lines and section:
                lines.append(Content())
            lines += section
        return lines

    def most_detail(self, height: int) -> Detail:
        fitting = bisect_right(list(Detail), height, key=lambda detail: len(self.lines(detail)))
        return Detail(max(fitting, Detail.BARE))

    def _goal(self, detail: Detail) -> Iterator[Content]:
        visit = self.view.ashore().visit
        tone = "bold $good" if visit.goal_met else "bold $foreground"
        progress = Content.styled(words.goal_progress(self.view), tone)
        yield inspectable(ruled(self._goal_name, progress, self.width), "island")
        usual = goal.instruction(self.view) if detail >= Detail.GOAL else ""
        if asked := goal.feat(self.view) or usual:
            yield from small_print(asked, self.width, indent=0)
        if visit.has_tide:
            yield inspectable(self._storm() if visit.storm else self._tide(), "tide")
        # The board shows them too, so they are the first to make room for foes.
        if visit.chests and detail >= (Detail.KINDS if self._has_foes else Detail.GOAL):
            chests = self._chests()
            label = "chests" if chests.cell_length + len("chests") < self.width else ""
            yield inspectable(spread(label, chests, self.width), "chests")
        for trigger, toll in standing_tolls(self.view).items():
            warning = f"! {_MOMENTS[trigger]} costs {in_words(toll)}"
            yield from wrapped(Content.styled(warning, "$bad"), self.width)

    def _tide(self) -> Content:
        visit = self.view.ashore().visit
        tone = "$tide" if visit.tide > LOW_TIDE else "$bad"
        label = Content.assemble("tide ", (f"{visit.tide:<2}", f"bold {tone}"), " ")
        room = self.width - label.cell_length
        full = min(room, -(-room * visit.tide // max(1, visit.full_tide)))
        return label + pips(full, room, tone, "█░" if not self.look.ascii else "#.")

    def _storm(self) -> Content:
        digs, interval = storm_countdown(self.view), value(self.view, Stat.STORM_INTERVAL)
        hull = wave_hull(self.view)
        when = f"next dig: −{hull} hull" if digs == 1 else f"wave in {digs} digs"
        line = Content.assemble(("STORM", "bold reverse $bad"), " ", (when, "bold $bad"))
        gauge = pips(interval - digs, interval, "$bad")
        fits = line.cell_length + interval < self.width
        return spread(line, gauge if fits else "", self.width)

    def _chests(self) -> Content:
        visit = self.view.ashore().visit
        return joined(self._worth(chest) for chest in visit.chests)

    def _worth(self, chest: Chest) -> Content:
        marker = chest_marker(chest)
        tone = f"bold ${marker.tone}" if chest.fate == "waiting" else "strike $muted"
        return Content.styled(f"{marker.sign}{chest.worth}", tone)

    def _foes(self, detail: Detail) -> Iterator[Content]:
        if not self.view.ashore().visit.fleet.foes:
            return
        foes, named = (
            FoeLines(self.view, self.look, self.width, self.target),
            detail >= Detail.NAMES,
        )
        if self._spells_out_foes(detail):
            yield from foes.spelled_out()
            return
        if detail >= Detail.HEADINGS:
            yield foes.heading()
        if named not in self._foe_lines:
            self._foe_lines[named] = list(foes.lines(named))
        yield from self._foe_lines[named]

    def _mines(self, detail: Detail) -> Iterator[Content]:
        board, content = self.view.ashore().board, self.view.content
        if detail >= Detail.HEADINGS:
            unflagged = sum(board.mines_left()) - board.flags.bit_count()
            note = f"{unflagged} unflagged" if unflagged >= 0 else "too many flags"
            heading = plainly_ruled("Mines", note, self.width)
            yield inspectable(heading, "mines", board.setup.stocks[0].kind.id)
        # With only plain mines the heading says it all, and foes have a use for the line.
        is_said = detail >= Detail.HEADINGS and board.setup.is_plain and self._has_foes
        for place, stock in enumerate(() if is_said else board.setup.stocks):
            left, named = board.mines_left()[place], board.flags_of(place).bit_count()
            mine = content.mines[stock.kind.id]
            weight = muted(f"counts {mine.weight}") if mine.weight != 1 else ""
            label = joined((cards.mine_sign(content, stock.kind.id, self.look), mine.name, weight))
            count = Content.styled(str(left - named), "bold" if named <= left else "bold $bad")
            line = spread(
                label, joined((count, muted(f"/{left}") if named else ""), ""), self.width
            )
            yield inspectable(line, "mines", stock.kind.id)
            if signs := [haunt.sign for haunt, _, kinds in haunts(board) if stock.kind in kinds]:
                yield muted(f"  lies only under {' '.join(signs)}")
            if detail >= Detail.KINDS and stock.kind.id != content.voyage.plain_mine:
                yield from small_print(mine.describe(content), self.width)
        if name := rule_in_force(self.view):
            rule = content.rules[name]
            sign = Content.styled("".join(reading_signs(board.setup)) or "≈", "$tide")
            yield inspectable(spread(joined((sign, rule.name)), muted("rule"), self.width), "rule")
            if detail >= Detail.RULE:
                indent = 2 if detail >= Detail.KINDS else 0
                yield from small_print(rule.describe(content), self.width, indent)
        yield from self._twist()

    def _twist(self) -> Iterator[Content]:
        """In full, whatever else must give way."""
        if twist := template_of(self.view).describe(self.view.content):
            is_lit = any(source.table in ("bosses", "islands") for source in self.fired)
            for line in _twist_lines(twist, self.width, is_lit):
                yield inspectable(line, "island")

    def _relics(self, detail: Detail) -> Iterator[Content]:
        relics = gear.aboard(self.view, "relics")
        if relics and detail < Detail.NAMES:
            yield joined((muted("relics"), *map(self._glyph, relics)))
        elif relics:
            if detail >= Detail.HEADINGS:
                yield gear.rack_heading(self.view, "relics", self.width)
            for relic in relics:
                yield self._relic(relic)
                if detail >= Detail.RELICS:
                    yield from self._rules_text(relic)

    def _rules_text(self, item: Item) -> Sequence[Content]:
        view = self.view
        key = item, self.width, view.relics, view.level(item.id), view.lifted, view.stage
        if key not in self.small_prints:
            self.small_prints[key] = gear.rules_text(view, item, self.width)
        return self.small_prints[key]

    def _relic(self, relic: Item) -> Content:
        """One that has just scored shows its part in place of its counts."""
        lit = Source(*relic) in self.fired
        if lit and (part := score_part(self.events, Source(*relic))):
            line = spread(cards.ware_label(self.view.content, relic).plain, part.plain, self.width)
            return inspectable(line.stylize(gear.LIT), *relic)
        if self.view.is_silenced(relic.id):
            name = Content.styled(cards.ware_label(self.view.content, relic).plain, "strike $muted")
            return inspectable(spread(name, Content.styled("silenced", "$bad"), self.width), *relic)
        return gear.ware_line(self.view, relic, self.width, lit)

    def _glyph(self, relic: Item) -> Content:
        tone = "strike $muted" if self.view.is_silenced(relic.id) else "$primary"
        tone = gear.LIT if Source(*relic) in self.fired else tone
        return inspectable(Content.styled(relic.entry(self.view.content).glyph, tone), *relic)

    def _tool_in_short(self, action: str, tool: Item) -> Content:
        key = Content.styled(self.keymap.label(action), "bold $gold")
        tone = "$primary" if self.view.tools[tool.id] else "$muted"
        glyph = Content.styled(tool.entry(self.view.content).glyph, tone)
        return clickable(key + glyph, action)

    def _tools(self, detail: Detail) -> Iterator[Content]:
        tools = gear.aboard(self.view, "tools")
        if tools and detail is Detail.BARE:
            yield joined((muted("tools"), *map(self._tool_in_short, TOOL_KEYS, tools)))
            return
        if tools and detail >= Detail.HEADINGS:
            yield gear.rack_heading(self.view, "tools", self.width)
        for action, tool in zip(TOOL_KEYS, tools, strict=False):
            name = tool.entry(self.view.content).name
            label = Content.assemble(
                (self.keymap.label(action), "bold $gold"),
                " ",
                name if self.view.tools[tool.id] else muted(name),
            )
            line = spread(label, gear.standing(self.view, tool), self.width)
            if tool.id == self.aiming:
                line = line.stylize("bold reverse $primary")
            yield clickable(line.stylize(gear.LIT) if Source(*tool) in self.fired else line, action)
            if detail >= Detail.TOOLS:
                yield from self._rules_text(tool)
