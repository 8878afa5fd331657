"""A cell column by column: its face, with pieces drawn in the columns that the face leaves free."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from roguesweeper.engine.grid import Offset
from roguesweeper.packs.contrast import READABLE
from roguesweeper.ui.board import foe_signs, signs
from roguesweeper.ui.board.faces import Face
from roguesweeper.ui.board.overlay import FoeLook
from roguesweeper.ui.board.pieces import (
    EAST,
    NORTH,
    SOUTH,
    WEST,
    Coming,
    Flame,
    Flash,
    Limb,
    Piece,
    Shield,
    Token,
    Track,
)
from roguesweeper.ui.board.terrain import Terrain
from roguesweeper.ui.look.colours import BLACK, WHITE, legible, mix
from roguesweeper.ui.look.themes import Look

P = TypeVar("P", bound=Piece)

_FLAME, _STEEL = "#ff9a2e", "#cfe3f0"
_WIDEST_TOKEN = 5
_ARROW_CONTRAST = 3.0
"""What WCAG asks of a sign. The contrast of text would bleach a path of its foe's colour."""


class Spot(NamedTuple):
    """One column of a cell."""

    character: str
    ink: str
    paper: str
    attributes: str = ""
    above: str | None = None
    below: str | None = None
    """With `above`, the paper of a tall cell's other lines, if it is not that of its text."""


def tile_of(face: Face, pieces: Sequence[Piece], terrain: Terrain, width: int) -> list[Spot]:
    if flashes := _all(Flash, pieces):
        tone = terrain.tone(flashes[-1].tone)
        return [_solid(it, tone, terrain.look) for it in flashes[-1].text.center(width)[:width]]
    tracks = [] if face.cursor else _distinct(_all(Track, pieces))
    face = _washed(face, pieces, tracks, terrain)
    if tokens := _all(Token, pieces):
        return _with_tokens(face, tokens, terrain, width)
    if limbs := _all(Limb, pieces):
        return _with_limb(face, limbs[0], terrain, width)
    if coming := _all(Coming, pieces):
        return _with_coming(face, min(coming, key=lambda it: it.moves), terrain, width)
    return _with_signs(face, pieces, tracks, terrain, width)


def foe_colour(foe: FoeLook, terrain: Terrain) -> str:
    return foe.colour or terrain.tone("good" if foe.is_friend else "bad")


def _token_colour(token: Token, terrain: Terrain) -> str:
    colour = foe_colour(token.look, terrain)
    return mix(colour, terrain.depths[0], 0.7) if token.is_submerged else colour


def token_text(token: Token, look: Look, room: int) -> str:
    """Its glyph, and as much of its pips as fits."""
    left, room = token.pips - token.losing, room - 1
    pip = foe_signs.ASCII_PIP if look.ascii else foe_signs.PIP
    if token.is_submerged:
        pips = foe_signs.SUBMERGED
    elif token.look.is_friend and not token.losing:
        pips = foe_signs.ASCII_FRIEND if look.ascii else foe_signs.FRIEND
    elif token.pips <= room:
        pips = pip * left + foe_signs.STRUCK * token.losing
    elif token.losing:
        pips = signs.DANGER if left else foe_signs.STRUCK
    else:
        pips = foe_signs.TWO_PIPS * -(-token.pips // 2)
    return token.look.sign(look.ascii) + pips[: max(0, room)]


def _all(kind: type[P], pieces: Sequence[Piece]) -> list[P]:
    return [piece for piece in pieces if isinstance(piece, kind)]


def _distinct(tracks: Sequence[Track]) -> list[Track]:
    """One for each heading, with the places where foes will stand first."""
    by_heading: dict[Offset | None, Track] = {}
    for track in sorted(tracks, key=lambda it: not it.is_next):
        by_heading.setdefault(track.heading, track)
    return list(by_heading.values())


def _spots(face: Face, line: str) -> list[Spot]:
    return [Spot(character, face.ink, face.paper, face.attributes) for character in line]


def _solid(character: str, colour: str, look: Look) -> Spot:
    """In reverse video where shades are lost, so that it stands out with no colour at all."""
    if look.plain:
        return Spot(character, colour, BLACK, "bold reverse")
    return Spot(character, legible(BLACK, colour), colour, "bold")


def _is_ground(face: Face, terrain: Terrain) -> bool:
    """Whether its paper tells no more than that it is open or hidden."""
    return face.paper in (*terrain.hidden, *terrain.open) and not face.cursor


def _is_dot(face: Face) -> bool:
    return face.text == signs.HIDDEN and not face.sign


def _washed(face: Face, pieces: Sequence[Piece], tracks: list[Track], terrain: Terrain) -> Face:
    if terrain.look.plain or face.cursor:
        return face
    if Flame.CHAIN in pieces:
        return replace(face, ink=BLACK, paper=_FLAME, attributes="bold")
    if Flame.BLAST in pieces:
        paper = mix(face.paper, _FLAME, 0.55 if face.is_water else 0.45 if face.is_bare else 0.3)
    elif (
        tracks
        and tracks[0].is_next
        and (face.is_water or face.is_bare or _is_ground(face, terrain))
    ):
        shade = BLACK if terrain.look.palette.dark else WHITE
        paper = mix(foe_colour(tracks[0].look, terrain), shade, 0.55)
    elif face.is_water and pieces:
        paper = mix(face.paper, BLACK if terrain.look.palette.dark else WHITE, 0.25)
    elif tracks and face.is_bare:
        # It keeps its hue, since that tells hidden ground from open.
        paper = mix(face.paper, BLACK if terrain.look.palette.dark else WHITE, 0.27)
    else:
        return face
    is_faint = _is_dot(face) and not any(it.is_next for it in tracks)
    return replace(face, paper=paper, ink=face.ink if is_faint else legible(face.ink, paper))


def _shown(face: Face, width: int) -> str:
    """All that the face tells, in as few columns as it takes."""
    text = face.text[:1] if face.is_bare else face.text
    return face.sign + text if len(text) < width else text


def _with_tokens(face: Face, tokens: list[Token], terrain: Terrain, width: int) -> list[Spot]:
    """Foes take the left of the cell, and the ground keeps the right."""
    look, shown = terrain.look, _shown(face, width)
    room = min(_WIDEST_TOKEN, width if face.is_water else width - max(1, len(shown)))
    if room < 1:
        colour = _token_colour(tokens[0], terrain)
        return [_solid(it, colour, look) for it in face.line(width)]
    share = max(1, room // len(tokens))
    spots = [
        _solid(it, _token_colour(token, terrain), look)
        for token in tokens[:room]
        for it in _centred(token_text(token, look, share), share)
    ]
    spots += _spots(face, shown.center(width - len(spots)))
    if face.cursor and look.plain:
        return [it._replace(attributes=f"{it.attributes} underline") for it in spots]
    return spots


def _centred(text: str, width: int) -> str:
    return (" " * ((width - len(text)) // 2) + text).ljust(width)


def _with_coming(face: Face, coming: Coming, terrain: Terrain, width: int) -> list[Spot]:
    """On land, its count of moves would pass for a clue."""
    colour, shown = foe_colour(coming.look, terrain), _shown(face, width)
    moves = str(coming.moves) if face.is_water else ""
    text = (coming.look.sign(terrain.look.ascii) + moves)[: width - len(shown)]
    paper = BLACK if terrain.look.plain else mix(colour, BLACK, 0.78)
    spots = [Spot(it, legible(colour, paper), paper, "bold", face.paper, face.paper) for it in text]
    if shown:
        return spots + _spots(face, shown.center(width - len(spots)))
    before = (width - len(spots)) // 2
    return _spots(face, " " * before) + spots + _spots(face, " " * (width - len(spots) - before))


def _with_limb(face: Face, limb: Limb, terrain: Terrain, width: int) -> list[Spot]:
    """The body fills the cell round what the ground shows, with its outline at the sides."""
    look, colour = terrain.look, _token_colour(limb.token, terrain)
    hide = colour if look.plain else mix(colour, BLACK, 0.3)
    shown = _shown(face, width)
    left = (width - len(shown) + 1) // 2
    spots = [_solid(" ", hide, look)] * width
    for side, column in ((WEST, 0), (EAST, width - 1)):
        spots[column] = _flank(limb, side, hide, face.paper, look)
    own = _spots(face, shown)
    is_marked_ground = face.text == signs.HIDDEN and bool(face.sign) and not face.cursor
    if (_is_ground(face, terrain) or is_marked_ground) and not look.plain:
        ink = legible(BLACK if face.is_bare else WHITE, hide)
        own = _spots(replace(face, ink=ink, paper=hide), shown)
    elif face.cursor and not shown:
        left, own = width // 2, _spots(face, "▸")
    if face.cursor and look.plain:
        own = [it._replace(attributes=f"{it.attributes} underline") for it in own]
    if not (look.plain or face.cursor):
        own = [it._replace(above=hide, below=hide) for it in own]
    spots[left : left + len(own)] = own
    return spots


def _flank(limb: Limb, side: Offset, hide: str, ground: str, look: Look) -> Spot:
    """The outer column of a limb: an eye, a tooth, more of the body, or a piece of outline."""
    token, joins = limb.token, limb.joins
    if limb.is_head and side == WEST:
        return _solid(token.look.sign(look.ascii), hide, look)
    if token.is_submerged and side in joins:
        return _solid(foe_signs.SUBMERGED, hide, look)
    if side in limb.eyes:
        eye = foe_signs.eye(token.losing > 0, token.losing >= token.pips, look.ascii)
        return _solid(eye, WHITE, look)._replace(above=hide, below=hide)
    if side in joins:
        has_tooth = NORTH in joins and SOUTH not in joins and not token.look.is_friend
        tooth = foe_signs.ASCII_TOOTH if look.ascii else foe_signs.TOOTH
        spot = _solid(tooth if has_tooth else " ", hide, look)
        return spot if look.plain else spot._replace(ink=WHITE)
    outline = foe_signs.outline(NORTH in joins, SOUTH in joins, side == EAST, look.ascii)
    above, below = (hide if it in joins and not look.plain else ground for it in (NORTH, SOUTH))
    return Spot(outline, hide, ground, "bold" if look.ascii else "", above, below)


def _with_signs(
    face: Face, pieces: Sequence[Piece], tracks: list[Track], terrain: Terrain, width: int
) -> list[Spot]:
    """Shields, arrows and, where shades are lost, the blast. Each takes a free column."""
    look = terrain.look
    wanted = [_arrow(track, face.paper, terrain) for track in tracks]
    for shield in _all(Shield, pieces)[:1]:
        plate = _solid(foe_signs.SHIELDS[shield.is_upright], _STEEL, look)
        if not shield.is_upright:
            plate = plate._replace(above=face.paper, below=face.paper)
            wanted += [plate] * width
        wanted.insert(0, plate)
    is_lit = look.plain and not face.cursor and (Flame.CHAIN in pieces or Flame.BLAST in pieces)
    if not (wanted or is_lit):
        return _spots(face, face.line(width))
    # A shade tells hidden ground from open, so its dot may give way, unless a foe's tints it.
    takes_centre = look.blocks or face.is_water
    is_dot = (
        _is_dot(face) and takes_centre and bool(tracks) and not any(it.is_next for it in tracks)
    )
    line = replace(face, text="" if is_dot else face.text, rim="").line(width)
    spots, middle = _spots(face, line), (width - 1) // 2 + (width == 2)
    free = [x for x in range(width) if line[x] == " " and (takes_centre or x != middle)]
    free.sort(key=lambda x: abs(x - middle + 0.25))
    if is_lit and Flame.CHAIN in pieces:
        for x in free[:2]:
            spots[x] = Spot(foe_signs.CHAIN_BRACES[x > middle], _FLAME, face.paper, "bold")
        return spots
    if is_lit:
        spots = [it._replace(attributes=f"{it.attributes} underline") for it in spots]
        if len(free) > len(wanted):
            ink = legible(_FLAME, face.paper)
            spots[max(free)] = Spot(foe_signs.BLAST, ink, face.paper, "bold underline")
            free.remove(max(free))
    for x, spot in zip(free, wanted, strict=False):
        spots[x] = spot
    return spots


def _arrow(track: Track, paper: str, terrain: Terrain) -> Spot:
    colour = foe_colour(track.look, terrain)
    if track.is_next and terrain.look.plain:
        spot = _solid(foe_signs.NEXT_ARROWS[track.heading], colour, terrain.look)
        return spot._replace(above=paper, below=paper)
    if track.is_next:
        # Its cell is tinted. A solid arrow would pass for a second foe.
        return Spot(foe_signs.NEXT_ARROWS[track.heading], legible(WHITE, paper), paper, "bold")
    ink = legible(colour, paper, READABLE if terrain.look.plain else _ARROW_CONTRAST)
    return Spot(foe_signs.ARROWS[track.heading], ink, paper, "bold")
