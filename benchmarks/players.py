"""The folder of a player who has played a great deal, for the benchmarks of the screen."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from roguesweeper.campaign.profile import HISTORY_LENGTH, Profile
from roguesweeper.campaign.state import Phase, Status, Voyage, VoyageView
from roguesweeper.session import Session
from roguesweeper.simulation.captains import EXPERT, STYLES, Captain
from roguesweeper.storage.profiles import update_profile


@contextmanager
def home(animations: bool = False) -> Iterator[Path]:
    with TemporaryDirectory() as folder, patch.dict(os.environ, ROGUESWEEPER_HOME=folder):
        Path(folder, "settings.toml").write_text(f"animations = {str(animations).lower()}")
        yield Path(folder)


def leave_on_an_island(seed: str, sea: int) -> Voyage:
    """Save a run that has just landed in that sea, counted from 0, with two relics or more."""
    captain = Captain(STYLES[EXPERT], seed)
    with Session.begin(seed) as session:
        while session.view.status is Status.SAILING:
            was_afloat = session.view.visit is None
            session.act(captain.choose(session.view))
            view = session.view
            has_landed = was_afloat and view.phase is Phase.ISLAND and not view.at_boss
            if has_landed and view.sea >= sea and len(view.relics) >= 2:
                return session.voyage
    return leave_on_an_island(seed + "+", sea)


def fill_the_logbook(view: VoyageView) -> None:
    """With as many voyages as it keeps, each as long as this one."""

    def filled(profile: Profile) -> Profile:
        ended = replace(view, status=Status.SUNK)
        for number in range(HISTORY_LENGTH):
            profile = profile.recording(f"{number:016x}", ended, datetime.now(UTC))
        return profile

    update_profile(filled)
