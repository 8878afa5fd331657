"""The base pack and the mods over it, loaded into one `Content`."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from roguesweeper.engine.english import counted
from roguesweeper.engine.errors import BadInput
from roguesweeper.packs.growth.stacking import Stacker
from roguesweeper.packs.merging.layers import Layer, Stack
from roguesweeper.packs.merging.order import chains, load_order
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.problems import MAX_PROBLEMS, Problem, suggestion
from roguesweeper.packs.reading.pack import Pack

_PACKAGE = Path(__file__).resolve().parents[1]


class BrokenBase(BadInput):
    """The base pack has problems, so there is no game to play."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        heading = f"the game's content has {counted(len(problems), 'problem(s)')}:"
        super().__init__("\n".join((heading, *map(str, problems))))
        self.problems = problems


@dataclass(frozen=True)
class Report:
    """How one pack fared. A disabled one is not examined."""

    pack: Pack
    enabled: bool = True
    problems: Sequence[Problem] = ()
    notes: Sequence[Problem] = ()
    """Not faults, but worth knowing, such as which of two mods wins a field."""
    content: Content | None = field(default=None, repr=False)
    """The content up to this pack, with as many of its changes as are sound."""
    is_base: bool = False

    @property
    def loaded(self) -> bool:
        return self.enabled and not self.problems

    @property
    def state(self) -> str:
        return "left out" if self.problems else "enabled" if self.enabled else "disabled"

    @property
    def notice(self) -> str:
        """Why a mod with problems is not in the game."""
        tally = counted(len(self.problems), "problem(s)")
        return f'The mod "{self.pack.id}" is left out, with {tally}: {self.problems[0]}'


@dataclass(frozen=True)
class Library:
    content: Content
    reports: Sequence[Report] = field(repr=False)
    """In load order, from the base pack."""

    @property
    def notices(self) -> tuple[str, ...]:
        """One line for each mod that was left out."""
        return tuple(report.notice for report in self.reports if report.problems)


def base_folder() -> Path:
    """A wheel holds the base pack inside the package, and a checkout beside it."""
    inside = _PACKAGE / "content"
    return inside if inside.is_dir() else _PACKAGE.parent / "content"


def released_folder() -> Path:
    """It holds `format-N`, a copy of the base pack, for each format that has been released."""
    return _PACKAGE / "packs" / "released"


def base_content() -> Content:
    """The base pack alone, read once in a process."""
    return _base_library().content


def load_library(
    mods: Sequence[Pack] = (), disabled: Collection[str] = (), base: Path | None = None
) -> Library:
    """A broken mod is left out whole, and so are those that require it. Raises `BrokenBase`."""
    ground = Pack(base or base_folder())
    layer = Layer.whole(Stack(), ground, ground.body.changes)
    if layer.problems:
        raise BrokenBase(_in_order(layer.problems))
    loader = _Loader(layer.stack, Report(ground, content=layer.stack.content, is_base=True), mods)
    for mod_id in load_order(loader.requirements):
        if mod_id != ground.id:
            loader.load(loader.packs[mod_id], enabled=mod_id not in disabled)
    twins = [loader.twin(mod, mod.id not in disabled) for mod in mods if loader.is_twin(mod)]
    return Library(loader.stacker.content(), (*loader.reports.values(), *twins))


def examine(
    mod: Pack, others: Sequence[Pack], disabled: Collection[str], base: Path | None = None
) -> Report:
    """How the mod would fare among the others, if it and all that it requires were enabled."""
    mods = [mod, *(other for other in others if other.id != mod.id)]
    needed = chains({pack.id: pack.requires for pack in reversed(mods)}, mod.id)
    library = load_library(mods, set(disabled).difference(needed), base)
    return next(report for report in library.reports if report.pack is mod)


@cache
def _base_library() -> Library:
    return load_library()


class _Loader:
    def __init__(self, stack: Stack, base: Report, mods: Sequence[Pack]) -> None:
        self.stacker = Stacker(stack, released_folder())
        self.reports = {base.pack.id: base}
        self.packs = {pack.id: pack for pack in reversed((base.pack, *mods))}
        self.requirements = {
            pack.id: [need for need in pack.requires if need != base.pack.id]
            for pack in self.packs.values()
        }

    def load(self, pack: Pack, *, enabled: bool) -> None:
        if not enabled:
            self.reports[pack.id] = Report(pack, enabled=False)
            return
        unmet = list(self._unmet(pack))
        layer = self.stacker.add(pack, chains(self.requirements, pack.id), blind=bool(unmet))
        problems = _in_order(unmet + layer.problems)
        self.reports[pack.id] = Report(pack, True, problems, layer.notes, layer.stack.content)

    def is_twin(self, pack: Pack) -> bool:
        return self.packs[pack.id] is not pack

    def twin(self, pack: Pack, enabled: bool) -> Report:
        other = self.packs[pack.id].folder
        message = f'"{pack.id}" is a duplicate of the id in {other}. Keep one, or rename one.'
        problem = pack.place.inside("id").problem(message, field=("id",))
        return Report(pack, enabled, [problem] if enabled else [])

    def _unmet(self, pack: Pack) -> Iterator[Problem]:
        for index, need in enumerate(pack.requires):
            report = self.reports.get(need)
            if report is None or not report.loaded:
                place = pack.place.inside("requires", index)
                yield place.problem(self._why_unmet(pack, need, report), field=("requires",))

    def _why_unmet(self, pack: Pack, need: str, report: Report | None) -> str:
        if need not in self.packs:
            others = (other for other in sorted(self.packs) if other != pack.id)
            return f'It requires "{need}", which is not installed. {suggestion(need, others)}'
        if cycle := chains(self.requirements, need).get(pack.id):
            return f"The requirements form a cycle: {' -> '.join((pack.id, *cycle))}. Take one out."
        if report and not report.enabled:
            return f'It requires "{need}", which is disabled. Enable that, or disable this too.'
        return f'It requires "{need}", which is left out. Mend that first.'


def _in_order(problems: list[Problem]) -> list[Problem]:
    ordered = sorted(dict.fromkeys(problems), key=lambda problem: (problem.file, problem.line))
    if len(ordered) > MAX_PROBLEMS:
        first_untold = ordered[MAX_PROBLEMS]
        message = f"There are over {MAX_PROBLEMS} problems. Mend those above, and check again."
        ordered[MAX_PROBLEMS:] = [Problem(first_untold.file, first_untold.line, message)]
    return ordered
