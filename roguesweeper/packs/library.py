"""The base pack and the mods over it, loaded into one `Content`."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from roguesweeper.engine.english import counted
from roguesweeper.engine.errors import BadInput
from roguesweeper.packs.merging.layers import Layer, Stack
from roguesweeper.packs.merging.older_mods import lay_older_mod
from roguesweeper.packs.merging.order import load_order, requirement_chains, with_optional_order
from roguesweeper.packs.merging.undone_changes import Cancelled
from roguesweeper.packs.migrations import PACK_FORMAT
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.problems import MAX_PROBLEMS, Problem, closest, quoted
from roguesweeper.packs.reading.pack import Pack
from roguesweeper.packs.shipped import base_folder
from roguesweeper.packs.versions import ModRange, parse_version


class BrokenBase(BadInput):
    """The base pack has problems, so there is no game to play."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        heading = f"the game's content has {counted(len(problems), 'problem(s)')}:"
        super().__init__("\n".join((heading, *map(str, problems))))
        self.problems = problems


@dataclass(frozen=True)
class Report:
    """The result of loading one pack. A disabled one is not validated."""

    pack: Pack
    enabled: bool = True
    problems: Sequence[Problem] = ()
    notes: Sequence[Problem] = ()
    """Not faults, but worth knowing, such as which of two mods wins a field."""
    content: Content | None = field(default=None, repr=False)
    """The content up to this pack, with as many of its changes as are valid."""
    is_base: bool = False
    cancelled: Sequence[Cancelled] = field(default=(), repr=False)
    """Its changes that later mods undo."""
    whole: Stack | None = field(default=None, repr=False)
    """All the packs that are in play, if this is one of them."""
    twin: Pack | None = None
    """The pack that has the same id, and is taken in its place."""

    @property
    def loaded(self) -> bool:
        return self.enabled and not self.problems

    @property
    def state(self) -> str:
        return "left out" if self.problems else "enabled" if self.enabled else "disabled"

    @property
    def notice(self) -> str:
        """Why a mod with problems is not in the game."""
        if self.twin:
            return f'The mod "{self.pack.id}" is installed twice: {self.problems[0]}'
        tally = counted(len(self.problems), "problem(s)")
        return f'The mod "{self.pack.id}" is left out, with {tally}: {self.problems[0]}'


@dataclass(frozen=True)
class Library:
    content: Content
    reports: Sequence[Report] = field(repr=False)
    """In load order, from the base pack."""

    @property
    def mods(self) -> list[Pack]:
        """Those that are in play."""
        return [report.pack for report in self.reports if report.loaded and not report.is_base]

    @property
    def notices(self) -> tuple[str, ...]:
        """One line for each mod that was left out."""
        return tuple(report.notice for report in self.reports if report.problems)


def base_content() -> Content:
    """The base pack alone, read once in a process."""
    return _base_library().content


def load_library(
    mods: Sequence[Pack] = (), disabled: Collection[str] = (), base: Path | None = None
) -> Library:
    """A broken mod is left out whole, and so are those that require it. Raises `BrokenBase`."""
    ground, stack = load_base(base or base_folder())
    loader = _Loader(stack, Report(ground, content=stack.content, is_base=True), mods)
    for mod_id in loader.load_order(disabled):
        if mod_id != ground.id:
            loader.load(loader.packs[mod_id], enabled=mod_id not in disabled)
    twins = [loader.twin(mod, mod.id not in disabled) for mod in mods if loader.is_twin(mod)]
    assert loader.stack.content
    return Library(loader.stack.content, (*loader.finished(), *twins))


def load_base(folder: Path) -> tuple[Pack, Stack]:
    """The pack that mods are laid over, read afresh. Raises `BrokenBase`."""
    layer = Layer.whole(Stack(), Pack(folder))
    if layer.problems:
        raise BrokenBase(_sorted_and_capped(layer.problems))
    return layer.pack, layer.stack


def check_mod(
    mod: Pack, others: Sequence[Pack], disabled: Collection[str], base: Path | None = None
) -> Report:
    """The mod's report among the others, if it and all that it requires were enabled."""
    mods = [mod, *(other for other in others if other.id != mod.id)]
    needed = requirement_chains({pack.id: pack.requires for pack in reversed(mods)}, mod.id)
    library = load_library(mods, set(disabled).difference(needed), base)
    return next(report for report in library.reports if report.pack is mod)


def preferred(twins: Sequence[Pack]) -> Pack:
    """Of packs with one id, that of the highest version; if none can be compared, the first."""
    versions = {pack: number for pack in twins if (number := parse_version(pack.version))}
    return max(versions, key=versions.__getitem__, default=twins[0])


@cache
def _base_library() -> Library:
    return load_library()


class _Loader:
    def __init__(self, stack: Stack, base: Report, mods: Sequence[Pack]) -> None:
        self.stack = stack
        self.reports = {base.pack.id: base}
        self.cancelled: list[Cancelled] = []
        self.packs = {base.pack.id: base.pack}
        for mod in mods:
            if mod.id != base.pack.id:
                self.packs[mod.id] = preferred([self.packs.get(mod.id, mod), mod])
        self.requirements = {
            pack.id: [need for need in pack.requires if need != base.pack.id]
            for pack in self.packs.values()
        }

    def load_order(self, disabled: Collection[str]) -> list[str]:
        """A mod waits for those that it conflicts with too, so that it is the one to give way."""
        preferences = [
            (mod_id, mention.id)
            for how in ("after", "conflicts")
            for mod_id in sorted(self.packs, reverse=True)
            for mention in self.packs[mod_id].mentions(how)
            if mention.id not in (*disabled, *self.reports) and self._is_installed(mention)
        ]
        return load_order(with_optional_order(self.requirements, preferences))

    def load(self, pack: Pack, *, enabled: bool) -> None:
        if not enabled:
            self.reports[pack.id] = Report(pack, enabled=False)
            return
        unmet = [*self._unmet(pack), *self._conflicts(pack)]
        lay = Layer.whole if pack.format == PACK_FORMAT else lay_older_mod
        layer = lay(self.stack, pack, skip_references=bool(unmet))
        problems = _sorted_and_capped(unmet + layer.problems)
        self.reports[pack.id] = Report(pack, True, problems, layer.notes, layer.stack.content)
        if not problems:
            self.stack = layer.stack
            self.cancelled += layer.cancelled

    def finished(self) -> Iterator[Report]:
        """The reports, with what can only be known once every mod is in."""
        for mod_id, report in self.reports.items():
            if report.loaded:
                report = replace(
                    report,
                    notes=(
                        *report.notes,
                        *self._broken_after_notes(report.pack),
                        *self._uncompared_notes(report.pack),
                    ),
                    cancelled=[lost for lost in self.cancelled if lost.change.pack == mod_id],
                    whole=self.stack,
                )
            yield report

    def is_twin(self, pack: Pack) -> bool:
        return self.packs[pack.id] is not pack

    def twin(self, pack: Pack, enabled: bool) -> Report:
        other = self.packs[pack.id]
        fate = "is in play" if self.reports[pack.id].loaded else "is taken first"
        message = (
            f'"{pack.id}" is a duplicate of the id in {other.folder}. That one, version '
            f"{other.version or 'unknown'}, {fate}; this one, version "
            f"{pack.version or 'unknown'}, is left out. Keep one, or rename one."
        )
        problem = pack.place.inside("id").problem(message, field=("id",))
        return Report(pack, enabled, [problem] if enabled else [], twin=other)

    def _is_installed(self, mention: ModRange) -> bool:
        return mention.id in self.packs and mention.admits(self.packs[mention.id].version)

    def _is_loaded(self, mention: ModRange) -> bool:
        report = self.reports.get(mention.id)
        return report is not None and report.loaded and self._is_installed(mention)

    def _unmet(self, pack: Pack) -> Iterator[Problem]:
        for index, need in enumerate(pack.mentions("requires")):
            if not self._is_loaded(need):
                place = pack.place.inside("requires", index)
                yield place.problem(self._why_unmet(pack, need), field=("requires",))

    def _conflicts(self, pack: Pack) -> Iterator[Problem]:
        advice = "Disable one of the two."
        for index, rival in enumerate(pack.mentions("conflicts")):
            if self._is_loaded(rival):
                message = f"It conflicts with {rival}, which is in play. {advice}"
                yield pack.place.inside("conflicts", index).problem(message, field=("conflicts",))
                return
        for other in (report.pack for report in self.reports.values() if report.loaded):
            if any(m.id == pack.id and m.admits(pack.version) for m in other.mentions("conflicts")):
                yield pack.place.problem(
                    f'"{other.id}" conflicts with it, and is in play. {advice}'
                )

    def _broken_after_notes(self, pack: Pack) -> Iterator[Problem]:
        order = list(self.reports)
        for index, other in enumerate(pack.mentions("after")):
            if self._is_loaded(other) and order.index(other.id) > order.index(pack.id):
                message = f'It loads before "{other.id}" after all, since that one waits for it.'
                yield pack.place.inside("after", index).problem(message, field=("after",))

    def _uncompared_notes(self, pack: Pack) -> Iterator[Problem]:
        for how in ("after", "conflicts"):
            for index, other in enumerate(pack.mentions(how)):
                version = self.packs[other.id].version if other.id in self.packs else ""
                if version and other.versions and parse_version(version) is None:
                    message = f"This does not apply to {other}: {_uncompared(version)}"
                    yield pack.place.inside(how, index).problem(message, field=(how,))

    def _why_unmet(self, pack: Pack, need: ModRange) -> str:
        if need.id not in self.packs:
            others = (other for other in sorted(self.packs) if other != pack.id)
            match = closest(need.id, others)
            advice = f'Did you mean "{match}"?' if match else "Install that first."
            return f"It requires {need}, which is not installed. {advice}"
        if cycle := requirement_chains(self.requirements, need.id).get(pack.id):
            return f"The requirements form a cycle: {' -> '.join((pack.id, *cycle))}. Take one out."
        version, report = self.packs[need.id].version, self.reports.get(need.id)
        if version and need.versions and parse_version(version) is None:
            return f"It requires {need}, but {_uncompared(version)} Get another, or drop the range."
        if version and not need.admits(version):
            return f"It requires {need}, but version {version} is installed. Get one that fits."
        if report and not report.enabled:
            return f"It requires {need}, which is disabled. Enable that, or disable this too."
        return f"It requires {need}, which is left out. Mend that first."


def _uncompared(version: str) -> str:
    return f"{quoted(version)} is not a version that can be compared, and so lies in no range."


def _sorted_and_capped(problems: list[Problem]) -> list[Problem]:
    ordered = sorted(dict.fromkeys(problems), key=lambda problem: (problem.file, problem.line))
    if len(ordered) > MAX_PROBLEMS:
        first_untold = ordered[MAX_PROBLEMS]
        message = f"There are over {MAX_PROBLEMS} problems. Mend those above, and check again."
        ordered[MAX_PROBLEMS:] = [Problem(first_untold.file, first_untold.line, message)]
    return ordered
