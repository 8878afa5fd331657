"""`roguesweeper puzzle`, and what `mods` does with puzzles."""

import pytest

from roguesweeper.storage.puzzles import MOST_FILE_BYTES
from tests.cli.shell import run
from tests.modding import install, manifest, use_small_game, write

SKIFF = '[foes.skiff]\nname = "Skiff"\nsymbol = "s"\npace = 1\n'
PAIR = """
[puzzles.pair]
name = "Pair"
limit = 3
map = ["~*_*~~", ".....~", "@...*.", "~....*"]
foes = ["skiff", "skiff"]
paths = ["D1 A1", "B2 B4"]
"""
TOO_TIGHT = PAIR.replace("limit = 3", "limit = 1")


@pytest.fixture(autouse=True)
def small_game(tmp_path, monkeypatch):
    use_small_game(tmp_path, monkeypatch)


def test_a_mod_of_puzzles_is_listed_under_its_name_and_its_codes_outlive_it(capsys):
    install("teasers", SKIFF + PAIR)
    (listed,) = run(capsys, "puzzle --list --json").objects
    code = listed.pop("code")
    assert listed == {"id": "pair", "name": "Pair", "set": "Teasers", "moves": 2, "limit": 3}
    assert run(capsys, "mods list --json").objects[-1]["counts"]["puzzles"] == 1
    assert run(capsys, "mods check teasers")[:2] == (0, "")
    run(capsys, "mods disable teasers")
    for ran in (
        run(capsys, f"puzzle --check {code} --json"),
        run(capsys, "puzzle --check - --json", code),
    ):
        assert (ran.objects[0]["moves"], ran.objects[0]["code"]) == (2, code)
        assert ran.objects[0]["solution"][0] == {"move": "fire", "cell": [0, 1], "chain": [[0, 1]]}


def test_check_tells_the_solution(capsys):
    install("m", SKIFF + PAIR)
    assert run(capsys, "puzzle --check pair").out.splitlines() == [
        "Pair: solved with no guess in 2 moves, the fewest.",
        "  1. fire B1 alone",
        "  2. fire D1 alone",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_holds_a_puzzle_or_a_code_however_it_was_saved(capsys, tmp_path, encoding):
    def checked(name, text):
        file = write(tmp_path / name, text.replace("\n", "\r\n").encode(encoding))
        return run(capsys, ["puzzle", "--check", str(file), "--json"]).objects[0]

    code = checked("pair.toml", SKIFF + PAIR)["code"]
    assert checked("pack.toml", manifest("m") + SKIFF + PAIR)["code"] == code
    assert checked("sent.txt", f"Try this:\n{code}\n")["code"] == code


def test_a_file_of_an_installed_mod_is_checked_as_it_is(capsys):
    folder = install("m", SKIFF + PAIR)
    assert run(capsys, ["puzzle", "--check", str(folder / "main.toml")]).status == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SKIFF + TOO_TIGHT, "Pair: it cannot be solved within its limit of 1 move"),
        (PAIR, 'there is no foe "skiff"'),
        (
            SKIFF + PAIR.replace("B2 B4", "B2 C4"),
            "p.toml:6: puzzles.pair: Paths: B2 and C4 share no",
        ),
        (SKIFF, "holds no code, and no puzzle"),
        ("#" * (MOST_FILE_BYTES + 1), "larger than the limit of 256,000 bytes"),
    ],
    ids=range(5),
)
def test_a_faulty_file_exits_1_with_the_cause(capsys, tmp_path, text, cause):
    ran = run(capsys, ["puzzle", "--check", str(write(tmp_path / "p.toml", text)), "--json"])
    assert (ran.status, ran.out) == (1, "")
    assert cause in ran.err


def test_an_unknown_id_and_bad_usage_are_told_apart(capsys):
    install("m", SKIFF + PAIR)
    ran = run(capsys, "puzzle pairr")
    assert (ran.status, 'Did you mean "pair"?' in ran.err) == (1, True)
    assert [run(capsys, f"puzzle {it}").status for it in ("--check", "--json")] == [2, 2]


def test_an_unsolvable_puzzle_fails_mods_check_and_is_not_played_or_listed(capsys):
    install("m", SKIFF + TOO_TIGHT)
    assert "puzzles.pair: This cannot be played: it cannot be" in run(capsys, "mods check m").out
    assert "pair cannot be played" in run(capsys, "puzzle pair").err
    ran = run(capsys, "puzzle --list --json")
    assert (ran.out, "The puzzle pair is left out" in ran.err) == ("", True)
