import zipfile

from benchmarks.browser import NO_WEBGL
from roguesweeper.storage.mod_archives import ids_in, zipped
from roguesweeper.storage.mods import schema_text
from tests.web.browser.player import RUN, TITLE, Player, folder_on_an_island, plain_moves
from web.build import PROJECT


def test_a_full_store_a_load_and_a_second_tab(new_player):
    player = new_player()
    voyage = player.continue_on_an_island()
    earlier = player.download().read_bytes()

    player.page.evaluate(
        """() => {
            const { put } = IDBObjectStore.prototype;
            IDBObjectStore.prototype.put = function (file) {
                if (!window.hasRoom) throw new DOMException("", "QuotaExceededError");
                return put.call(this, file);
            };
        }"""
    )
    _, move = next(plain_moves(voyage))
    player.press("k", "l", "j", "h")
    player.until(lambda: "is full" in player.page.text_content("#warning"))
    player.page.evaluate("window.hasRoom = true")
    player.until(lambda: player.page.is_hidden("#warning"))
    later = player.make(voyage, move)

    def load(*answer):
        file = {"name": "earlier.zip", "mimeType": "application/zip", "buffer": earlier}
        player.page.set_input_files("#file", file)
        player.expect("Replace your files?")
        player.screenshot("load")
        player.press(*answer)
        player.until(lambda: "Loaded" in player.text and "Replace your" not in player.text)
        return player.saved.voyage.view.actions

    assert load("Enter") == later.view.actions
    assert load("ArrowDown", "Enter") == voyage.view.actions

    second = Player(player.page.context.new_page(), player.site)
    second.visit(sign="in use in another tab")
    player.page.close()
    second.expect("Continue")


def test_with_storage_refused_it_says_so_and_plays_mods_and_all(new_player):
    refusal = "indexedDB.open = () => { throw new DOMException('', 'SecurityError') };"
    player = new_player(script=refusal + NO_WEBGL)
    player.visit()
    assert "nothing is saved" in player.page.text_content("#warning")
    player.drop("folder.zip", folder_on_an_island()[0])
    player.expect("Continue")

    mod = min((PROJECT / "examples/mods").glob("*/pack.toml"), key=_size_of_mod).parent
    members = {f"{mod.name}/{it.relative_to(mod)}": it.read_bytes() for it in mod.rglob("*.toml")}
    player.drop("mod.zip", zipped(members))
    player.expect("Installed")
    assert {RUN, f"mods/{mod.name}/pack.toml"} <= {*zipfile.ZipFile(player.download()).namelist()}

    player.drop("notes.txt", b"no game")
    player.expect("was not loaded")


def _size_of_mod(manifest):
    return sum(path.stat().st_size for path in manifest.parent.rglob("*.toml"))


def test_classic_resumes_and_a_new_mod_is_packed(new_player):
    player = new_player()

    def choose(words):
        player.expect(words)
        player.page.mouse.click(*player.point_at(words))

    player.visit()
    choose("Classic")
    choose("Expert")
    player.expect("Dig anywhere")
    player.press("Space")
    player.until(lambda: b"digs" in player.stored().get("classic.toml", b""))
    player.page.reload()
    player.expect("Expert")
    assert "Dig anywhere" not in player.text

    player.press_until("Escape", lambda: TITLE in player.text)
    choose("Mods")
    player.expect("New mod")
    player.press("Enter")
    player.until(lambda: "mods/schema.json" in player.stored())
    player.expect("Remove")
    schema = player.stored()["mods/schema.json"].decode()
    # Its patterns differ with each Python's version of Unicode.
    assert schema.count('"description"') == schema_text().count('"description"')
    with player.page.expect_download() as download:
        player.press("p", "Enter")
        player.expect("Packed")
        player.press("Escape")
    assert ids_in(download.value.path())
