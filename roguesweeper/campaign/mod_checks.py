"""Checks of a mod that need the game's rules, or are slow. None runs at start-up."""

from collections.abc import Iterator

from roguesweeper.campaign.ashore.landing import plan_island
from roguesweeper.campaign.dealing.dealer import deals_as_planned
from roguesweeper.campaign.powers.stats import slots
from roguesweeper.campaign.state import Rack
from roguesweeper.campaign.trial import hosts, is_whole, stop_at
from roguesweeper.campaign.tutorial import proved_island
from roguesweeper.campaign.voyage import start
from roguesweeper.engine.english import counted, listed
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.random import Rng
from roguesweeper.packs.library import Report
from roguesweeper.packs.merging.cautions import cautions
from roguesweeper.packs.merging.layers import Stack
from roguesweeper.packs.merging.reach import never_met
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.problems import Problem
from roguesweeper.packs.reading.changes import Change, Key, Verb

TRIES = 3
"""An island passes if one of so many deals needs no fallback."""
HOSTS = 3
"""The most islands on which a mine or a rule is dealt."""

_ADVICE = {
    "islands": "Lower its mine_percent, raise its tier, or give it milder mines.",
    "bosses": "Lower its mine_percent, raise its tier, or give it milder mines.",
    "mines": "Lower its share, or draw an area that touches the mine.",
    "rules": "Lower its percent, or take one of its parts away.",
    "lessons": "Redraw the map.",
}
_RACKS: dict[Rack, str] = {"relics": "relic", "tools": "tool"}


def all_problems(report: Report) -> list[Problem]:
    """Those found on loading or, if there are none, by dealing."""
    dealt = (unfair(report, change) for change in dealt_changes(report))
    return list(report.problems or filter(None, dealt))


def all_notes(report: Report) -> list[Problem]:
    """Those made on loading, and those that follow from all the packs together."""
    if report.whole is None or report.is_base:
        return list(report.notes)
    mod = report.pack.id
    finders = (never_met, cautions, _overfull_ships)
    return [*report.notes, *(note for find in finders for note in find(report.whole, mod))]


def _overfull_ships(stack: Stack, mod: str) -> Iterator[Problem]:
    assert stack.content
    for ship in stack.content.ships:
        draft = stack.drafts[Key("ships", ship)]
        own = [change for change in draft.history if change.pack == mod]
        for rack, noun in _RACKS.items():
            if not (changes := [change for change in own if rack in change.data]):
                continue
            view = start(stack.content, "check", ship).view
            if (held := len(view.held(rack))) > (room := slots(view, rack)):
                others = [f'"{p}"' for p in draft.authors((rack,)) if p not in (mod, stack.base)]
                helped = f", counting those from {listed(others)}" if others else ""
                yield changes[-1].problem(
                    f"The ship sets out with {held} {rack}{helped}, but has "
                    f"{counted(room, f'{noun} slot(s)')}. Drop one, or add to {noun}_slots.",
                    (rack,),
                )


def dealt_changes(report: Report) -> list[Change]:
    """The pack's sound changes to what shapes a board, one for each entry."""
    if report.content is None:
        return []
    faulty = {problem.entry for problem in report.problems}
    changes = {
        change.key: change
        for change in report.pack.body.changes
        if change.key.type in _ADVICE and change.verb is not Verb.REMOVE
    }
    return [
        change
        for key, change in changes.items()
        if str(key) not in faulty and key.id in getattr(report.content, key.type)
    ]


def unfair(report: Report, change: Change) -> Problem | None:
    """A problem, if the entry leaves an island that only deals through the fallbacks."""
    content, subject = report.content, change.key
    assert content
    if subject.type == "lessons":
        return _unfair_lesson(content, change)
    # Each island of the base pack is dealt in its own right, so one host will do there.
    for host in hosts(content, subject)[: 1 if report.is_base else HOSTS]:
        is_dealable = is_whole(content, getattr(content, host.type)[host.id])
        if is_dealable and not any(_deals(content, host, subject, n) for n in range(TRIES)):
            where = "" if host == subject else f" on {host}"
            return change.problem(
                f"This cannot be dealt fairly{where}: no board that needs no guess was found "
                f"without leaving out mines or the rule. {_ADVICE[subject.type]}"
            )
    return None


def _unfair_lesson(content: Content, change: Change) -> Problem | None:
    lesson = content.lessons[change.key.id]
    try:
        if all(mine in content.mines for mine in (content.voyage.plain_mine, *lesson.mines)):
            proved_island(content, lesson)
    except BadInput as cause:
        return change.problem(f"This cannot be played: {cause}. {_ADVICE['lessons']}", ("map",))
    return None


def _deals(content: Content, host: Key, subject: Key, attempt: int) -> bool:
    rng = Rng.of("check", *host, attempt)
    stages = stop_at(content, host, [subject], rng).stages(content)
    return all(deals_as_planned(plan_island(content, stage), rng) for stage in stages)
