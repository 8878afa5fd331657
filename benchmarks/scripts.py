"""Voyages worked out beforehand, so that a session can be driven with no thinking in between."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

from roguesweeper.campaign.actions import Action
from roguesweeper.campaign.state import Status, Voyage
from roguesweeper.campaign.voyage import apply
from roguesweeper.engine.actions import Dig
from roguesweeper.engine.random import Rng
from roguesweeper.simulation.captains import EXPERT, STYLES, Captain


class Script(NamedTuple):
    actions: list[Action]
    states: list[Voyage]
    """`states[n]` is the voyage after n actions."""


def script_from(voyage: Voyage, blunder_percent: int = 0) -> Script:
    """The expert's play to the end, with that share of its digs made on a mine instead."""
    seed = voyage.view.seed
    script, captain, rng = Script([], [voyage]), Captain(STYLES[EXPERT], seed), Rng.of(seed)
    while voyage.view.status is Status.SAILING:
        action, board = captain.choose(voyage.view), voyage.board
        if board and isinstance(action, Dig) and rng.chance(blunder_percent):
            mines = board.grid.cells(board.layout.mines & board.hidden & ~board.flags)
            action = Dig(rng.choice(mines)) if mines else action
        voyage, _ = apply(voyage, action)
        script.actions.append(action)
        script.states.append(voyage)
    return script


@contextmanager
def scratch_home() -> Iterator[None]:
    with TemporaryDirectory() as folder, patch.dict(os.environ, ROGUESWEEPER_HOME=folder):
        yield
