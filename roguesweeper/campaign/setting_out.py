"""Starting a voyage of any kind: full, short or a challenge."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from roguesweeper.campaign.chart import draw_charts
from roguesweeper.campaign.mode import USUAL, Mode
from roguesweeper.campaign.state import Chart, Stop, Voyage
from roguesweeper.campaign.voyage import start
from roguesweeper.engine.english import listed
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.random import Rng
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.models.modes import Challenge
from roguesweeper.packs.models.places import StopKind


def set_out(
    content: Content,
    seed: str,
    ship: str | None = None,
    rank: int = 0,
    mode: Mode = USUAL,
    locked: Iterable[str] = (),
) -> Voyage:
    """Start a voyage in a mode. Raises `BadInput` for what is unknown or does not go together."""
    for assist in mode.assists:
        _require(content, "assist", assist)
    if mode.challenge is None:
        charts = draw_charts(content, seed)[: 1 if mode.short else None]
        return start(content, seed, ship, rank, locked=locked, charts=charts, mode=mode)
    _require(content, "challenge", mode.challenge)
    if ship is not None or rank or mode.short:
        raise BadInput("a challenge has its own ship, rank and length")
    challenge, rng = content.challenges[mode.challenge], Rng.of(seed, "challenge")
    charts = tuple(
        tuple(tuple(twisted(challenge, stop, rng) for stop in step) for step in chart)
        for chart in draw_charts(content, seed)
    )
    content, rank = outfitted(content, challenge), min(challenge.rank, content.top_rank)
    return start(content, seed, challenge.ship, rank, charts=charts, mode=mode)


def outfitted(content: Content, challenge: Challenge) -> Content:
    """The content, with the challenge's gear aboard its ship."""
    gear = {"relics": challenge.relics, "tools": challenge.tools}
    ship = content.ships[challenge.ship].model_copy(update=gear)
    return content.model_copy(update={"ships": content.ships | {challenge.ship: ship}})


def twisted(challenge: Challenge, stop: Stop, rng: Rng) -> Stop:
    if stop.kind is not StopKind.ISLAND or not (challenge.rules or challenge.mines):
        return stop
    rule = rng.choice(challenge.rules) if challenge.rules else None
    return replace(stop, mines=tuple(dict.fromkeys(challenge.mines)), rule=rule)


def opening(charts: Sequence[Chart]) -> tuple[str, ...]:
    """The stops between which a voyage first chooses."""
    return tuple(stop.entry for stop in charts[0][0] if stop.kind is StopKind.ISLAND)


def freshest_seed(content: Content, seeds: Iterable[str], last_opening: Sequence[str]) -> str:
    """The first of the seeds whose voyage opens least like the last one."""
    repeats = {}
    for seed in seeds:
        repeats[seed] = len({*opening(draw_charts(content, seed, seas=1))} & {*last_opening})
        if not repeats[seed]:
            break
    return min(repeats, key=repeats.__getitem__)


def _require(content: Content, kind: str, entry: str) -> None:
    known = getattr(content, f"{kind}s")
    if entry not in known:
        raise BadInput(f"there is no {kind} {entry!r}; the {kind}s are {listed(known) or 'none'}")
