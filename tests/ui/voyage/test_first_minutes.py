"""From the title to the end of the first island: few words, no bare sign, and no early red."""

import re
from colorsys import rgb_to_hsv
from dataclasses import replace

import pytest
from textual.content import Content

from roguesweeper.campaign.actions import Fire, Sail
from roguesweeper.engine.actions import Dig, Flag
from roguesweeper.session import Session
from roguesweeper.simulation.captains.captain import Captain
from roguesweeper.simulation.captains.styles import STYLES
from roguesweeper.storage.profiles import update_profile
from roguesweeper.ui.board.signs import HIDDEN
from roguesweeper.ui.board.widget import BoardWidget
from roguesweeper.ui.kit.dialogs import Notice
from roguesweeper.ui.title.screen import TitleScreen
from roguesweeper.ui.voyage.opening import screen_for
from tests.ui.driving import playing
from tests.ui.voyage.sailing import keys_to, view_of, words

NEVER = (
    r"elites?|ranks?|pearls?|deeds?|tiers?|laws?|readings?|tally|marked|suits|racks?|pips?|"
    r"par|twists?|charges?|boss|curses?|salvage|crossing|hunt|sweep|feat|battle"
)
"""Terms of the game that can wait until after the first island."""
BROUGHT_IN = {
    r"\brelics?\b": "A relic stays aboard",
    r"\bslots?\b": "in a slot",
    r"\btools?\b": "A tool is gear",
    "harpoon": "takes up your Harpoon",
    r"\bstudy\b": "To study a pattern",
    r"\bbonus": "A higher score earns the bonus",
    r"\bdepth\b": "Depth counts the clues",
    r"\bdeep\b": "A deep insight takes",
    r"\bstorm\b|\bwave\b": "With no tide left comes a storm",
    r"\bcaches?\b|⌂": "each cache ⌂",
    r"\b1-1\b": '"1-1" means',
    r"(?<!study the )\b1-2\b(?!-)": '"1-2',
    r"\b1-2-1\b": '"1-2-1" means',
    r"\boverlap\b": '"overlap" means',
    r"\bknot\b": '"knot" means',
    r"\$": "$ is a chest",
    "☼": "the far shore ☼",
    "◉": "each ◉ mine",
    "♞": "♞ Raider",
    "♝": "♝ Boarder",
    "•": "a dot for each hit",
    "[⇑⇒⇓⇐]": "⇒ its next step",
    "◎": "◎ where it arrives",
    "✗": "✗ shows the hit",
    r"\(✱\)": "✱ is a fired mine",
    "◦": "◦ is a chest",
    "▫": "▫ is where a chest lay",
    "[▲▼] ?[0-9]": "▲ and ▼ show",
}
"""A term or a sign, and the words that must be on that screen or an earlier one."""
PLAIN_SIGNS = "✱⚑✓×−…▸●○↑↓←→∙✦■□"
"""A mine, a flag, a tick, sums, menus, arrows, hidden ground, a bullet and the hull's gauge."""
SCENERY = "▄▀█░─━│╭╮╰╯╌╱╲≈·◄►▲▼"


class Reader:
    """Reads each screen as one who knows only what the earlier ones said."""

    def __init__(self, player):
        self.player, self.read = player, ""

    def look(self):
        player = self.player
        text, screen = f"{getattr(player.screen, 'heading', '')} {words(player)}", player.text()
        for part in player.screen.query("#panel, #journal"):
            x, y, width, height = part.region
            rows = (line[x : x + width] for line in player.lines()[y : y + height])
            self.read += " ".join(" ".join(rows).split())
        self.read += text.replace(HIDDEN, "")
        assert not (term := re.search(rf"\b({NEVER})\b", text, re.I)), f"{term[0]}\n{screen}"
        for term, meaning in BROUGHT_IN.items():
            assert meaning in self.read or not re.search(term, text, re.I), f"{term}\n{screen}"
        signs = {sign for sign in text if not sign.isascii()}
        assert not signs - {*PLAIN_SIGNS, *SCENERY, *"".join(BROUGHT_IN)}, screen

    def press(self, *keys):
        self.player.press(*keys)
        self.look()

    def press_before_play(self, *keys):
        self.press(*keys)
        assert not red_text(self.player), self.player.text()


def red_text(player):
    """A picture may have a red sail, and Minesweeper's 3 has always been red."""

    def is_red(colour):
        hue, saturation, value = rgb_to_hsv(*colour.get_truecolor().normalized)
        return min(hue, 1 - hue) < 0.03 and saturation > 0.5 and value > 0.4

    def is_clue(x, y, text):
        boards = player.screen.query(BoardWidget)
        return text.strip().isdigit() and any(it.region.contains(x, y) for it in boards)

    found = []
    for y, strip in enumerate(player.strips()):
        x = 0
        for text, style, _ in strip:
            if text.strip(" ~" + SCENERY) and style.color and not is_clue(x, y, text):
                found += [text] * is_red(style.color)
            x += len(text)
    return found


def play_until_sailing(reader):
    player, captain = reader.player, Captain(STYLES["casual"], "first")
    while not isinstance(action := captain.choose(view_of(player)), Sail):
        if isinstance(action, Dig | Flag | Fire):
            player.press(*keys_to(player, action.cell))
        player.do(player.screen.act, action)
        reader.look()


@pytest.mark.parametrize(
    ("seed", "island", "size"),
    [
        ("0", "Picnic Key", (80, 24)),
        ("1", "Sandbar", (80, 24)),
        ("2", "Gull Rock", (120, 40)),
        ("6", "Ratter", (80, 24)),
    ],
)
def test_a_new_players_first_island_explains_all_that_it_shows(monkeypatch, seed, island, size):
    monkeypatch.setattr("roguesweeper.session._new_seed", lambda: seed)
    with playing(TitleScreen, size=size) as player:
        reader = Reader(player)
        reader.press_before_play("down")
        for screen in ("A new voyage", "Setting out", island):
            reader.press_before_play("space")
            assert screen in player.text()
        reader.press_before_play("down")
        reader.press_before_play("up")
        for screen in ("A new foe", "Firing", "Meet the goal"):
            reader.press_before_play("space")
            assert screen in player.text()
        play_until_sailing(reader)
        reader.press("x")
        reader.press("y")
        assert f"Leaving {island}" in player.text()
        player.press("space")
        while view_of(player).offers:
            player.press("pagedown", "enter")
        assert "its quota, and $ the coins that it pays" in words(player)


def test_one_who_has_sailed_is_shown_everything_from_the_start():
    update_profile(lambda profile: replace(profile, voyages=1, met=("foes.raider",)))
    with playing(lambda: screen_for(Session.begin("1"))) as player:
        for fact in ("⌂ Salvage 1 cache", "depth:", "without relics", "Bonus", "130 $5"):
            assert fact in words(player)
        assert not red_text(player)
        player.press("space")
        assert "Salvage" in words(player)
        assert "Harpoon" in words(player)
        assert "Meet the goal" not in words(player)
        assert not red_text(player)


def test_a_loss_is_what_the_check_takes_for_red():
    with playing(lambda: Notice("A loss", Content.styled("−1 hull", "$bad"))) as player:
        assert red_text(player) == ["−1 hull"]
