from types import SimpleNamespace

import platformdirs
import pytest

from roguesweeper.storage import home as homes


@pytest.mark.parametrize(
    ("there", "chosen"),
    [
        ([], "library"),
        (["library/saves"], "library"),
        (["library/saves", "xdg/cache"], "library"),
        (["xdg/mods"], "xdg"),
        (["library/cache", "xdg/saves"], "xdg"),
    ],
)
def test_on_macos_saves_are_found_whichever_folder_platformdirs_names(
    there, chosen, tmp_path, monkeypatch
):
    library = tmp_path / "Library" / "Application Support" / "roguesweeper"
    folders = {"library": library, "xdg": tmp_path / "xdg"}
    for folder, inside in (name.split("/") for name in there):
        (folders[folder] / inside).mkdir(parents=True)
    monkeypatch.delenv("ROGUESWEEPER_HOME")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setattr(homes, "_BESIDE_PACKAGE", tmp_path)
    monkeypatch.setattr(homes, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: folders["xdg"])
    assert homes.player_folder() == folders[chosen]


def test_the_quotes_that_cmd_keeps_in_a_variable_are_dropped(tmp_path, monkeypatch):
    monkeypatch.setattr(homes, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setenv("ROGUESWEEPER_HOME", f'"{tmp_path}"')
    assert homes.player_folder() == tmp_path
