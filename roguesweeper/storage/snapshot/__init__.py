"""A run as the text of one file, and back."""

from dataclasses import dataclass
from datetime import datetime

from roguesweeper.campaign.state import Voyage
from roguesweeper.engine.grid import Cell


@dataclass(frozen=True)
class Snapshot:
    id: str
    """Tells this run from every other, whatever its file is called. The profile pays each once."""
    saved: datetime
    voyage: Voyage
    cursor: Cell | None = None
