import pytest
from fontTools.ttLib import TTFont

from benchmarks.browser import compressed_megabytes
from web.build import PROJECT, SITE


def test_the_first_visit_is_at_most_20_mb():
    assert compressed_megabytes() <= 20


def test_the_fonts_have_every_glyph():
    drawn = {code for font in SITE.glob("*/*.ttf") for code in TTFont(font).getBestCmap()}
    sources = [*PROJECT.glob("content/**/*.toml"), *PROJECT.glob("roguesweeper/ui/*/**/*.py")]
    used = {character for path in sources for character in path.read_text("utf-8")}
    assert {it for it in used if not it.isascii() and ord(it) not in drawn} == set()


def test_the_licences_go_with_it():
    text = (SITE / "licences.txt").read_text("utf-8")
    for words in ("Mozilla Public", "PYTHON SOFTWARE FOUNDATION", "Bitstream", "xterm", "textual"):
        assert words in text


@pytest.mark.parametrize("name", ["main.js", "worker.js", "game.zip", "pyodide.asm.wasm"])
def test_a_failed_load_gets_a_message(new_player, name):
    player = new_player()
    player.page.context.route(f"**/{name}", lambda route: route.fulfill(status=404))
    player.visit(sign="The game could not ")
    assert "reload" in player.text.lower()


def test_so_does_a_browser_that_cannot_run_it(new_player):
    new_player(script="delete window.WebAssembly").visit(sign="This browser cannot run the game")
