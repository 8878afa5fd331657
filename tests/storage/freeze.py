"""Makes the frozen files of today's format: `python -m tests.storage.freeze`.

Run it once, when a format is released. It replaces nothing, since the old files stand for those
that players have. Each save is the first moment of its kind in seeded play of the small pack:
careful play for the win, and random play for the others. One more is a captain's voyage with the
base pack.
"""

import json
import sys
from dataclasses import replace
from pathlib import Path

from roguesweeper.campaign.profile import Profile
from roguesweeper.campaign.state import Phase
from roguesweeper.campaign.voyage import apply, start
from roguesweeper.engine.random import Rng
from roguesweeper.packs.library import base_content
from roguesweeper.simulation.captains import EXPERT, STYLES, Captain
from roguesweeper.storage.migrations import PROFILE_FORMAT, SAVE_FORMAT
from roguesweeper.storage.profiles import profile_text
from roguesweeper.storage.snapshot.writing import save_text
from tests.saved_runs import NOON, snapshot
from tests.storage.random_play import random_step
from tests.storage.schemas import MODELS, schema_of
from tests.voyages import careful_action, small_content

FROZEN = Path(__file__).parents[1] / "fixtures" / "saves"

MOD = """
[mines.squid]
name = "Squid"
symbol = "Q"
weight = 3
area = ["x.x", ".o.", "x.x"]
placement = "coast"

[rules.squall]
name = "Squall"
parts = [
    { part = "blur", shows = "parity", percent = 10 },
    { part = "boost", percent = 10 },
    { part = "totals", rows = 2 },
    { part = "reshape", area = ["..x..", "..x..", "xxoxx", "..x..", "..x.."] },
]

[islands.sandbar]
name = "Squid Bank"
seas = ["shallows"]
last_step = 1
goal = "crossing"
mine_percent = 12
mines = ["squid"]
rule = "squall"

[relics.ink_pot]
name = "Ink Pot"
price = 50
reactions = [{ on = "dig", every = 2, do = [{ effect = "count", counter = "blot" }] }]

[ships.sloop]
name = "Squidder"
relics = ["ink_pot"]
tools = ["sextant"]
"""


def _well_used(view):
    return view.phase is Phase.ISLAND and view.board.flags and view.board.hit


def _modded(view):
    return view.visit and view.board.setup.boosted and view.counters and view.visit.tool_uses


MOMENTS = {
    "chart": lambda view: view.phase is Phase.CHART and view.path,
    "island": lambda view: _well_used(view) and view.visit.advice,
    "port": lambda view: view.phase is Phase.PORT and view.port.rerolls,
    "event": lambda view: view.phase is Phase.EVENT,
    "offer": lambda view: view.phase is Phase.OFFER,
    "won": lambda view: view.status == "won",
    "sunk": lambda view: view.status == "sunk",
    "modded": _modded,
}


def facts(voyage):
    """What a frozen save must still be read as."""
    view = voyage.view
    board = view.board and view.board.rows()
    score = view.visit and view.visit.score
    scores = [score.total, score.quota, view.stage, dict(view.levels)] if score else []
    return [view.phase, view.hull, view.coins, view.actions, list(view.relics), board, *scores]


def first_moment(name):
    content = small_content(MOD if name == "modded" else "")
    for number in range(40):
        voyage, rng = start(content, f"frozen-{number}", locked=["cork_keel"]), Rng(number)
        while voyage.view.phase is not Phase.ENDED:
            if name == "won":
                voyage = apply(voyage, careful_action(voyage.view))[0]
            else:
                voyage = random_step(voyage, rng)[1]
            if MOMENTS[name](voyage.view):
                return voyage
    sys.exit(f"No voyage came to the moment {name}.")


def scored_moment():
    """On a boss's second stage, with an improved relic and insights found."""
    for number in range(40):
        seed = f"frozen-{number}"
        voyage, captain = start(base_content(), seed), Captain(STYLES[EXPERT], seed)
        while (view := voyage.view).phase is not Phase.ENDED:
            if view.stage and view.levels and view.visit.digs >= 5 and view.visit.score.found:
                return voyage
            voyage = apply(voyage, captain.choose(view))[0]
    sys.exit("No voyage came to a boss's second stage.")


def freeze(folder, files):
    if folder.exists():
        print(f"{folder} is frozen already.", file=sys.stderr)
        return
    folder.mkdir(parents=True)
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())


def _schema_text(kind):
    schema = schema_of(MODELS[kind])
    definitions = ",\n".join(
        f"{json.dumps(k)}: {json.dumps(v)}" for k, v in schema.pop("$defs").items()
    )
    return f'{json.dumps(schema)[:-1]},\n"$defs": {{\n{definitions}\n}}}}\n'


def main():
    runs = {name: snapshot(first_moment(name), name) for name in MOMENTS}
    runs["scored"] = snapshot(scored_moment(), "scored")
    saves = {f"{name}.toml": save_text(run) for name, run in runs.items()}
    expected = json.dumps({name: facts(run.voyage) for name, run in runs.items()}, indent=1)
    records = {"facts.json": expected + "\n", "schema.json": _schema_text("save")}
    freeze(FROZEN / f"save-{SAVE_FORMAT}", saves | records)

    profile = Profile(unlocked=("ships.of_a_lost_mod",))
    for run in (runs["sunk"], runs["won"]):
        profile = profile.recording(run.id, run.voyage.view, NOON)
    files = {"profile.toml": profile_text(replace(profile, pearls=20))}
    freeze(FROZEN / f"profile-{PROFILE_FORMAT}", files | {"schema.json": _schema_text("profile")})


if __name__ == "__main__":
    main()
