"""The numbers of the game that modifiers can change."""

from enum import StrEnum
from typing import NamedTuple

from roguesweeper.packs.vocabulary.word import (
    ASHORE,
    AT_CELL,
    AT_CHAIN,
    AT_FOE,
    AT_INSIGHT,
    NOTHING,
    Fact,
    Facts,
)


class Stat(StrEnum):
    MAX_HULL = "max_hull"
    RELIC_SLOTS = "relic_slots"
    TOOL_SLOTS = "tool_slots"
    TOOL_CHARGES = "tool_charges"
    TOOL_REACH = "tool_reach"
    SLACK = "slack"
    BOSS_SLACK = "boss_slack"
    TIDE = "tide"
    DIG_COST = "dig_cost"
    STORM_INTERVAL = "storm_interval"
    HIT_HULL = "hit_hull"
    HIT_TIDE = "hit_tide"
    DESERTION = "desertion"
    CHEST_PAY = "chest_pay"
    SPARE_TIDE_PAY = "spare_tide_pay"
    GOAL_PAY = "goal_pay"
    RELIC_PRICE = "relic_price"
    TOOL_PRICE = "tool_price"
    REPAIR_PRICE = "repair_price"
    REROLL_PRICE = "reroll_price"
    BUYBACK = "buyback"
    PORT_RELICS = "port_relics"
    PORT_TOOLS = "port_tools"
    MINE_PERCENT = "mine_percent"
    SPECIAL_MINES = "special_mines"
    EXTRA_KINDS = "extra_kinds"
    RULE_CHANCE = "rule_chance"
    START_WIND = "start_wind"
    INSIGHT_WIND = "insight_wind"
    WIND_KEPT = "wind_kept"
    GROUND_HAUL = "ground_haul"
    CHEST_HAUL = "chest_haul"
    GOAL_HAUL = "goal_haul"
    QUOTA = "quota"
    SHORTFALL_HULL = "shortfall_hull"
    BONUS_AT = "bonus_at"
    PORT_STUDIES = "port_studies"
    STUDY_PRICE = "study_price"
    SLOT_PRICE = "slot_price"
    IMPROVE_PRICE = "improve_price"
    LIFT_PRICE = "lift_price"
    FIRE_COST = "fire_cost"
    BLAST_FORCE = "blast_force"
    BLAST_HAUL = "blast_haul"
    SINKING_HAUL = "sinking_haul"
    VOLLEY_WIND = "volley_wind"
    BLAST_REACH = "blast_reach"
    CHAIN_LENGTH = "chain_length"
    CHAIN_JUMP = "chain_jump"
    CRATERS_CARRY = "craters_carry"
    CRATERS_REFIRE = "craters_refire"
    FOE_PACE = "foe_pace"
    FOE_PIPS = "foe_pips"
    FOE_DELAY = "foe_delay"
    EXTRA_FOES = "extra_foes"
    LUCK_HITS = "luck_hits"


class StatInfo(NamedTuple):
    adds: str
    """A clause with `{}` for "2 more" or "2 less", or with `{size}` and `{more}` apart."""
    scales: str = ""
    """A clause with `{}` for "double" or "25% less"; empty where multiplying makes no sense."""
    supplies: Facts = NOTHING
    base: str = ""
    """Where the value starts, if not in `[voyage.stats]`."""
    low: int = 0
    high: int = 999
    default: int | None = None
    """The value that it starts from if `[voyage.stats]` may leave it out."""
    subject: str = ""
    """The noun of its clauses, where that does not follow from what it supplies."""
    subtracts: str = ""
    """In place of `adds` for an amount below 0, where "less" will not do."""

    @property
    def is_switch(self) -> bool:
        return (self.low, self.high) == (0, 1)

    @property
    def noun(self) -> str:
        """The noun of its clauses that conditions may name and place."""
        nouns = (
            (Fact.INSIGHT, "insight"),
            (Fact.FOE, "foe"),
            (Fact.TOOL, "tool"),
            (Fact.MINE, "mine"),
            (Fact.CHEST, "chest"),
            (Fact.CELL, "dig"),
        )
        return self.subject or next((noun for fact, noun in nouns if fact in self.supplies), "")


def _switch(on: str, off: str) -> StatInfo:
    """A rule that holds at 1, and not at 0."""
    return StatInfo(on, supplies=ASHORE, high=1, default=0, subtracts=off)


_PLENTY = 999_999
_TOOL = frozenset({Fact.TOOL})
_MINE = AT_CELL | {Fact.MINE}
_BLAST = _MINE | AT_CHAIN

STATS: dict[Stat, StatInfo] = {
    Stat.MAX_HULL: StatInfo("the boat has {} maximum hull", base="the ship's hull", low=1, high=30),
    Stat.RELIC_SLOTS: StatInfo("you have {} relic slot(s)", high=8),
    Stat.TOOL_SLOTS: StatInfo("you have {} tool slot(s)", high=4),
    Stat.TOOL_CHARGES: StatInfo("tools hold {} charge(s)", "", _TOOL, "the tool's charges", 1, 9),
    Stat.TOOL_REACH: StatInfo(
        "tools reach {} cell(s)", "", AT_CELL | _TOOL, "the selector's reach", 1, 9
    ),
    # Below 120% of par, luck starts to decide an ordinary island.
    Stat.SLACK: StatInfo(
        "ordinary islands give {more} tide, by {size}% of par", "", ASHORE, low=120
    ),
    Stat.BOSS_SLACK: StatInfo("bosses give {more} tide, by {size}% of par", "", ASHORE, low=30),
    Stat.TIDE: StatInfo(
        "you land with {} tide", "you land with {} tide", ASHORE, "par times slack", 1
    ),
    Stat.DIG_COST: StatInfo("digs cost {} tide", "digs cost {}", AT_CELL, high=9),
    Stat.STORM_INTERVAL: StatInfo(
        "the storm takes {} dig(s) to cost a hull", "", ASHORE, low=1, high=20
    ),
    Stat.HIT_HULL: StatInfo("hitting a mine costs {} hull", "hitting a mine costs {} hull", _MINE),
    Stat.HIT_TIDE: StatInfo("hitting a mine costs {} tide", "hitting a mine costs {} tide", _MINE),
    Stat.DESERTION: StatInfo(
        "sailing before the goal costs {} hull", "sailing before the goal costs {}", ASHORE
    ),
    Stat.CHEST_PAY: StatInfo(
        "chests pay {} coin(s)", "chests pay {}", AT_CELL | {Fact.CHEST}, "the chest's worth"
    ),
    Stat.SPARE_TIDE_PAY: StatInfo(
        "spare tide pays {} coin(s) in all", "spare tide pays {}", ASHORE, "the tide left"
    ),
    Stat.GOAL_PAY: StatInfo(
        "the goal pays {} coin(s)", "the goal pays {}", ASHORE, "the island's coins"
    ),
    Stat.RELIC_PRICE: StatInfo(
        "relics cost {} coin(s)", "relics cost {}", base="the relic's price", low=1
    ),
    Stat.TOOL_PRICE: StatInfo(
        "tools cost {} coin(s)", "tools cost {}", _TOOL, "the tool's price", 1
    ),
    Stat.REPAIR_PRICE: StatInfo("repairs cost {} coin(s)", "repairs cost {}", low=1),
    Stat.REROLL_PRICE: StatInfo(
        "a port's first reroll costs {} coin(s)", "a port's first reroll costs {}"
    ),
    Stat.BUYBACK: StatInfo("ports buy back for {more}, by {size}% of the price", high=100),
    Stat.PORT_RELICS: StatInfo("ports offer {} relic(s)", high=5),
    Stat.PORT_TOOLS: StatInfo("ports offer {} tool(s)", high=3),
    Stat.MINE_PERCENT: StatInfo(
        "islands are dealt with {} mine(s) per 100 cells",
        base="the island's mine_percent",
        low=5,
        high=30,
    ),
    Stat.SPECIAL_MINES: StatInfo(
        "islands are dealt with {} special mine(s) of each kind",
        base="the kind's share of the mines",
        low=1,
        high=40,
    ),
    Stat.EXTRA_KINDS: StatInfo(
        "ordinary islands with room for it hold {} special kind(s) of mine", high=2, default=0
    ),
    Stat.RULE_CHANCE: StatInfo(
        "ordinary islands are {size}% {more} likely to have a rule", high=100, default=0
    ),
    Stat.START_WIND: StatInfo(
        "you land with {} wind", "you land with {} wind", ASHORE, low=1, high=_PLENTY, default=1
    ),
    Stat.INSIGHT_WIND: StatInfo(
        "insights add {} wind",
        "insights add {} wind",
        AT_INSIGHT,
        "its depth, and the studies of its pattern",
        high=_PLENTY,
    ),
    Stat.WIND_KEPT: StatInfo(
        "a hit or a lucky dig leaves {size}% {more} of the wind",
        "a hit or a lucky dig leaves {} wind",
        ASHORE,
        high=100,
        default=50,
    ),
    Stat.GROUND_HAUL: StatInfo(
        "each cell opened adds {} haul", "each cell opened adds {} haul", ASHORE, default=1
    ),
    Stat.CHEST_HAUL: StatInfo(
        "chests add {} haul",
        "chests add {} haul",
        AT_CELL | {Fact.CHEST},
        "the chest's worth",
        high=_PLENTY,
    ),
    Stat.GOAL_HAUL: StatInfo(
        "the goal adds {} haul", "the goal adds {} haul", ASHORE, high=_PLENTY, default=10
    ),
    Stat.QUOTA: StatInfo(
        "quotas ask {}", "quotas ask {}", base="the sea's share of the island's score", high=10**18
    ),
    Stat.SHORTFALL_HULL: StatInfo(
        "missing the quota costs up to {} hull",
        "missing the quota costs {} hull",
        ASHORE,
        default=4,
    ),
    Stat.BONUS_AT: StatInfo("a bonus needs {size}% {more} of the quota", low=100, default=200),
    Stat.PORT_STUDIES: StatInfo("ports teach {} pattern(s)", high=3, default=0),
    Stat.STUDY_PRICE: StatInfo(
        "a pattern's first study costs {} coin(s)", "studies cost {}", low=1, default=20
    ),
    Stat.SLOT_PRICE: StatInfo(
        "a port's first relic slot costs {} coin(s)", "relic slots cost {}", default=0
    ),
    Stat.IMPROVE_PRICE: StatInfo(
        "improvements cost {} coin(s)", "improvements cost {}", base="its price", low=1
    ),
    Stat.LIFT_PRICE: StatInfo(
        "lifting a curse costs {} coin(s)", "lifting a curse costs {}", base="its price", low=1
    ),
    Stat.FIRE_COST: StatInfo(
        "chains cost {} tide", "chains cost {}", AT_CELL, high=9, default=1, subject="chain"
    ),
    Stat.BLAST_FORCE: StatInfo(
        "mines blast with {} force", "mines blast with {} force", _BLAST, "the mine's weight", 1, 99
    ),
    Stat.BLAST_HAUL: StatInfo(
        "fired mines add {} haul", "fired mines add {} haul", _BLAST, high=_PLENTY, default=1
    ),
    Stat.SINKING_HAUL: StatInfo(
        "sunk foes add {} haul",
        "sunk foes add {} haul",
        AT_CHAIN | AT_FOE,
        "its steps left, times the length of the chain",
        high=_PLENTY,
    ),
    Stat.VOLLEY_WIND: StatInfo(
        "each further foe that one chain sinks adds {} wind",
        "each further foe that one chain sinks adds {} wind",
        AT_CHAIN | AT_FOE,
        high=_PLENTY,
        default=2,
    ),
    Stat.BLAST_REACH: StatInfo(
        "mines blast {size} cell(s) further all round",
        supplies=_BLAST,
        high=2,
        default=0,
        subtracts="mines lose {size} cell(s) of any added reach",
    ),
    Stat.CHAIN_LENGTH: StatInfo(
        "chains count as {size} mine(s) longer",
        "chains count for {} length",
        AT_CHAIN,
        "the number of its mines",
        low=1,
        subject="chain",
        subtracts="chains count as {size} mine(s) shorter",
    ),
    # A mask can be shifted by three cells at most.
    Stat.CHAIN_JUMP: StatInfo(
        "chains jump gaps of {size} cell(s)",
        supplies=ASHORE,
        high=2,
        default=0,
        subtracts="chains jump {} cell(s)",
    ),
    Stat.CRATERS_CARRY: _switch("chains run on through craters", "chains stop at craters"),
    Stat.CRATERS_REFIRE: _switch(
        "you can fire each crater once more, and its chain takes in other craters",
        "craters cannot be fired",
    ),
    # These four are read when an island is planned, so the dealer's proof covers them.
    Stat.FOE_PACE: StatInfo("foes take {} move(s) over each step", low=-8, high=3, default=0),
    Stat.FOE_PIPS: StatInfo("foes take {} hit(s) to sink", low=-19, high=3, default=0),
    Stat.FOE_DELAY: StatInfo(
        "foes set out {size} move(s) later",
        high=9,
        default=0,
        subtracts="any delay to foes is {size} move(s) shorter",
    ),
    Stat.EXTRA_FOES: StatInfo("ordinary islands with foes have {} foe(s)", high=2, default=0),
    Stat.LUCK_HITS: _switch(
        "a dig or a fire that you could not have proved counts as a hit",
        "a lucky move is no hit",
    ),
}

TUNED = tuple(stat for stat, info in STATS.items() if not info.base)
"""The stats whose starting values are set in `[voyage.stats]`."""
CAPACITIES = (Stat.MAX_HULL, Stat.RELIC_SLOTS, Stat.TOOL_SLOTS, Stat.TOOL_CHARGES)
"""The stats that say how much the boat holds. A change in one is felt at once."""
USUAL = {Stat.TOOL_CHARGES: 2, Stat.TOOL_REACH: 1, Stat.MINE_PERCENT: 18, Stat.SPECIAL_MINES: 3}
"""Where some stats that have no one starting value mostly start."""
