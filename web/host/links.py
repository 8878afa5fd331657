"""Where the game opens: at what a link holds, or else where the player last was."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

from roguesweeper.engine.errors import BadInput
from roguesweeper.storage.files import write_atomically
from roguesweeper.storage.home import player_folder
from roguesweeper.ui import routes

LONGEST_LINK = 20_000


def route_of_link(link: str) -> routes.Route | None:
    """`link` is what follows `#` or `?`. Other keys, such as sites add to links, are ignored."""
    if len(link) > LONGEST_LINK:
        raise BadInput(f"the link is longer than the limit of {LONGEST_LINK:,} characters")
    try:
        fields = dict(parse_qsl(link, keep_blank_values=True, errors="strict"))
    except UnicodeDecodeError:
        raise BadInput("the link is damaged or cut short; copy all of it again") from None
    match [key for key in ("seed", "daily", "puzzle") if key in fields]:
        case []:
            return None
        case ["seed"]:
            return routes.NewVoyage(seed=fields["seed"])
        case ["daily"]:
            return routes.DailyVoyage()
        case ["puzzle"]:
            return routes.PuzzleCode(fields["puzzle"])
        case several:
            raise BadInput(f"the link holds {' and '.join(several)}, and may hold only one")


def last_place() -> routes.Route:
    with suppress(OSError):
        match parse_qsl(_place_path().read_text("utf-8"), keep_blank_values=True):
            case [("run", name)] if _is_in_progress(name):
                return routes.SavedRun(name)
            case [("classic", _)]:
                return routes.Classic()
            case [("puzzle", code)]:
                return routes.PuzzleCode(code)
            case _:
                pass
    return routes.Title()


def keep_place(route: routes.Route, run: str | None = None) -> None:
    """For `last_place`. What cannot be resumed leads to the title."""
    place = {"run": run} if run else {}
    if isinstance(route, routes.Classic):
        place = {"classic": ""}
    elif isinstance(route, routes.PuzzleCode):
        place = {"puzzle": route.code}
    path, text = _place_path(), urlencode(place)
    if not path.exists() or path.read_text("utf-8") != text:
        write_atomically(path, text)


def _is_in_progress(name: str) -> bool:
    from roguesweeper.storage.runs import runs_in_progress  # The title starts without it.

    return name in runs_in_progress()


def _place_path() -> Path:
    return player_folder() / ".place"
