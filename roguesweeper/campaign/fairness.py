"""The checks on a pack that need islands to be dealt, and so never run when the game starts."""

from roguesweeper.campaign.ashore.landing import plan_island
from roguesweeper.campaign.dealing import deal
from roguesweeper.campaign.dealing.sites import choose_landing
from roguesweeper.campaign.trial import hosts, is_whole, stop_at
from roguesweeper.engine.english import counted
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.random import Rng
from roguesweeper.generator.repair import proved_layout
from roguesweeper.generator.setups import setup_for
from roguesweeper.generator.shapes import coastline
from roguesweeper.packs.library import Report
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
}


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
    for host in hosts(content, subject)[:HOSTS]:
        if not is_whole(content, getattr(content, host.type)[host.id]):
            continue
        # Dealing the whole base pack would make every check slow, so a bare proof will do there.
        if report.is_base and _is_provable(content, host, subject):
            return None
        if failure := _failure(content, host, subject):
            where = "" if host == subject else f" on {host}"
            message = f"This cannot be dealt fairly{where}: {failure}. {_ADVICE[subject.type]}"
            return change.problem(message)
    return None


def _is_provable(content: Content, host: Key, subject: Key) -> bool:
    rng = Rng.of("check", *host)
    recipe = plan_island(content, stop_at(content, host, subject, rng)).recipe
    grid = coastline(recipe.shape, recipe.width, recipe.height, rng)
    (landing,) = grid.cells(choose_landing(grid, rng))
    try:
        proved_layout(setup_for(recipe, grid, 100, rng), landing, rng, recipe.tier)
    except BadInput:
        return False
    return True


def _failure(content: Content, host: Key, subject: Key) -> str | None:
    for attempt in range(TRIES):
        rng = Rng.of("check", *host, attempt)
        try:
            dealt = deal(plan_island(content, stop_at(content, host, subject, rng)), rng)
        except BadInput:
            # It has already tried every fallback, at length, so another seed would not help.
            return "no board was found that can be cleared without a guess"
        if not dealt.thinned and not dealt.rule_dropped:
            return None
    cost = "its rule" if dealt.rule_dropped else counted(dealt.thinned, "mine(s)")
    return f"no board could be cleared without a guess until {cost} had been left out"
