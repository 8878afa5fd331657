"""The challenges: what each asks, which are beaten, and setting out on one."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content
from textual.geometry import Size

from roguesweeper.campaign.items import Item as Gear
from roguesweeper.campaign.profile import Profile
from roguesweeper.campaign.result_text import assists_line
from roguesweeper.engine.english import counted
from roguesweeper.engine.figures import in_short
from roguesweeper.packs.models.content import Content as Packs
from roguesweeper.session import Session
from roguesweeper.storage.loaded import load_content
from roguesweeper.storage.profiles import load_profile
from roguesweeper.ui import cards, routes
from roguesweeper.ui.home_port.list_screen import ListScreen
from roguesweeper.ui.kit.file_errors import attempt
from roguesweeper.ui.look.canvas import Canvas
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.pictures.scenes import GALE, Scene
from roguesweeper.ui.run.results import score_line
from roguesweeper.ui.widgets.menu import Item, Menu
from roguesweeper.ui.widgets.typeset import joined, muted


class ChallengesScreen(ListScreen):
    HEADING = "Challenges"
    HELP = (
        "A challenge is a whole voyage with a set ship, gear, rank and twist, on a new chart each "
        "time. It lends whatever you have not unlocked. It pays as any voyage does, and more the "
        "first time that you beat it, but opens no rank. The tab key moves to a long page to "
        "scroll it."
    )
    DEFAULT_CSS = """
    ChallengesScreen.-snug > Horizontal { height: 17; }
    ChallengesScreen.-snug #list { width: 30; }
    """

    def __init__(self, content: Packs, profile: Profile) -> None:
        super().__init__()
        self._content, self._profile = content, profile

    def tabs(self) -> Sequence[str]:
        known = self._content.challenges
        return [f"{len(known.keys() & self._profile.challenges)} of {len(known)} beaten"]

    def items(self) -> Sequence[Item]:
        return [self._item(challenge) for challenge in self._content.challenges]

    def describe(self) -> Content:
        content, profile = self._content, self._profile
        if self.picked is None:
            return muted("These mods leave no challenge.")
        challenge = content.challenges[self.picked]
        ship, rank = content.ships[challenge.ship], min(challenge.rank, content.top_rank)
        gear = [Gear("relics", it) for it in challenge.relics]
        gear += [Gear("tools", it) for it in challenge.tools]
        carried = (
            Content.assemble(
                cards.ware_label(content, it), ". ", muted(it.entry(content).describe(content))
            )
            for it in gear
        )
        boat = Content.assemble(
            (f"{ship.name}, rank {rank}. ", "bold"), muted(ship.describe(content))
        )
        standing = Content.styled(
            f"+{counted(challenge.pearls, 'pearl(s)')} when first beaten.", "$primary"
        )
        if self.picked in profile.challenges:
            standing = score_line("Beaten, at best with", profile.challenges[self.picked])
        assists = assists_line(
            [content.name_of("assists", it) for it in profile.assists_in(content)]
        )
        return cards.card(
            challenge,
            joined((challenge.describe(content), standing, muted(assists)), "\n"),
            joined((boat, *carried), "\n"),
            cards.handicaps(content, rank) if rank else "",
        )

    def bar(self) -> Sequence[tuple[str, str]]:
        return [("choose", "set sail"), ("down", "next")]

    def paint(self, size: Size, look: Look) -> Canvas:
        content = self._content
        scene = Scene(size, look, content.seas[content.voyage.seas[-1]], GALE, self.HEADING)
        scene.ship(0.4)
        return scene.canvas

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        if self.is_active:
            begin = partial(Session.begin, challenge=message.value)
            attempt(self.app, begin, lambda session: self.game.go(routes.OpenRun(session)))

    def _item(self, challenge: str) -> Item:
        name, best = self._content.name_of("challenges", challenge), self._profile.challenges
        if challenge in best:
            return Item(
                challenge, joined((Content.styled("★", "$good"), name)), in_short(best[challenge])
            )
        return Item(challenge, joined((muted("○"), name)))


def open_challenges() -> ChallengesScreen:
    return ChallengesScreen(load_content().content, load_profile())
