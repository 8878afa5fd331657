import zipfile

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.state import Phase
from roguesweeper.engine.actions import Dig, Flag
from roguesweeper.session import Session
from roguesweeper.storage.puzzle_codes import code_of
from roguesweeper.storage.puzzles import installed_puzzles
from tests.web.browser.player import RUN, TITLE, plain_moves


def hidden_mine(voyage):
    board = voyage.board
    return board.grid.cells(board.hidden & ~board.layout.safe)[0]


def test_an_island_is_played_resumed_and_carried_to_a_terminal(new_player, monkeypatch, tmp_path):
    player = new_player()
    voyage = player.continue_on_an_island()
    moves = list(plain_moves(voyage))
    assert len(moves) > 2
    for before, move in moves[:2]:
        voyage = player.make(before, move)

    player.walk_to(hidden_mine(voyage))
    cursor = player.cursor
    player.page.reload()
    player.expect("hull")
    player.until(lambda: player.cursor == cursor)

    for before, move in moves[2:]:
        voyage = player.make(before, move)
    if voyage.view.phase is Phase.ISLAND:
        player.press("x", "y")
        voyage = player.saved_after(voyage, do.Sail())

    zipfile.ZipFile(player.download()).extractall(tmp_path / "terminal")
    monkeypatch.setenv("ROGUESWEEPER_HOME", str(tmp_path / "terminal"))
    with Session.open() as session:
        assert session.view.record == voyage.view.record
        assert session.view.actions == voyage.view.actions


def test_the_mouse_the_window_and_a_hit(new_player):
    player = new_player(script="")  # With WebGL.
    voyage = player.continue_on_an_island()
    small = player.size
    player.page.set_viewport_size({"width": 1280, "height": 760})
    player.until(lambda: player.size > small and player.text.split("\n")[-1].strip())

    player.walk_to(mine := hidden_mine(voyage))
    for _ in ("plant", "lift"):
        player.page.mouse.click(*player.point(*player.cursor), button="right")
        voyage = player.saved_after(voyage, Flag(mine))
    player.screenshot("desktop")

    # While another transaction holds up the game's, the hit may not be drawn. The pauses
    # give a fault time to show, so a slow machine cannot fail by them.
    player.page.wait_for_timeout(1500)
    player.page.evaluate(
        """async () => {
            const request = indexedDB.open((await indexedDB.databases())[0].name);
            await new Promise((resolve) => (request.onsuccess = resolve));
            const files = request.result.transaction("files", "readwrite").objectStore("files");
            const hold = () => window.letGo || (files.count().onsuccess = hold);
            hold();
            const { put } = IDBObjectStore.prototype;
            IDBObjectStore.prototype.put = function (file) {
                window.isStoring = true;
                return put.call(this, file);
            };
        }"""
    )
    status = player.text.split("\n")[0]
    player.page.mouse.click(*player.point(*player.cursor))
    player.until(lambda: player.page.evaluate("window.isStoring"))
    player.page.wait_for_timeout(1500)
    assert player.text.split("\n")[0] == status
    player.page.evaluate("window.letGo = true")
    player.until(lambda: player.text.split("\n")[0] != status)
    assert player.saved.voyage.view.hull < voyage.view.hull

    player.page.evaluate(
        """window.leftToBrowser = [];
        const note = (event) => event.defaultPrevented || leftToBrowser.push(event.key);
        addEventListener("keydown", (event) => setTimeout(note, 0, event), { capture: true });"""
    )
    player.press("Control+r", "Tab", "Backspace", "F1", "Escape", "Control+z")
    player.expect("no shell")
    assert set(player.page.evaluate("leftToBrowser")) == {"Control"}


def test_a_finger_digs_flags_and_fires(new_player):
    # No WebGL: drawn in software, it can stall the page until a tap seems a long press.
    phone = {"has_touch": True, "is_mobile": True}
    player = new_player(viewport={"width": 844, "height": 360}, **phone)
    voyage = player.continue_on_an_island()
    assert player.size[0] >= 80
    assert player.size[1] >= 24
    tools = player.page.context.new_cdp_session(player.page)

    def touch(kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    dig = next(move for _, move in plain_moves(voyage) if isinstance(move, Dig))
    player.walk_to(dig.cell)
    player.page.touchscreen.tap(*player.point(*player.cursor))
    voyage = player.saved_after(voyage, dig)

    player.walk_to(mine := hidden_mine(voyage))
    touch("touchStart", point := player.point(*player.cursor))
    voyage = player.saved_after(voyage, Flag(mine))
    touch("touchEnd")
    player.page.touchscreen.tap(*point)
    player.expect(button := "z Fire")
    player.screenshot("phone")
    player.page.touchscreen.tap(*player.point_at(button))
    player.saved_after(voyage, do.Fire(mine))

    player.page.set_viewport_size({"width": 390, "height": 720})
    player.until(lambda: player.size[1] > 40 and player.text.split("\n")[-1].strip())
    assert player.size[0] >= 80
    player.screenshot("phone-upright")
    player.until(lambda: TITLE in player.text or player.page.tap("#escape"))


def test_links_copying_and_quitting(new_player):
    player = new_player(permissions=["clipboard-read", "clipboard-write"])
    seed = "[b]<i>é"
    player.visit("#seed=%5Bb%5D%3Ci%3E%C3%A9", sign=seed)
    assert player.page.url == player.site

    player.press_until("Enter", lambda: RUN in player.stored() and player.saved.voyage.board)
    with Session.begin(seed) as terminal:
        terminal.act(do.Travel(player.saved.voyage.view.path[0]))
    assert player.saved.voyage.board.layout == terminal.voyage.board.layout
    assert player.saved.voyage.view.charts == terminal.view.charts

    player.follow("daily")
    player.until(lambda: any(name.startswith("saves/daily-") for name in player.stored()))

    puzzle = installed_puzzles()[0][0].puzzle
    player.follow(f"puzzle={code_of(puzzle)}")
    player.expect(puzzle.name)
    player.press("y")
    player.expect("Copied.")
    assert player.page.evaluate("navigator.clipboard.readText()") == code_of(puzzle)
    player.follow(f"puzzle={code_of(puzzle)[:-9]}")
    player.expect("damaged")

    player.press("Control+c")
    player.expect("has stopped")
    player.page.click("#again")
    player.expect(TITLE)
