from dataclasses import replace

import pytest

from roguesweeper.storage.home import settings_path
from roguesweeper.storage.settings import Settings, load_settings, save_settings

FROZEN = Settings("colour-blind", True, False, False, {"flag": ("f", ";"), "hint": ("ctrl+t",)})


@pytest.fixture
def frozen(pytestconfig, home):
    home.mkdir()
    return (pytestconfig.rootpath / "tests/fixtures/settings/format-1.toml").read_text("utf-8")


def test_without_a_file_there_are_defaults_and_no_notice():
    assert load_settings() == (Settings(), [])


def test_settings_come_back_as_they_were_saved():
    assert save_settings(Settings(), FROZEN) is None
    assert load_settings() == (FROZEN, [])


def test_two_games_keep_each_other_s_changes():
    start = Settings(keys={"hint": ("z",)})
    save_settings(Settings(), start)
    save_settings(start, replace(start, theme="light", keys={"flag": ("g",)}))
    save_settings(start, replace(start, clock=False, keys={"hint": ("z",), "odds": ("0",)}))
    both = Settings("light", clock=False, keys={"flag": ("g",), "odds": ("0",)})
    assert load_settings() == (both, [])


def test_a_change_on_screen_keeps_the_player_s_comments(home):
    home.mkdir()
    settings_path().write_text(
        '# Mine\ntheme = "light"  # by day\n\n[keys]\nflag = "g"  # near f\n'
    )
    before = load_settings()[0]
    after = replace(before, theme="dark", ascii=True)
    assert save_settings(before, after) is None
    assert load_settings() == (after, [])
    assert all(words in settings_path().read_text() for words in ("# Mine", "# by day", "# near f"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_frozen_file_still_loads_however_an_editor_saved_it(frozen, encoding):
    settings_path().write_text(frozen, encoding, newline="\r\n")
    assert load_settings() == (FROZEN, [])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('theme = "drak"', 'line 2, theme: "drak" is not a theme. Did you mean "dark"?'),
        ('theme = "color-blind"', 'Did you mean "colour-blind"?'),
        ("theme = [1]", "Choose from dark, light or colour-blind."),
        ("animations = 1", "line 2, animations: It must be true or false, not 1."),
        ('clock = "false"', "without quotes"),
        ("animation = false", 'Did you mean "animations"?'),
        ("format = 2", "a newer game"),
        ("format = true", "It must be 1, not true"),
        ('format = "1"', "It must be 1, without quotes"),
        ('flag = "g"', "under the heading [keys]"),
        ("[settings]\nclock = false", "Settings need no heading"),
        ("keys = 3", "must be a table"),
        ("keys.flag = 3", "line 2, keys.flag: It must be a key or a list of keys"),
        ("[keys]\ntheme = 'light'", "line 3, keys.theme: This is a setting. Move it above"),
        ('"\\u001b[2J" = 1', "\\u001B[2J"),
    ],
)
def test_a_mistake_is_named_and_costs_only_its_own_setting(home, line, words):
    home.mkdir()
    settings_path().write_text(f"ascii = true\n{line}\n")
    settings, [mistake] = load_settings()
    assert settings == Settings(ascii=True)
    assert words in mistake


@pytest.mark.parametrize("name", ["Colour-Blind", "COLOUR-BLIND", "colour-blind "])
def test_a_theme_is_named_in_any_letter_case(home, name):
    home.mkdir()
    settings_path().write_text(f'theme = "{name}"')
    assert load_settings() == (Settings("colour-blind"), [])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("theme = light", "needs quotes"),
        ("ascii = True", "small letters"),
        ("theme = “a”", "curly"),
    ],
)
def test_a_syntax_error_gets_its_line_and_its_cause(home, line, words):
    home.mkdir()
    settings_path().write_text(f"format = 1\n{line}\n", "utf-8")
    [mistake] = load_settings()[1]
    assert mistake.startswith("line 2: ")
    assert words in mistake


@pytest.mark.parametrize("data", [b"theme = ", b"\xff\xfe\x00", b"a = " + b"[" * 5000])
def test_a_file_that_is_not_toml_gives_defaults_and_outlives_the_next_save(home, data):
    home.mkdir()
    settings_path().write_bytes(data)
    settings, mistakes = load_settings()
    assert (settings, len(mistakes)) == (Settings(), 1)
    assert save_settings(settings, FROZEN).read_bytes() == data


@pytest.mark.parametrize("word", ["yes", "No", "on", "off  # quiet"])
def test_a_switch_set_in_other_words_is_told_the_right_ones(home, word):
    home.mkdir()
    settings_path().write_text(f"ascii = {word}\n")
    assert load_settings()[1] == ["line 1: A switch is true or false, and text needs quotes."]


def test_a_key_for_an_action_that_has_gone_is_no_mistake(home):
    home.mkdir()
    settings_path().write_text('[keys]\nhoist = ["p"]\nflag = ["g"]\n', "utf-8")
    assert load_settings() == (Settings(keys={"flag": ("g",)}), [])
