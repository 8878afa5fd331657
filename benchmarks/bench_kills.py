"""Kills a playing process at 200 random moments, and checks what each kill left on disk.

Every process resumes the run that the last one left, and plays with no pause between actions, so
most kills land inside a write. Any fault ends the script with a failure.
"""

import multiprocessing
import sys
import time
from collections import Counter
from collections.abc import Sequence
from ctypes import c_int
from dataclasses import replace
from itertools import count

from benchmarks.report import print_table
from benchmarks.scripts import Script, scratch_home, script_from
from roguesweeper.campaign.actions import Action, Buy, Choose, Mend
from roguesweeper.campaign.pearls import pearls_earned
from roguesweeper.campaign.record import Total
from roguesweeper.campaign.state import Voyage
from roguesweeper.engine.random import Rng
from roguesweeper.packs.models.content import NOT_OF_VOYAGES
from roguesweeper.session import Session
from roguesweeper.storage.home import profile_path, saves_folder
from roguesweeper.storage.profiles import load_profile, read_profile

KILLS = 200
MOST_ACTIONS, MOST_SECONDS = 8, 0.02
"""A process is left to play a random number of actions, and then for a random time."""
BLUNDER_PERCENT = 12

# A forked process starts at once, and finds the islands already dealt.
_PROCESSES = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")


def main() -> None:
    rng, tally, owed = Rng.of("kills"), Counter[str](), 0
    with scratch_home():
        for number in count():
            name, done = f"kills-{number}", 0
            with Session.begin(name, name=name) as session:
                script = script_from(session.voyage, BLUNDER_PERCENT)
            while done < len(script.actions) and tally["Kills"] < KILLS:
                shown = _kill(name, script.actions, done, rng)
                done = _inspect(name, script, shown, tally)
            if done == len(script.actions):
                owed += pearls_earned(script.states[-1].view)
                tally["Voyages ended, each paid once"] += 1
            _require(load_profile().pearls == owed, "the pearls are not those that were earned")
            if tally["Kills"] == KILLS:
                break
    print_table(("", "Count"), tally.items())


def _play(name: str, actions: Sequence[Action], shown: c_int) -> None:
    session = Session.open(name)
    shown.value = session.view.actions
    for action in actions[shown.value :]:
        session.act(action)
        shown.value = session.view.actions
    time.sleep(60)


def _kill(name: str, actions: Sequence[Action], done: int, rng: Rng) -> int:
    """How many actions the player had seen the result of."""
    shown = _PROCESSES.RawValue(c_int, -1)
    process = _PROCESSES.Process(target=_play, args=(name, actions, shown))
    process.start()
    target = min(done + rng.below(MOST_ACTIONS), len(actions) - 1)
    while shown.value < target and process.is_alive():
        time.sleep(0.001)
    time.sleep(MOST_SECONDS * rng.fraction())
    alive = process.is_alive()
    process.kill()
    process.join()
    _require(alive, "the process was not playing")
    return shown.value


def _inspect(name: str, script: Script, shown: int, tally: Counter[str]) -> int:
    """How many actions the save holds."""
    torn_draft = any(saves_folder().glob(".*.tmp"))
    paid = len(read_profile(profile_path().read_bytes()).paid)
    with Session.open(name) as session:
        saved = session.view.actions
        _require(_state(session.voyage) == _state(script.states[saved]), "the save does not match")
    _require(abs(saved - shown) <= 1, f"{shown} actions were shown, and {saved} saved")
    _require(saved >= shown or not _binds(script, shown), "a hit, purchase or gamble was undone")
    tally["Kills"] += 1
    tally["Saves that open and match"] += 1
    tally["Kills that left a half-written draft"] += torn_draft
    tally["Saves that lack the one dig in flight"] += saved < shown
    tally["Kills between the last save and its pearls"] += len(session.profile.paid) > paid
    return saved


def _state(voyage: Voyage) -> Voyage:
    """A save leaves out the tutorial's lessons."""
    content = voyage.view.content.model_copy(update={it: {} for it in NOT_OF_VOYAGES})
    return replace(voyage, view=replace(voyage.view, content=content))


def _binds(script: Script, number: int) -> bool:
    before, after = (state.view.record.totals for state in script.states[number - 1 : number + 1])
    hit = before.get(Total.HITS) != after.get(Total.HITS)
    return hit or isinstance(script.actions[number - 1], Buy | Mend | Choose)


def _require(holds: bool, fault: str) -> None:
    if not holds:
        sys.exit(f"After a kill, {fault}.")
