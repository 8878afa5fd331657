import pytest

from roguesweeper.ui.colour_support import declare_colours


def declared(**environment):
    declare_colours(environment)
    return environment


@pytest.mark.parametrize(
    ("term", "system"),
    [
        ("alacritty", "truecolor"),
        ("foot", "truecolor"),
        ("foot-extra", "truecolor"),
        ("xterm-ghostty", "truecolor"),
        ("xterm-direct", "truecolor"),
        ("screen-256color-bce", "256"),
        ("xterm", None),
        ("linux", None),
    ],
)
def test_the_terminals_name_gives_its_colours(term, system):
    assert declared(TERM=term).get("TEXTUAL_COLOR_SYSTEM") == system


def test_what_the_player_has_set_wins():
    assert "TEXTUAL_COLOR_SYSTEM" not in declared(TERM="xterm-256color", COLORTERM="truecolor")
    assert declared(TERM="foot", TEXTUAL_COLOR_SYSTEM="256")["TEXTUAL_COLOR_SYSTEM"] == "256"


def test_no_color_counts_only_when_it_is_not_empty():
    assert declared(NO_COLOR="") == {}
    assert declared(NO_COLOR="0") == {"NO_COLOR": "0"}
