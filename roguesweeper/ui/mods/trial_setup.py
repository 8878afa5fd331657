"""Reading the mods again and dealing an island on which to try some entries. It needs no screen."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial

from roguesweeper.campaign.trial import Trial, find_subject, trial
from roguesweeper.engine.errors import BadInput
from roguesweeper.packs.library import Library, Report
from roguesweeper.packs.reading.changes import Key
from roguesweeper.puzzles.puzzle import SetPuzzle
from roguesweeper.storage.mods import player_packs
from roguesweeper.storage.puzzles import Listed
from roguesweeper.ui import routes


def route_to_try(
    texts: Sequence[str],
    seed: str | None = None,
    stage: int = 1,
    leave: Callable[[], object] | None = None,
) -> routes.Route:
    """Raises as `set_up` does."""
    library = player_packs()
    if len(texts) == 1 and (subject := _subject(library, texts[0])).type == "puzzles":
        read = partial(_read_puzzle, subject.id)
        return routes.Puzzle(read(library), None, read, leave)
    return routes.to_trial(set_up(texts, seed, stage, library), leave)


def _read_puzzle(puzzle_id: str, library: Library | None = None) -> Listed:
    library = library or player_packs()
    entry = library.content.puzzles[_subject(library, f"puzzle:{puzzle_id}").id]
    return Listed(SetPuzzle.of(entry, library.content), puzzle_id, entry.set or "")


def set_up(
    texts: Sequence[str], seed: str | None = None, stage: int = 1, library: Library | None = None
) -> Trial:
    """Raises `BadInput` if a `[TYPE:]ID` names nothing, or a mod that touches it has problems."""
    library = library or player_packs()
    subjects = tuple(dict.fromkeys(_subject(library, text) for text in texts))
    seed = secrets.token_hex(3) if seed is None else seed
    again = partial(set_up, [":".join(subject) for subject in subjects], stage=stage)
    voyage = trial(library.content, subjects, seed, stage)
    return Trial(subjects, voyage, tuple(library.notices), again)


def _subject(library: Library, text: str) -> Key:
    entry_id = text.rpartition(":")[2]
    for report in library.reports:
        if report.problems and not report.twin and _touches(report, entry_id):
            heading = f'the mod "{report.pack.id}" has problems:'
            raise BadInput("\n".join((heading, *map(str, report.problems))))
    try:
        return find_subject(library.content, text)
    except BadInput as unknown:
        raise BadInput(_why_unknown(library, entry_id, str(unknown))) from None


def _touches(report: Report, entry_id: str) -> bool:
    body = report.pack.body
    lost = (heading.rpartition(".")[2] for heading in body.lost)
    return bool(entry_id) and entry_id in (*lost, *(change.key.id for change in body.changes))


def _why_unknown(library: Library, entry_id: str, reason: str) -> str:
    for report in library.reports:
        if not report.enabled and _touches(report, entry_id):
            return f'"{entry_id}" is in the mod "{report.pack.id}", which is disabled'
    return "\n".join((reason, *library.notices))
