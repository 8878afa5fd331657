"""A scene of the story, over the voyage's own screen: the reason to sail, or the ending."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Center
from textual.content import Content
from textual.geometry import Size

from roguesweeper.campaign import story
from roguesweeper.campaign.state import Status, VoyageView
from roguesweeper.ui.kit.screen import GameScreen
from roguesweeper.ui.look.canvas import Canvas
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.pictures.likeness import Likeness
from roguesweeper.ui.pictures.scenes import DAWN, GALE, SKIES, Scene
from roguesweeper.ui.run.status import sea_of, ship_likeness
from roguesweeper.ui.widgets.drawn import Painting
from roguesweeper.ui.widgets.text import Page, Text
from roguesweeper.ui.widgets.typeset import joined, paragraphs


class TaleScreen(GameScreen[None]):
    HEADING = "The story"
    OPENS_ON_TOP = True
    HELP = "Nothing here bears on play. Go on with {choose}, {back} or a click."
    DEFAULT_CSS = """
    TaleScreen > Center { height: auto; }
    TaleScreen Page { max-width: 92; height: auto; min-height: 9; max-height: 55vh; }
    TaleScreen Page { padding: 1 2; }
    TaleScreen.-roomy Page { min-height: 15; padding-top: 2; }
    """

    def __init__(
        self,
        view: VoyageView,
        heading: str,
        scene: Sequence[story.ToldPassage],
        epilogue: Sequence[story.ToldPassage] = (),
    ) -> None:
        super().__init__()
        self._view, self._heading, self._scene, self._epilogue = view, heading, scene, epilogue

    def body(self) -> ComposeResult:
        epilogue = joined(told.text for told in self._epilogue).stylize("italic $primary")
        yield Text(Content.styled(self._heading, "bold $primary"), classes="topbar")
        yield Painting(self._paint)
        yield Center(Page(paragraphs(*(told.text for told in self._scene), epilogue)))

    def bar(self) -> Sequence[tuple[str, str]]:
        return [("choose", "go on"), ("back", "skip")]

    def action_choose(self) -> None:
        self.dismiss()

    def on_mouse_up(self) -> None:
        if self.is_active:
            self.dismiss()

    def _paint(self, size: Size, look: Look) -> Canvas:
        view, content = self._view, self._view.content
        passages = [told.passage for told in (*self._scene, *self._epilogue)]
        is_sunk = view.status is Status.SUNK
        sky = next((SKIES[it.sky] for it in passages if it.sky), GALE if is_sunk else DAWN)
        shown = next((it for it in passages if it.sprite or it.art), None)
        scene = Scene(size, look, sea_of(view), sky, view.seed)
        (scene.wreck if is_sunk else scene.ship)(0.28 if shown else 0.5, ship_likeness(view))
        scene.show(Likeness.of(content, shown), 0.68)
        return scene.canvas
