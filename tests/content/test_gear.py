"""What the base pack's relics, tools and ships promise as a design."""

import re
import unicodedata
from collections import Counter
from math import prod

import pytest

from roguesweeper.packs.library import base_content
from roguesweeper.packs.reading.pack import Pack
from roguesweeper.packs.shipped import base_folder
from roguesweeper.packs.terms import Rarity
from roguesweeper.packs.vocabulary.amounts import Measure, Scaled
from roguesweeper.packs.vocabulary.effects.chests import DropChest
from roguesweeper.packs.vocabulary.effects.foes import OnFoes
from roguesweeper.packs.vocabulary.effects.ground import Nearest, Sound, Uncover
from roguesweeper.packs.vocabulary.effects.memory import AddCount
from roguesweeper.packs.vocabulary.effects.score import GainHaul, GainWind, Multiplying, Study
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.ui.look.ascii import to_ascii

CONTENT = base_content()
RELICS = list(CONTENT.relics.values())
WARES = [*RELICS, *CONTENT.tools.values()]
BUILDS = (
    *("Chain", "Crater", "Foe"),
    *("Pattern", "Depth", "Streak", "Route", "Chest", "Clue", "Trade"),
)
FIGHT_RULES = (
    *(Stat.CHAIN_JUMP, Stat.CHAIN_LENGTH, Stat.CRATERS_CARRY, Stat.CRATERS_REFIRE),
    *(Stat.BLAST_REACH, Stat.BLAST_FORCE, Stat.FOE_PACE, Stat.EXTRA_FOES),
)


def does(relic, kind):
    return any(isinstance(effect, kind) for reaction in relic.reactions for effect in reaction.do)


def changes(relic, *stats):
    return any(modifier.stat in stats for modifier in relic.modifiers)


def stages(relic):
    return (relic, *relic.improvements, *filter(None, [relic.curse]))


def count(test):
    return sum(bool(test(relic)) for relic in RELICS)


def test_every_relic_states_its_rarity_its_builds_and_its_flavour():
    assert len(RELICS) >= 115
    for change in Pack(base_folder()).body.changes:
        if change.key.type == "relics":
            assert {"rarity", "tags", "flavour", "glyph"} <= change.data.keys(), change.key
    assert {tag for ware in WARES for tag in ware.tags} == set(BUILDS)
    assert min(Counter(relic.rarity for relic in RELICS)[rarity] for rarity in Rarity) >= 15


def test_relics_improve_grow_bear_curses_repeat_and_wait_in_the_harbour():
    assert count(lambda relic: relic.improvements) >= 40
    assert count(lambda relic: does(relic, AddCount | Study)) >= 12
    assert count(lambda relic: relic.curse) >= 10
    assert count(lambda relic: relic.repeats) >= 2
    assert 20 <= count(lambda relic: relic.pearls) <= 30


def test_two_in_five_of_the_relics_turn_on_insights():
    def turns_on_insights(relic):
        answers = any(reaction.on is Trigger.INSIGHT for reaction in relic.reactions)
        return answers or changes(relic, Stat.INSIGHT_WIND)

    assert count(turns_on_insights) >= 55


def test_forty_relics_turn_on_the_fight_and_twelve_change_a_rule_of_it():
    def changes_a_rule(relic):
        return changes(relic, *FIGHT_RULES) or does(relic, OnFoes | DropChest)

    def turns_on_it(relic):
        return re.search(
            r"\b(foe|crater|[Ff]ired|chain of|a chain|Chains)", relic.describe(CONTENT)
        )

    assert count(turns_on_it) >= 40
    assert count(changes_a_rule) >= 12


def test_no_tool_does_the_thinking():
    tells = Uncover | Sound | Nearest
    assert not [
        it.name for it in CONTENT.tools.values() if any(isinstance(e, tells) for e in it.do)
    ]


def ceiling(reaction):
    """The most by which it can multiply one island's score. No measure passes 100."""
    factor = 1
    for effect in (it for it in reaction.do if isinstance(it, Multiplying)):
        percent = effect.percent
        factor *= effect.by + (percent if isinstance(percent, int) else percent.given(100)) / 100
    once = reaction.on in (Trigger.TALLY, Trigger.GOAL)
    return factor ** (1 if once else reaction.limit.times if reaction.limit else 100)


def test_what_a_relic_can_multiply_by_follows_its_rarity():
    """Factors compound across the rack, so a little more on each is many times the quota."""
    most = {Rarity.COMMON: 1, Rarity.UNCOMMON: 2, Rarity.RARE: 2.5}
    for relic in RELICS:
        for stage in (relic, *relic.improvements):
            allowed = most[relic.rarity] + (0 if stage is relic else 0.6)
            assert prod(map(ceiling, stage.reactions)) <= allowed, relic.name


def test_nothing_waits_for_the_storm():
    for entry in (*WARES, *CONTENT.ranks.values(), *CONTENT.challenges.values()):
        assert "storm" not in entry.describe(CONTENT), entry.name


@pytest.mark.parametrize("food", ["law", "reading", "marked"])
def test_some_relics_feed_on_each_family_of_rule(food):
    def feeds(relic):
        conditions = [it for reaction in relic.reactions for it in reaction.conditions]
        return any(
            food in (*getattr(it, "patterns", ()), getattr(it, "ground", None)) for it in conditions
        )

    assert count(feeds) >= 2


def test_most_relics_ask_where_or_when_and_not_only_how_much():
    def steers(relic):
        powers = (*relic.modifiers, *relic.reactions)
        amounts = [field for it in relic.reactions for effect in it.do for _, field in effect]
        measures = {amount.per for amount in amounts if isinstance(amount, Scaled)}
        return any(it.conditions for it in powers) or measures - {Measure.COUNTER}

    assert count(steers) > 0.8 * len(RELICS)


@pytest.mark.parametrize("build", BUILDS)
def test_a_build_has_haul_wind_and_multipliers_without_spending_a_pearl(build):
    assert sum(build in ware.tags for ware in WARES) >= 12
    assert any(build in tool.tags for tool in CONTENT.tools.values())
    free = [relic for relic in RELICS if build in relic.tags and not relic.pearls]
    winds = (Stat.INSIGHT_WIND, Stat.START_WIND)
    hauls = (Stat.BLAST_HAUL, Stat.SINKING_HAUL, Stat.CHEST_HAUL)
    assert sum(does(relic, GainHaul) or changes(relic, *hauls) for relic in free) >= 2
    assert sum(does(relic, GainWind) or changes(relic, *winds) for relic in free) >= 2
    assert sum(does(relic, Multiplying) for relic in free) >= 2


def test_no_two_rules_texts_are_alike_at_any_level():
    texts = Counter(
        relic.describe_at(CONTENT, level, cursed=True)
        for relic in RELICS
        for level in range(len(relic.improvements) + 1)
    )
    assert [text for text, times in texts.items() if times > 1] == []


def test_each_counter_belongs_to_one_relic():
    effects = (effect for it in RELICS for reaction in it.reactions for effect in reaction.do)
    counters = Counter(effect.counter for effect in effects if isinstance(effect, AddCount))
    assert set(counters.values()) == {1}


def test_no_relic_pays_for_a_lucky_dig_widens_a_tool_or_makes_every_dig_free():
    for relic in RELICS:
        for stage in stages(relic):
            assert all(it.on not in (Trigger.LUCKY, Trigger.HIT) for it in stage.reactions)
            assert not changes(stage, Stat.TOOL_REACH), relic.name
            for it in stage.modifiers:
                is_cheaper = it.stat is Stat.DIG_COST and (it.multiply < 1 or it.add < 0)
                assert it.conditions or not is_cheaper, relic.name


def test_each_ware_has_a_sign_of_its_own_that_is_narrow_and_is_no_key():
    glyphs = [ware.glyph for ware in WARES]
    assert len(set(glyphs)) == len(glyphs)
    for glyph in glyphs:
        assert not glyph.isascii()
        assert unicodedata.east_asian_width(glyph) == "N", glyph
        assert to_ascii(glyph) != "?", glyph
