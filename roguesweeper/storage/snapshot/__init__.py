"""A run as the text of one file, and back."""

from dataclasses import dataclass, field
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
    content_text: str | None = field(default=None, compare=False, repr=False)
    """The content as the file holds it, if that is at hand. It is slow to write out."""
