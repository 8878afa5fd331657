"""Where one can go. A screen reaches another place with `game.go(route)`, never by import."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:  # The title screen starts without any of these.
    from roguesweeper.campaign.trial import Trial
    from roguesweeper.campaign.turn_events import Event
    from roguesweeper.classic.game import Game
    from roguesweeper.classic.terms import Terms
    from roguesweeper.session import Session
    from roguesweeper.storage.puzzles import Listed
    from roguesweeper.storage.reviews import VoyageLog


@dataclass(frozen=True)
class Route:
    OPENS: ClassVar[str]
    """`module:name`, inside `ui`, of the class or function that makes the screen.

    The app imports it when it is first needed, and calls it with the route's fields as keywords.
    """

    @classmethod
    def opener(cls) -> str:
        """The full name, as `pkgutil.resolve_name` takes it."""
        return f"roguesweeper.ui.{cls.OPENS}"


class Title(Route):
    OPENS = "title.screen:TitleScreen"


class Help(Route):
    """Help for the screen that is on top."""

    OPENS = "kit.help:HelpScreen"


class Settings(Route):
    OPENS = "settings.screen:SettingsScreen"


@dataclass(frozen=True)
class NewVoyage(Route):
    OPENS = "voyage.new_voyage:NewVoyageScreen"
    seed: str = ""
    ship: str | None = None
    rank: int = 0
    short: bool = False


@dataclass(frozen=True)
class OpenRun(Route):
    """The screen for a session as it stands. `events` are those of the action that led there."""

    OPENS = "voyage.opening:screen_for"
    session: Session
    events: Sequence[Event] = ()


@dataclass(frozen=True)
class SavedRun(Route):
    """The named run, or the latest."""

    OPENS = "voyage.opening:open_saved"
    name: str | None = None


class DailyVoyage(Route):
    OPENS = "voyage.opening:open_daily"


class Tutorial(Route):
    OPENS = "tutorial.screen:open_tutorial"


class SavedRuns(Route):
    OPENS = "home_port.runs:RunsScreen"


class Harbour(Route):
    OPENS = "home_port.harbour:open_harbour"


class Challenges(Route):
    OPENS = "home_port.challenges:open_challenges"


class Logbook(Route):
    OPENS = "home_port.logbook:open_logbook"


class ClassicBoards(Route):
    OPENS = "classic.boards:BoardsScreen"


@dataclass(frozen=True)
class Classic(Route):
    """Without terms, the board played last. `given` is a game on a board from a file."""

    OPENS = "classic.screen:ClassicScreen"
    terms: Terms | None = None
    seed: str | None = None
    given: Game | None = None


@dataclass(frozen=True)
class Review(Route):
    """The islands of a past voyage, or of the session's own."""

    OPENS = "review.islands:open_islands"
    voyage: VoyageLog | Session | str
    """A string is the id of a run."""


@dataclass(frozen=True)
class ClassicReview(Route):
    OPENS = "review.screen:open_classic"
    game: Game


@dataclass(frozen=True)
class PatternBook(Route):
    """Open at the topic with that key."""

    OPENS = "drills.book:open_book"
    topic: str | None = None


@dataclass(frozen=True)
class Drills(Route):
    """Without a topic's key, the player's weakest first; without a count, no end."""

    OPENS = "drills.screen:open_drills"
    topic: str | None = None
    seed: str | None = None
    count: int | None = None


@dataclass(frozen=True)
class Puzzles(Route):
    """The list: of those given, or else of the packs' own. It opens `at` one of them."""

    OPENS = "puzzles.list:open_list"
    given: Sequence[Listed] | None = None
    at: Listed | None = None


@dataclass(frozen=True)
class Puzzle(Route):
    """With `read_again` it is being edited, and nothing is kept."""

    OPENS = "puzzles.screen:PuzzleScreen"
    listed: Listed
    among: Sequence[Listed] | None = None
    """The list that it was chosen from, if that is not the packs' own."""
    read_again: Callable[[], Listed] | None = None
    leave: Callable[[], object] | None = None


@dataclass(frozen=True)
class PuzzleCode(Route):
    """The puzzle of a code, or of a link that ends in one. If it is refused, the list says why."""

    OPENS = "puzzles.list:open_code"
    code: str


class Mods(Route):
    OPENS = "mods.screen:ModsScreen"


@dataclass(frozen=True)
class ModTrial(Route):
    """One island, dealt to try entries of a mod. Going back calls `leave`, or ends the game."""

    OPENS = "mods.trial:TrialScreen"
    trial: Trial
    leave: Callable[[], object] | None = None


class ModTrialEvent(ModTrial):
    OPENS = "voyage.trial_event:TrialEventScreen"


def to_trial(trial: Trial, leave: Callable[[], object] | None = None) -> ModTrial:
    return (ModTrialEvent if trial.voyage.view.event else ModTrial)(trial, leave)
