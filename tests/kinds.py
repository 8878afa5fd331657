"""Kinds of mine for test boards."""

from roguesweeper.engine.grid import ORTHOGONAL
from roguesweeper.engine.kinds import MineKind

KNIGHT = ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1))

KEG = MineKind("keg", "K", weight=2)
SIREN = MineKind("siren", "S", weight=-1)
URCHIN = MineKind("urchin", "U", area=ORTHOGONAL)
SEAHORSE = MineKind("seahorse", "H", area=KNIGHT)
