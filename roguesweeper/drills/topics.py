"""What can be drilled: the named patterns, and the mines and rules of the loaded packs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.kinds import PLAIN
from roguesweeper.engine.laws import Law
from roguesweeper.generator.recipe import Placement, Read, Reshape, RulePart, Special, Totals
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.problems import suggestion
from roguesweeper.solver.grading.grades import InsightPattern

PATTERNS, MINES, RULES = "patterns", "mines", "rules"
PATTERN_OF_PART = {
    Law: InsightPattern.LAW,
    Read: InsightPattern.READING,
    Totals: InsightPattern.LINE_TOTAL,
}
_SPECIAL_MINES = 3


@dataclass(frozen=True)
class Topic:
    table: str
    entry: str
    name: str
    pattern: InsightPattern | None = None
    """What its insights are called, if they are all called the same."""
    special: Special | None = None
    rule: tuple[RulePart, ...] = ()
    members: tuple[Topic, ...] = ()
    """For a pattern that takes a rule, such as `law`, the rules under which it is dealt."""
    id: str = ""
    """What commands call it: the entry's id, or its key if an earlier topic has that id."""

    @property
    def key(self) -> str:
        """Such as `mines.keg`. Unlike the id, it does not depend on which mods are loaded."""
        return f"{self.table}.{self.entry}"

    @property
    def is_plain(self) -> bool:
        """Whether its drills are ordinary Minesweeper."""
        return not (self.special or self.rule or self.members)

    @property
    def is_wide(self) -> bool:
        """Whether its mine counts on many cells, some of them far off."""
        kind = self.special.kind if self.special else PLAIN
        return kind.reaches_far and len(kind.area) >= len(PLAIN.area)

    @property
    def reshapes(self) -> bool:
        """Whether every clue counts an unusual area."""
        return any(isinstance(part, Reshape) for part in self.rule)


def topics_of(content: Content) -> list[Topic]:
    rules = list(_rule_topics(content))
    topics: dict[str, Topic] = {}
    for topic in (*_pattern_topics(rules), *_mine_topics(content), *rules):
        name = topic.key if topic.entry in topics else topic.entry
        topics[name] = replace(topic, id=name)
    return list(topics.values())


def topic_named(name: str, topics: Sequence[Topic]) -> Topic:
    """The topic with that id, key or name on screen, in any case. Raises `BadInput`."""
    by_name = {topic.name.lower(): topic for topic in reversed(topics)}
    by_name |= {known: topic for topic in topics for known in (topic.key, topic.id)}
    if found := by_name.get(name.strip().lower()):
        return found
    advice = suggestion(name, [topic.id for topic in topics])
    raise BadInput(f"there is no drill called {name!r}. {advice}")


def _pattern_topics(rules: Sequence[Topic]) -> Iterator[Topic]:
    for pattern in InsightPattern:
        topic = Topic(PATTERNS, pattern.value, pattern.label, pattern)
        if pattern not in PATTERN_OF_PART.values():
            yield topic
        elif members := tuple(rule for rule in rules if rule.pattern is pattern):
            yield replace(topic, members=members)


def _mine_topics(content: Content) -> Iterator[Topic]:
    """A topic for each kind of mine that counts or lies differently from a plain one."""
    for entry, mine in content.mines.items():
        kind = mine.kind(entry)
        is_special = not kind.is_plain or mine.placement is not Placement.ANYWHERE
        if is_special and entry != content.voyage.plain_mine:
            pattern = InsightPattern.MINE_COUNT if kind.is_plain else None
            special = Special(kind, _SPECIAL_MINES, mine.placement)
            yield Topic(MINES, entry, mine.name, pattern, special)


def _rule_topics(content: Content) -> Iterator[Topic]:
    for entry, rule in content.rules.items():
        parts = tuple(part.for_recipe() for part in rule.parts)
        named = (
            pattern
            for family, pattern in PATTERN_OF_PART.items()
            if any(isinstance(part, family) for part in parts)
        )
        if parts:
            yield Topic(RULES, entry, rule.name, next(named, None), rule=parts)
