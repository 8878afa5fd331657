import pytest

from roguesweeper.storage.settings import Settings, load_settings, save_settings, settings_path

FROZEN = Settings("colour-blind", True, False, False, {"flag": ("f", ";"), "hint": ("ctrl+t",)})


@pytest.fixture
def frozen(pytestconfig, home):
    home.mkdir()
    return (pytestconfig.rootpath / "tests/fixtures/settings/format-1.toml").read_text("utf-8")


def test_without_a_file_there_are_defaults_and_no_notice():
    assert load_settings() == (Settings(), [])


def test_settings_come_back_as_they_were_saved():
    assert save_settings(FROZEN) is None
    assert load_settings() == (FROZEN, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_frozen_file_still_loads_however_an_editor_saved_it(frozen, encoding):
    settings_path().write_text(frozen, encoding, newline="\r\n")
    assert load_settings() == (FROZEN, [])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('theme = "drak"', "theme must be one of dark, light, colour-blind"),
        ("theme = [1]", "theme must be one of"),
        ("animations = 1", "animations must be true or false"),
        ("animation = false", "did you mean 'animations'?"),
        ("format = 2", "a newer game"),
        ("keys = 3", "keys must be a table"),
        ("keys.flag = 3", "'flag' must be a key or a list of keys"),
    ],
)
def test_a_mistake_is_named_and_costs_only_its_own_setting(home, line, words):
    home.mkdir()
    settings_path().write_text(f"ascii = true\n{line}\n")
    settings, [mistake] = load_settings()
    assert settings == Settings(ascii=True)
    assert words in mistake


@pytest.mark.parametrize("data", [b"theme = ", b"\xff\xfe\x00", b"a = " + b"[" * 5000])
def test_a_file_that_is_not_toml_gives_defaults_and_outlives_the_next_save(home, data):
    home.mkdir()
    settings_path().write_bytes(data)
    settings, mistakes = load_settings()
    assert (settings, len(mistakes)) == (Settings(), 1)
    assert save_settings(settings).read_bytes() == data
