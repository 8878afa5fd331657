"""How a cell with given traits is drawn."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from roguesweeper.engine.clues import Clue, Display, Mark
from roguesweeper.ui.board.foe_signs import CRATER_RIM
from roguesweeper.ui.board.layers import (
    Chance,
    Glow,
    Haunt,
    InRegion,
    Mine,
    Named,
    Read,
    State,
    Supposed,
    Trait,
)
from roguesweeper.ui.board.overlay import Light, Marker
from roguesweeper.ui.board.signs import (
    DANGER,
    FAVOURED,
    FLAG,
    FUSE,
    GROUND,
    HAUNTS,
    HIDDEN,
    IN_ASCII,
    LIT_SAFE,
    LIT_UNDUG,
    MAYBE,
    NOTED_SAFE,
    OLD_CHEST,
    PASSED,
    REEF,
    SAFE,
    UNDUG,
    WRONG_FLAG,
)
from roguesweeper.ui.board.terrain import Terrain
from roguesweeper.ui.look.colours import BLACK, WHITE, legible, mix
from roguesweeper.ui.look.themes import Depth

T = TypeVar("T")

_LIGHTS = {
    Light.CLUE: ("gold", "="),
    Light.SAFE: ("good", LIT_SAFE),
    Light.MINE: ("bad", DANGER),
    Light.NARROWED: ("prize", "="),
    Light.FOUND: ("bad", ""),
    Light.CLEARED: ("good", ""),
    Light.AIM: ("primary", ":"),
    Light.LOST: ("prize", "="),
}
"""The tone of each, and its sign for a screen without colour."""
_BARE = (HIDDEN, FAVOURED, UNDUG, LIT_UNDUG, LIT_UNDUG.translate(IN_ASCII), *HAUNTS)


@dataclass(frozen=True)
class Face:
    text: str
    ink: str
    paper: str
    sign: str = ""
    """Stands before the text, if there is room."""
    attributes: str = ""
    cursor: bool = False
    rim: str = ""
    """Two signs to stand round the text, if nothing else needs the room."""
    is_water: bool = False

    @classmethod
    def of_water(cls, terrain: Terrain, text: str = "") -> "Face":
        return cls(text, terrain.wave, terrain.depths[-1], is_water=True)

    @property
    def is_bare(self) -> bool:
        """Whether it shows only ground that has not been dug."""
        return self.text[:1] in _BARE

    def line(self, width: int) -> str:
        """The cell's line of text."""
        text = self.sign + self.text if len(self.text) < width else self.text
        if self.cursor and len(text) + 2 <= width and width > 2:
            text = f"[{text.center(min(width - 2, 3))}]"
        elif self.cursor and len(text) < width:
            text = "▸" + text.rjust(1)
        elif self.rim and len(text) + 2 <= width:
            text = text.join(self.rim)
        # A figure never starts in a narrow cell's first column, next to its neighbour's.
        to_the_right = width == 2 or (width == 3 and text == self.text)
        left = (width - len(text) + to_the_right) // 2
        return (" " * left + text).ljust(width)[:width]


def clue_figure(clue: Clue) -> str:
    """A clue in at most two columns. No two kinds of sum look alike; a reading gains a sign."""
    match clue.display:
        case Display.BLANK:
            return ""
        case Display.EXACT | Display.READING:
            return str(clue.value)
        case Display.PARITY:
            return ("ev", "od")[clue.value]
        case Display.RANGE | Display.MIRAGE | Display.TABLE:
            return f"{clue.value}{GROUND[clue.display]}"


def face_of(traits: tuple[Trait, ...], terrain: Terrain, check: int, width: int) -> Face:
    """`check` is 0 or 1, the cell's square of the chequer; `width` is the cell's, in columns."""
    if clue := _first(Clue, traits):
        face = _open(clue, traits, terrain, check)
    elif mine := _first(Mine, traits):
        face = _mine(mine, traits, terrain)
    else:
        face = _hidden(traits, terrain, check, width)
    if supposed := _first(Supposed, traits):
        face = _supposed(supposed.mine, face.text if clue else "", terrain)
    if region := _first(InRegion, traits):
        face = _in_region(face, region, is_open=bool(clue))
    if State.FUSE in traits:
        paper = mix(face.paper, terrain.tone("gold"), 0.25)
        face = replace(face, paper=paper, sign=face.sign or FUSE)
    face = _lit(face, traits, terrain)
    is_faint = face.is_bare and not face.sign and not face.cursor
    if terrain.look.ascii:
        face = replace(face, text=face.text.translate(IN_ASCII), sign=face.sign.translate(IN_ASCII))
    if is_faint:
        return face
    return replace(face, ink=legible(face.ink, face.paper))


def _in_region(face: Face, region: InRegion, *, is_open: bool) -> Face:
    """An open cell holds none of the region's mines, so it needs no letter."""
    if is_open:
        return replace(face, paper=mix(face.paper, region.colour, 0.14))
    paper = mix(face.paper, region.colour, 0.55) if face.is_bare else face.paper
    return replace(face, paper=paper, sign=face.sign or region.letter)


def _first(kind: type[T], traits: Iterable[Trait]) -> T | None:
    return next((trait for trait in traits if isinstance(trait, kind)), None)


def _open(clue: Clue, traits: tuple[Trait, ...], terrain: Terrain, check: int) -> Face:
    palette, paper = terrain.look.palette, terrain.open[check]
    figure, read = clue_figure(clue), _first(Read, traits)
    if read:
        figure, paper = read.sign + figure, mix(paper, terrain.tone("tide"), 0.16)
    if State.FINISHED in traits:
        quiet = "dim" if terrain.look.depth is Depth.NONE else ""
        face = Face(figure, mix(palette.text, paper, 0.6), paper, attributes=quiet)
    else:
        ink = palette.digits[(clue.value - 1) % len(palette.digits)]
        if clue.value < 0:
            ink = palette.negative
        elif read or clue.display in (Display.PARITY, Display.TABLE):
            ink = palette.text
        face = Face(figure, ink, paper, attributes="bold")
    if marker := _first(Marker, traits):
        # A chest's own sign before a clue would read as its worth.
        sign = PASSED if marker.figure and face.text else marker.sign
        return replace(face, sign=sign, paper=mix(paper, terrain.tone(marker.tone), 0.28))
    return replace(face, sign=OLD_CHEST) if State.OLD_CHEST in traits else face


def _glyph(mine: Mine, terrain: Terrain) -> str:
    return mine.symbol if terrain.look.ascii else mine.glyph


def _mine(mine: Mine, traits: tuple[Trait, ...], terrain: Terrain) -> Face:
    palette = terrain.look.palette
    glyph = _glyph(mine, terrain)
    sign = REEF if State.REEF in traits else ""
    if marker := _first(Marker, traits):
        # Only one sign fits. The line about the cell still tells of a reef.
        return Face(glyph, BLACK, terrain.tone(marker.tone), marker.sign, attributes="bold")
    if State.HIT in traits:
        return Face(glyph, BLACK, terrain.tone("bad"), sign or DANGER, attributes="bold")
    if State.CRATER in traits:
        paper = mix(terrain.open[0], BLACK, 0.35 if palette.dark else 0.1)
        return Face(glyph, mix(mine.colour or palette.bad, paper, 0.4), paper, sign, rim=CRATER_RIM)
    if State.BLASTED in traits:
        return Face(glyph, mine.colour or palette.bad, terrain.open[0], sign or PASSED)
    paper = mix(terrain.open[0], palette.flag, 0.25)
    return Face(glyph, mine.colour or palette.bad, paper, sign, attributes="bold")


def _supposed(mine: Mine, figure: str, terrain: Terrain) -> Face:
    """On the cell that was dug it stands before the clue."""
    glyph, tone = _glyph(mine, terrain), terrain.tone("prize")
    text, sign = (figure, glyph) if figure else (glyph + MAYBE, "")
    return Face(text, BLACK, tone, sign, attributes="bold")


def _hidden(traits: tuple[Trait, ...], terrain: Terrain, check: int, width: int) -> Face:
    look, paper = terrain.look, terrain.hidden[check]
    sign, named = _ground_sign(traits), _first(Named, traits)
    kind, marker = _glyph(named.mine, terrain) if named else "", _first(Marker, traits)
    under_a_note = sign or (marker.sign if marker else "")
    if State.WRONG_FLAG in traits:
        return Face(WRONG_FLAG, BLACK, terrain.tone("gold"), attributes="bold")
    if State.FLAG in traits:
        return Face(FLAG + kind, WHITE, look.palette.flag, under_a_note)
    if State.MAYBE in traits:
        tinted = mix(paper, look.palette.flag, 0.4)
        return Face(kind + MAYBE, WHITE, tinted, under_a_note, attributes="bold")
    if State.NOTED_SAFE in traits:
        tinted = mix(paper, terrain.tone("primary"), 0.35)
        return Face(NOTED_SAFE, WHITE, tinted, under_a_note, attributes="bold")
    if marker:
        return _marked(marker, sign, terrain, width)
    if chance := _first(Chance, traits):
        return _odds(chance.percent, terrain, width)
    if State.KNOWN_SAFE in traits:
        sign = OLD_CHEST if State.OLD_CHEST in traits else sign
        return Face(SAFE, WHITE, mix(paper, terrain.tone("good"), 0.3), sign, attributes="bold")
    haunt = _first(Haunt, traits)
    favour = FAVOURED if State.FAVOURED in traits else ""
    if look.plain:
        text = haunt.sign if haunt else UNDUG
        return Face(text * max(1, width - 3), look.palette.land, paper, sign or favour)
    if favour and not (haunt or sign):
        return Face(favour, terrain.tone("gold"), paper, attributes="bold")
    if sign:
        paper = mix(paper, "#e58f7a" if sign == REEF else "#c5cfdc", 0.38)
    ink = mix(paper, BLACK, 0.6 if haunt else 0.3)
    return Face(haunt.sign if haunt else favour or HIDDEN, ink, paper, sign or favour * bool(haunt))


def _ground_sign(traits: tuple[Trait, ...]) -> str:
    if State.REEF in traits:
        return REEF
    if read := _first(Read, traits):
        return read.sign
    mark = _first(Mark, traits)
    return GROUND.get(mark.display, "") if mark else ""


def _marked(marker: Marker, ground_sign: str, terrain: Terrain, width: int) -> Face:
    # Without its colour, a single sign would pass for an uncovered mine.
    doubled = terrain.look.plain and not marker.figure and not ground_sign
    text = marker.sign * (2 if doubled else 1) + marker.figure
    if len(text) > width:
        # A bare figure would pass for a clue.
        text = marker.sign * width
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
        own = look.palette.flag if face.text.startswith(FLAG) else paper if quiet else face.ink
        return replace(face, ink=own, paper=ink, attributes="bold", cursor=True)
    return face


def _under_light(face: Face, light: Light, terrain: Terrain) -> Face:
    tone, sign = terrain.tone(_LIGHTS[light][0]), _LIGHTS[light][1]
    if light in (Light.FOUND, Light.CLEARED):
        text = SAFE if light is Light.CLEARED else DANGER
        faint = replace(face, text=text, ink=WHITE, paper=mix(face.paper, tone, 0.4))
        return faint if face.is_bare else face
    if face.is_bare and light in (Light.SAFE, Light.MINE):
        text = SAFE if light is Light.SAFE else DANGER
        sign = face.sign or (sign if light is Light.SAFE else "")
        return Face(text, BLACK, tone, sign, attributes="bold")
    if terrain.look.plain:
        return replace(face, ink=tone, sign=sign, attributes="bold italic underline")
    return replace(face, paper=mix(face.paper, tone, 0.55), attributes="bold")
