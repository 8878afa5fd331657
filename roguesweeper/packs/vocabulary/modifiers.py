"""Standing changes to a stat."""

from collections.abc import Iterable
from itertools import groupby
from typing import Annotated, Self

from pydantic import Field, StrictFloat, model_validator

from roguesweeper.engine.english import agree, listed, sentence
from roguesweeper.engine.figures import as_written, in_full
from roguesweeper.packs.fields import Model
from roguesweeper.packs.vocabulary.amounts import Scaled, SignedAmount
from roguesweeper.packs.vocabulary.capacities import INSTEAD, may_fall_unseen
from roguesweeper.packs.vocabulary.conditions import Conditions
from roguesweeper.packs.vocabulary.phrasing import Phrasing
from roguesweeper.packs.vocabulary.stats import CAPACITIES, STATS, Stat
from roguesweeper.packs.vocabulary.word import Names, Word, require

_FACTORS = {0: "nothing", 0.5: "half", 2: "double", 3: "triple", 4: "quadruple"}


class Modifier(Model):
    """All that apply are added, then multiplied; the result is rounded and kept within bounds."""

    stat: Stat
    add: SignedAmount = 0
    multiply: Annotated[StrictFloat, Field(ge=0, le=10, allow_inf_nan=False)] = 1
    conditions: Conditions = Field(default=(), alias="if")

    @model_validator(mode="after")
    def _can_apply(self) -> Self:
        if self.add == 0 and self.multiply == 1:
            raise ValueError("give add, multiply or both")
        if self.multiply != 1 and not STATS[self.stat].scales:
            raise ValueError(f"{self.stat} can be added to, but not multiplied")
        if self.stat in CAPACITIES and may_fall_unseen(self.model_dump()):
            raise ValueError(
                f"{self.stat} could fall here with no warning. It may depend on the gear aboard, "
                f"or rise for good with a deed, a sea or a study; otherwise {INSTEAD}"
            )
        words = [word for word in (self.add, *self.conditions) if isinstance(word, Word)]
        require(words, STATS[self.stat].supplies, f"the stat {self.stat}")
        return self

    def describe(self, names: Names) -> str:
        return describe_modifiers((self,), names)

    def phrasing(self, names: Names) -> Phrasing:
        return Phrasing(self.conditions, STATS[self.stat].noun, names)

    def clauses(self, names: Names) -> list[str]:
        """What it does, without its setting."""
        clauses = self._additions() + ([self._scaling()] if self.multiply != 1 else [])
        if bound := self.bound(names):
            clauses[-1] += f" ({bound})"
        return [self.phrasing(names).folded(clause) for clause in clauses]

    def bound(self, names: Names) -> str:
        """Such as "to at most 8", if a bound of the stat cuts this short all by itself."""
        info, start = STATS[self.stat], names.start_of(self.stat)
        if info.is_switch:
            return ""
        adds = [self.add] if isinstance(self.add, int) else self.add.extremes()
        lowest, highest = (info.low, info.high) if start is None else (start, start)
        unit = "%" if "{size}%" in info.adds else ""
        if (lowest + max(adds)) * self.multiply > info.high:
            return f"to at most {info.high}{unit}"
        # That a price stops at nothing goes without saying.
        if (highest + min(adds)) * self.multiply < info.low and (info.low or not highest):
            return f"to at least {info.low}{unit}"
        return ""

    def _additions(self) -> list[str]:
        if not isinstance(self.add, Scaled):
            return [self._addition(self.add)] if self.add else []
        if self.add.base > 0 and self.add.each > 0:
            return [f"{self._addition(self.add.base)}, {self.add.on_top()}"]
        base = [self._addition(self.add.base)] if self.add.base else []
        return [*base, f"{self._addition(self.add.each)} {self.add.rate()}"]

    def _addition(self, number: int) -> str:
        info = STATS[self.stat]
        clause = info.subtracts if number < 0 and info.subtracts else info.adds
        less = "fewer" if "(s)" in clause else "less"
        more, size = "more" if number > 0 else less, abs(number)
        return agree(clause, number).format(f"{size} {more}", size=size, more=more)

    def _scaling(self) -> str:
        clause = STATS[self.stat].scales
        change = in_full(abs(as_written(self.multiply) - 1) * 100)
        percent = f"{change}% {'more' if self.multiply > 1 else 'less'}"
        if self.multiply == 0 and not clause.endswith("{}"):
            return clause.format("no")
        if self.multiply == 0.5 and not clause.endswith("{}"):
            return clause.format("half the")
        return clause.format(_FACTORS.get(self.multiply, percent))


def describe_modifiers(modifiers: Iterable[Modifier], names: Names) -> str:
    """Neighbours that share a setting share a sentence."""
    sentences = []
    for setting, group in groupby(modifiers, lambda modifier: modifier.phrasing(names).setting):
        clauses = [clause for modifier in group for clause in modifier.clauses(names)]
        sentences += [f"{setting}, {listed(clauses)}"] if setting else clauses
    return " ".join(map(sentence, sentences))
