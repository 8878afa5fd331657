"""How a cell with given traits is drawn."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from roguesweeper.engine.clues import Clue, Display, Mark
from roguesweeper.ui.board.layers import Chance, Glow, Mine, State, Supposed, Trait
from roguesweeper.ui.board.overlay import Light, Marker
from roguesweeper.ui.board.terrain import Terrain
from roguesweeper.ui.look.colours import BLACK, WHITE, legible, mix
from roguesweeper.ui.look.themes import Depth

T = TypeVar("T")

FLAG, WRONG_FLAG, SAFE, DANGER, HIDDEN, UNDUG = "⚑", "✗", "✓", "!", "∙", "■"
GROUND_SIGNS = {Display.RANGE: "+", Display.PARITY: "%", Display.MIRAGE: "±"}
LIT_UNDUG, REEF_SIGN = "□", "×"
_LIGHT_TONES = {Light.CLUE: "gold", Light.SAFE: "good", Light.MINE: "bad", Light.AIM: "primary"}
_LIGHT_SIGNS = {Light.CLUE: "=", Light.SAFE: "►", Light.MINE: DANGER, Light.AIM: ":"}


@dataclass(frozen=True)
class Face:
    text: str
    ink: str
    paper: str
    sign: str = ""
    """Stands before the text, if there is room."""
    attributes: str = ""
    cursor: bool = False

    @property
    def is_bare(self) -> bool:
        """Whether it shows only ground that has not been dug."""
        return self.text[:1] in (HIDDEN, UNDUG, LIT_UNDUG)

    def line(self, width: int) -> str:
        """The cell's line of text."""
        text = self.sign + self.text if len(self.text) < width else self.text
        if self.cursor and len(text) + 2 <= width and width > 2:
            text = f"[{text.center(min(width - 2, 3))}]"
        elif self.cursor and len(text) < width:
            text = "▸" + text.rjust(1)
        left = (width - len(text) + (width == 2)) // 2
        return (" " * left + text).ljust(width)[:width]


def clue_figure(clue: Clue) -> str:
    """A clue in at most two columns. No two kinds of clue look alike."""
    match clue.display:
        case Display.BLANK:
            return ""
        case Display.EXACT | Display.READING:
            return str(clue.value)
        case Display.PARITY:
            return ("ev", "od")[clue.value]
        case Display.RANGE | Display.MIRAGE:
            return f"{clue.value}{GROUND_SIGNS[clue.display]}"


def face_of(traits: tuple[Trait, ...], terrain: Terrain, check: int, width: int) -> Face:
    """`check` is 0 or 1, the cell's square of the chequer; `width` is the cell's, in columns."""
    if clue := _first(Clue, traits):
        face = _open(clue, traits, terrain, check)
    elif mine := _first(Mine, traits):
        face = _mine(mine, traits, terrain)
    else:
        face = _hidden(traits, terrain, check, width)
    if supposed := _first(Supposed, traits):
        face = _supposed(supposed.mine, clue, terrain)
    face = _lit(face, traits, terrain)
    if face.is_bare and not face.sign and not face.cursor:
        return face
    return replace(face, ink=legible(face.ink, face.paper))


def _first(kind: type[T], traits: Iterable[Trait]) -> T | None:
    return next((trait for trait in traits if isinstance(trait, kind)), None)


def _open(clue: Clue, traits: tuple[Trait, ...], terrain: Terrain, check: int) -> Face:
    palette, paper = terrain.look.palette, terrain.open[check]
    if State.FINISHED in traits:
        quiet = "dim" if terrain.look.depth is Depth.NONE else ""
        face = Face(clue_figure(clue), mix(palette.text, paper, 0.6), paper, attributes=quiet)
    else:
        ink = palette.digits[(clue.value - 1) % len(palette.digits)]
        if clue.value < 0:
            ink = palette.negative
        elif clue.display is Display.PARITY:
            ink = palette.text
        face = Face(clue_figure(clue), ink, paper, attributes="bold")
    if marker := _first(Marker, traits):
        # A chest's own sign before a clue would read as its worth.
        sign = "◦" if marker.figure and face.text else marker.sign
        return replace(face, sign=sign, paper=mix(paper, terrain.tone(marker.tone), 0.28))
    return face


def _mine(mine: Mine, traits: tuple[Trait, ...], terrain: Terrain) -> Face:
    palette = terrain.look.palette
    glyph = mine.symbol if terrain.look.ascii else mine.glyph
    sign = REEF_SIGN if State.REEF in traits else ""
    if marker := _first(Marker, traits):
        # Only one sign fits. The line about the cell still tells of a reef.
        return Face(glyph, BLACK, terrain.tone(marker.tone), marker.sign, attributes="bold")
    if State.HIT in traits:
        return Face(glyph, BLACK, terrain.tone("bad"), sign or DANGER, attributes="bold")
    if State.BLASTED in traits:
        return Face(glyph, mine.colour or palette.bad, terrain.open[0], sign or "◦")
    paper = mix(terrain.open[0], palette.flag, 0.25)
    return Face(glyph, mine.colour or palette.bad, paper, sign, attributes="bold")


def _supposed(mine: Mine, clue: Clue | None, terrain: Terrain) -> Face:
    """On the cell that was dug it stands before the clue."""
    glyph, tone = mine.symbol if terrain.look.ascii else mine.glyph, terrain.tone("prize")
    text, sign = (clue_figure(clue), glyph) if clue else (glyph + "?", "")
    return Face(text or glyph + "?", BLACK, tone, sign if text else "", attributes="bold")


def _hidden(traits: tuple[Trait, ...], terrain: Terrain, check: int, width: int) -> Face:
    look, paper = terrain.look, terrain.hidden[check]
    mark = _first(Mark, traits)
    sign = REEF_SIGN if State.REEF in traits else GROUND_SIGNS.get(mark.display, "") if mark else ""
    if State.WRONG_FLAG in traits:
        return Face(WRONG_FLAG, BLACK, terrain.tone("gold"), attributes="bold")
    if State.FLAG in traits:
        marker = _first(Marker, traits)
        return Face(FLAG, WHITE, look.palette.flag, sign or (marker.sign if marker else ""))
    if marker := _first(Marker, traits):
        return _marked(marker, sign, terrain, width)
    if chance := _first(Chance, traits):
        return _odds(chance.percent, terrain, width)
    if State.KNOWN_SAFE in traits:
        return Face(SAFE, WHITE, mix(paper, terrain.tone("good"), 0.3), sign, attributes="bold")
    if look.plain:
        return Face(UNDUG * max(1, width - 3), look.palette.land, paper, sign)
    if sign:
        paper = mix(paper, "#e58f7a" if sign == REEF_SIGN else "#c5cfdc", 0.38)
    return Face(HIDDEN, mix(paper, BLACK, 0.3), paper, sign)


def _marked(marker: Marker, ground_sign: str, terrain: Terrain, width: int) -> Face:
    # Without its colour, a single sign would pass for an uncovered mine.
    doubled = terrain.look.plain and not marker.figure and not ground_sign
    text = marker.sign * (2 if doubled else 1) + marker.figure
    if len(text) > width:
        # Without its gold, a bare figure would pass for a clue.
        fits = len(marker.figure) <= width and not terrain.look.plain
        text = marker.figure if fits else marker.sign * width
    tone = terrain.tone(marker.tone)
    if marker.unsure and not terrain.look.plain:
        # A solid tile says "safe", which this cell may not be.
        tone = mix(terrain.hidden[0], tone, 0.55)
    return Face(text, BLACK, tone, ground_sign, attributes="bold")


def _odds(percent: int, terrain: Terrain, width: int) -> Face:
    if percent in (0, 100):
        glyph, tone = (DANGER, "bad") if percent else (SAFE, "good")
        return Face(glyph, BLACK, terrain.tone(tone), attributes="bold")
    paper = mix(terrain.hidden[0], terrain.look.palette.flag, round(percent / 100, 1))
    # Always two digits, which no clue of a plain board has.
    return Face(f"{percent:02}" + ("%" if width > 3 else ""), WHITE, paper)


def _lit(face: Face, traits: tuple[Trait, ...], terrain: Terrain) -> Face:
    look = terrain.look
    if State.COUNTED in traits:
        if look.plain:
            text = face.text.replace(UNDUG, LIT_UNDUG)
            face = replace(face, text=text, attributes=f"{face.attributes} underline")
        else:
            shine = WHITE if look.palette.dark else "#4f8fe0"
            strength = 0.12 if _first(Clue, traits) else 0.3
            face = replace(face, paper=mix(face.paper, shine, strength))
    for light in Light:
        if light in traits:
            face = _under_light(face, light, terrain)
    if (glow := _first(Glow, traits)) and not look.plain:
        face = replace(face, paper=mix(face.paper, terrain.tone(glow.tone), glow.strength))
    if State.CURSOR in traits:
        # Reverse video, so that the cursor shows with no colour at all.
        ink = WHITE if look.palette.dark else "#1f2a36"
        paper = BLACK if look.palette.dark else WHITE
        if look.plain:
            return replace(face, ink=ink, paper=paper, attributes="bold reverse", cursor=True)
        quiet = face.is_bare or State.FINISHED in traits
        own = look.palette.flag if face.text == FLAG else paper if quiet else face.ink
        return replace(face, ink=own, paper=ink, attributes="bold", cursor=True)
    return face


def _under_light(face: Face, light: Light, terrain: Terrain) -> Face:
    tone, sign = terrain.tone(_LIGHT_TONES[light]), _LIGHT_SIGNS[light]
    if face.is_bare and light in (Light.SAFE, Light.MINE):
        text = SAFE if light is Light.SAFE else DANGER
        return Face(text, BLACK, tone, sign if light is Light.SAFE else "", attributes="bold")
    if terrain.look.plain:
        return replace(face, ink=tone, sign=sign, attributes="bold italic underline")
    return replace(face, paper=mix(face.paper, tone, 0.55), attributes="bold")
