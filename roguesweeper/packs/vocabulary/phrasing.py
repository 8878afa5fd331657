"""Folds conditions into the clause that they narrow, so that rules text reads as English.

"Digs cost 1 more tide", with the condition "on the coast", becomes "digs on the coast cost 1 more
tide", and "you use a tool" with "blast" and "uncovers 3 mines" becomes "a blast uncovers 3 mines".
"""

from collections.abc import Iterable

from roguesweeper.engine.english import agree, listed, with_article
from roguesweeper.packs.vocabulary.conditions import AnyCondition
from roguesweeper.packs.vocabulary.word import ASHORE, Names, Role

_CLAUSES = ("if ", "unless ")


class Phrasing:
    """The conditions of one power, sorted by where they go in a clause about `noun`."""

    def __init__(self, conditions: Iterable[AnyCondition], noun: str, names: Names) -> None:
        self._noun, self._name = noun, ""
        self._is_about_one = False
        """Whether a clause speaks of the noun as "it"."""
        self._words: dict[Role, list[str]] = {role: [] for role in Role}
        for condition in conditions:
            words, role = condition.describe(names), condition.role()
            self._is_about_one |= words.startswith(_CLAUSES) and bool(condition.needs() - ASHORE)
            if role is not Role.NAME:
                words = words.removeprefix(f"in {with_article(noun)} ")
                self._words[role].append(words)
            elif noun == condition.NARROWS and not self._name:
                self._name = words
            else:
                self._words[role].append(condition.proviso(names))

    @property
    def setting(self) -> str:
        """Such as "in the storm"; empty if the power holds at any time."""
        provisos = self._words[Role.NAME]
        # Whole clauses go last, or a phrase after one would seem to belong to it.
        settings = sorted(self._words[Role.SETTING], key=lambda it: it.startswith(_CLAUSES))
        for at in range(len(settings) - 1, 0, -1):
            if settings[at].startswith("with ") and settings[at - 1].startswith("with "):
                settings[at] = settings[at].replace("with", "and", 1)
        return " ".join([*settings, *([f"if {listed(provisos)}"] if provisos else [])])

    def folded(self, clause: str) -> str:
        """The clause, with its noun named and placed."""
        if not self._noun:
            return clause
        name = self._name or f"{self._noun}(s)"
        before, plural, after = clause.partition(f"{self._noun}s ")
        if not plural:
            return clause.replace(with_article(self._noun), self._placed(_one(name)), 1)
        if "(s)" not in name or self._is_about_one:
            verb, _, rest = after.partition(" ")
            return f"{before}{self._placed(_one(name))} {verb}s {rest}"
        every_sort = agree(name, 2).replace(" or ", " and ")
        return f"{before}{self._placed(every_sort)} {after}"

    def told(self, clause: str, doer: str) -> str:
        """As `folded`, but an outcome is told of its `doer`: "a dig opens 6 cells"."""
        if deeds := self._words[Role.DEED]:
            return f"{self._placed(_one(self._name or doer))} {listed(deeds)}"
        return self.folded(clause)

    def _placed(self, subject: str) -> str:
        if not (places := self._words[Role.PLACE]):
            return subject
        return f"{subject} {'aimed ' if self._noun == 'tool' else ''}{listed(places)}"


def _one(name: str) -> str:
    return name if name.startswith("every ") else with_article(agree(name, 1))
