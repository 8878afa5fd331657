"""The pictures of the title screen. Each letter is one pixel, of a colour in `COLOURS`."""

from collections.abc import Sequence

COLOURS = {
    "s": "#fdf6e3",  # sail
    "t": "#e3d3b0",  # sail in shade
    "r": "#d9433b",  # red cloth
    "m": "#5b3a22",  # mast
    "g": "#e2b25a",  # gunwale
    "h": "#9a5a2b",  # hull
    "k": "#663919",  # keel
    "o": "#ffe9a8",  # porthole
    "w": "#bfe3ee",  # foam
    "l": "#4c9a4a",  # palm
    "L": "#5f8a43",  # land
    "a": "#dfc792",  # sand
    "n": "#10151c",  # mine
    "i": "#8795a3",  # its horns
}

NAME = (
    "####   ###   #### ## ## #####  #### ##   ## ##### ##### ####  ##### #### ",
    "## ## ## ## ##    ## ## ##    ##    ##   ## ##    ##    ## ## ##    ## ##",
    "## ## ## ## ##    ## ## ####  ####  ## # ## ####  ####  ## ## ####  ## ##",
    "####  ## ## ## ## ## ## ##      ### ####### ##    ##    ####  ##    #### ",
    "## ## ## ## ## ## ## ## ##       ## ### ### ##    ##    ##    ##    ## ##",
    "## ##  ###   ####  ###  ##### ####  ##   ## ##### ##### ##    ##### ## ##",
)
BOAT = (
    "         rrm           ",
    "       rrrrm           ",
    "           m           ",
    "          tm           ",
    "         tsm           ",
    "         tsm t         ",
    "        tssm t         ",
    "       tsssm ts        ",
    "       tsssm ts        ",
    "      tssssm tss       ",
    "      rrrrrm tsss      ",
    "     tsssssm tssss     ",
    "     tsssssm tsssss    ",
    "    tssssssm tsssss    ",
    "   ttssssssm tssssss   ",
    "   ttssssssm ttssssss  ",
    "  mmmmmmmmmm           ",
    "gg         m        ggg",
    " ggggggggggggggggggggg ",
    " hhhhhhhhhhhhhhhhhhhh  ",
    " hhhhohhhohhhohhhhh    ",
    "  kkkkkkkkkkkkkkkk     ",
    "    kkkkkkkkkkkkk      ",
    "www w ww www  ww w ww  ",
)
LARGE_BOAT = (
    "              rrrrm                ",
    "             rrrrrm                ",
    "              rrrrm                ",
    "                  m                ",
    "                 tm                ",
    "                tsm                ",
    "               tssm                ",
    "              tsssm t              ",
    "              tsssm t              ",
    "             tssssm ts             ",
    "            tsssssm ts             ",
    "            tsssssm tss            ",
    "           tssssssm tss            ",
    "           tssssssm tsss           ",
    "          ttssssssm tssss          ",
    "         ttsssssssm tssss          ",
    "         ttsssssssm tsssss         ",
    "        rrrrrrrrrrm tsssss         ",
    "        rrrrrrrrrrm tssssss        ",
    "       rrrrrrrrrrrm ttssssss       ",
    "       ttsssssssssm ttssssss       ",
    "      tttsssssssssm ttsssssss      ",
    "      tttsssssssssm ttssssssss     ",
    "     tttssssssssssm ttssssssss     ",
    "     tttssssssssssm ttsssssssss    ",
    "    tttsssssssssssm tttsssssssss   ",
    "    tttsssssssssssm tttsssssssss   ",
    "   tttssssssssssssm tttssssssssss  ",
    "  mmmmmmmmmmmmmmmmm                ",
    "gg                m             ggg",
    " ggggggggggggggggggggggggggggggggg ",
    " hhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhh  ",
    " hhhhohhhohhhohhhohhhohhhohhhhh    ",
    "  hhhhhhhhhhhhhhhhhhhhhhhhhhhh     ",
    "    hhhhhhhhhhhhhhhhhhhhhhhhh      ",
    "      kkkkkkkkkkkkkkkkkkkkkk       ",
    "        kkkkkkkkkkkkkkkkkk         ",
    "www w ww www  ww w www ww  www w   ",
)
ISLAND = (
    "      ll ll     ",
    "     lllllll    ",
    "    l  ll  l    ",
    "       m     rr ",
    "       m     rm ",
    "      mm      m ",
    "    LLLLLLL   m ",
    "  LLLLLLLLLLLLL ",
    " aaaaaaaaaaaaaaa",
)
MINE = (
    "   i   ",
    " i n i ",
    "  nnn  ",
    "innrnni",
    " wwwww ",
)
TEXT_BOAT = r"""
             |>
            /|\
           / | \
          /  |  \
         /   |   \
        /    |    \
      _/_____|_____\
  ___________|___________
  \   o    o    o    o  /
   \___________________/
""".splitlines()[1:]


def enlarged(sprite: Sequence[str]) -> tuple[str, ...]:
    return tuple("".join(pixel * 2 for pixel in line) for line in sprite for _ in range(2))
