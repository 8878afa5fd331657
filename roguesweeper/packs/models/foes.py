"""Kinds of foe."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field, StrictBool, StrictInt, StrictStr, model_validator

from roguesweeper.engine.english import counted, listed, sentence, times, with_article
from roguesweeper.foes.kinds import Act, FoeAim, FoeKind, Side
from roguesweeper.packs.fields import MAX_LIST, BoardGlyph, Colour, FoeId, Model
from roguesweeper.packs.models.entry import Passing, Seas
from roguesweeper.packs.models.sprites import Pictured
from roguesweeper.packs.models.story import Speech
from roguesweeper.packs.vocabulary.effects import Effects, describe_effects
from roguesweeper.packs.vocabulary.pictures import Picture, area_of
from roguesweeper.packs.vocabulary.word import AT_FOE, Names, supplied_by

MAX_FOES = 5
"""The most that an island can name."""

_Steps = Annotated[StrictInt, Field(ge=3, le=30)]
_AIMS = {
    FoeAim.CHEST: "a chest",
    FoeAim.CACHE: "a cache",
    FoeAim.COAST: "the far coast",
    FoeAim.BOAT: "the boat",
}


class FoeAct(Model):
    """One thing that a foe does in its turn, which may be to wait. The next is always shown."""

    steps: Annotated[StrictInt, Field(ge=0, le=3)] = 0
    """How far it goes along its path."""
    sends: FoeId | None = None
    """A foe that sets out from where this one stands, along the rest of its path."""
    shields: Side | None = None
    """Mines that lie to this side of it do no harm, until it shields another."""
    dives: StrictBool = False
    """Whether it is out of the reach of blasts until its next act."""
    mends: Annotated[StrictInt, Field(ge=0, le=9)] = 0
    """How many of its lost pips it gets back."""
    do: Annotated[Effects, supplied_by("an act", AT_FOE)] = ()

    def describe(self, names: Names) -> str:
        """To follow "it"."""
        parts = (
            self.steps and f"takes {counted(self.steps, 'step(s)')}",
            self.sends and f"sends {with_article(names.name_of('foes', self.sends))}",
            self.shields and f"shields its {self.shields} side",
            self.dives and "dives out of reach",
            self.mends and f"mends {counted(self.mends, 'pip(s)')}",
            self.do and f"makes you {describe_effects(self.do, names)}",
        )
        return listed(part for part in parts if isinstance(part, str)) or "waits"


class Foe(Pictured, Passing):
    """A kind of foe. Its modifiers and reactions hold while one of them is on the board."""

    symbol: Annotated[StrictStr, Field(pattern=r"^[A-Za-z&@]$")]
    """How it is drawn in ASCII mode."""
    glyph: BoardGlyph | None = None
    """How it is drawn, which cannot be a digit; its symbol if left out."""
    colour: Colour | None = None
    aim: FoeAim = FoeAim.CHEST
    """What it makes for. On an island that lacks one, it makes for the far `coast`."""
    pips: Annotated[StrictInt, Field(ge=1, le=20)] = 1
    """The force that it takes to sink it."""
    pace: Annotated[StrictInt, Field(ge=1, le=9)] = 2
    """The moves from one of its steps, or acts, to the next."""
    shortest_path: _Steps = 8
    longest_path: _Steps = 11
    """With `shortest_path`, how many steps its path has, where the island has room and the
    foe would still arrive before the tide is out."""
    keeps_to_water: StrictBool = False
    """Whether it follows the coast, where only the mines there reach it."""
    least_chain: Annotated[StrictInt, Field(ge=1, le=5)] = 1
    """A shorter chain does it no harm."""
    most_chain: Annotated[StrictInt, Field(ge=1, le=9)] | None = None
    """A longer chain does it no harm."""
    convoy: Annotated[StrictInt, Field(ge=1, le=4)] = 1
    """How many follow one another along one path."""
    splits_into: Annotated[tuple[FoeId, ...], Field(max_length=3)] = ()
    """What it leaves on its path when it is sunk."""
    friend: StrictBool = False
    """A friend need not be stopped. Sinking one adds nothing, and costs wind as luck does."""
    body: Picture | None = None
    """The cells that it covers: `o` follows the path, and each `x` goes with it."""
    acts: Annotated[tuple[FoeAct, ...], Field(max_length=MAX_LIST)] = ()
    """What it does in turn, again and again. Without any, it takes a step each time."""
    on_arrival: Annotated[Effects, supplied_by("an arrival", AT_FOE)] = ()
    """Done when it reaches its aim, which is the cell. A loss of hull can sink the boat."""
    on_sunk: Annotated[Effects, supplied_by("a sinking", AT_FOE)] = ()
    """Done when it is sunk, at the cell where it stood. It can hold no cost."""
    says: Speech | None = None
    seas: Seas = ()
    """The seas whose islands may draw it as one of their `extra_foes`."""

    @model_validator(mode="after")
    def _can_be_dealt(self) -> Self:
        if self.shortest_path > self.longest_path:
            raise ValueError("shortest_path is above longest_path")
        if self.most_chain and self.most_chain < self.least_chain:
            raise ValueError("least_chain is above most_chain, so nothing could harm it")
        if self.acts and all(act.dives for act in self.acts):
            raise ValueError("one of its acts must not dive, or it would never come up")
        if self.keeps_to_water and self.aim in (FoeAim.CHEST, FoeAim.CACHE):
            raise ValueError('a foe that keeps to the water needs aim = "coast" or "boat"')
        if self.acts and not any(act.steps for act in self.acts):
            raise ValueError("one of its acts must have steps, or it would never move")
        if cost := next((it.effect for it in self.on_sunk if it.may_harm), None):
            raise ValueError(
                f"a cost must be known before it is paid, so {cost} cannot follow from a blast; "
                "use on_arrival"
            )
        return self

    @property
    def offspring(self) -> tuple[str, ...]:
        """The foes that it splits into or sends."""
        return (*self.splits_into, *(act.sends for act in self.acts if act.sends))

    def kind(self, foe_id: str, foes: Mapping[str, "Foe"]) -> FoeKind:
        """`foes` has its offspring. They have none of their own, so no fight is endless."""

        def child(name: str | None) -> FoeKind | None:
            return foes[name].kind(name, {}) if name and name in foes else None

        acts = tuple(
            Act(it.steps, child(it.sends), it.shields, it.dives, it.mends) for it in self.acts
        )
        return FoeKind(
            id=foe_id,
            aim=self.aim,
            pips=self.pips,
            pace=self.pace,
            steps=(self.shortest_path, self.longest_path),
            keeps_to_water=self.keeps_to_water,
            least_chain=self.least_chain,
            most_chain=self.most_chain,
            convoy=self.convoy,
            splits_into=tuple(filter(None, map(child, self.splits_into))),
            is_friend=self.friend,
            body=((0, 0), *(area_of(self.body) if self.body else ())),
            acts=acts or (Act(),),
        )

    def describe(self, names: Names) -> str:
        way = " by water" if self.keeps_to_water else ""
        beat = f"every {self.pace} moves" if self.pace > 1 else "every move"
        acts = "; ".join(
            f"({number}) " * (len(self.acts) > 1) + act.describe(names)
            for number, act in enumerate(self.acts, 1)
        )
        left = Counter(names.name_of("foes", it) for it in self.splits_into)
        splinters = listed(
            f"{with_article(name)} {times(count)} over" if count > 1 else with_article(name)
            for name, count in left.items()
        )
        parts = (
            f"Makes for {_AIMS[self.aim]}{way}" + ("." if acts else f", a step {beat}."),
            acts and sentence(f"{beat}, in turn, it {acts}"),
            any(act.shields for act in self.acts) and "Mines on its shielded side do no harm.",
            self.convoy > 1 and f"{self.convoy} come in a line.",
            self.pips > 1 and f"It takes {self.pips} hits, or their weight in heavy mines.",
            self.least_chain > 1 and f"Only a chain of {self.least_chain} or more harms it.",
            self.most_chain == 1 and "Only a mine fired alone harms it.",
            (self.most_chain or 1) > 1 and f"A chain of more than {self.most_chain} does no harm.",
            splinters and f"Sunk, it leaves {splinters}.",
            self.friend and "Let no blast touch it: that costs wind.",
            self.on_arrival
            and sentence(f"when it arrives, {describe_effects(self.on_arrival, names)}"),
            self.on_sunk and sentence(f"when it sinks, {describe_effects(self.on_sunk, names)}"),
            super().describe(names),
        )
        return " ".join(part for part in parts if part and isinstance(part, str))
