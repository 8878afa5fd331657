"""The profile's file: pearls exactly once, damage, and two games at a time."""

import tomllib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from roguesweeper.campaign.profile import Profile
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.random import Rng
from roguesweeper.storage.documents import Damaged, TooNew
from roguesweeper.storage.files import backup_of
from roguesweeper.storage.home import profile_path
from roguesweeper.storage.profiles import load_profile, profile_text, read_profile, update_profile
from roguesweeper.storage.saves import delete_run
from roguesweeper.storage.toml_text import dump
from tests.saved_runs import NOON, edit, put_run, refusing_disk, tear, voyage_in
from tests.storage.test_invalid_saves import mutated
from tests.voyages import changed

WIN = 14


def with_pearls(pearls):
    return update_profile(lambda profile: replace(profile, pearls=pearls))


def veteran():
    won = changed(voyage_in("won"), seed="\udc80\n", relics=("holystone",)).view
    return Profile(unlocked=("ships.cutter",)).recording("0" * 16, won, NOON)


def test_a_new_player_has_an_empty_profile_and_no_file():
    assert (load_profile(), profile_path().exists()) == (Profile(), False)


def test_a_profile_comes_back_exactly():
    update_profile(lambda _: veteran())
    assert load_profile() == veteran()


def test_a_game_killed_between_its_last_save_and_its_pay_is_paid_once():
    put_run("killed", "won")
    assert [load_profile().pearls for _ in range(3)] == [WIN] * 3
    assert read_profile(profile_path().read_bytes()).pearls == WIN


def test_a_copy_of_a_finished_run_is_not_paid_again():
    path = put_run("won", "won")
    load_profile()
    path.with_stem("copy").write_bytes(path.read_bytes())
    assert load_profile().pearls == WIN


def test_deleting_an_unpaid_run_pays_it_first():
    put_run("killed", "won")
    delete_run("killed")
    assert load_profile().pearls == WIN


def test_pearls_owed_on_a_full_disk_are_shown_and_later_written_once():
    put_run("killed", "won")
    with refusing_disk():
        assert load_profile().pearls == WIN
        with pytest.raises(OSError, match="No space"):
            delete_run("killed")
    assert load_profile().pearls == WIN


def test_changes_made_at_the_same_time_all_arrive():
    def earn(_):
        update_profile(lambda profile: replace(profile, pearls=profile.pearls + 1))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(earn, range(20)))
    assert load_profile().pearls == 20


def test_unlocks_that_no_pack_knows_are_kept():
    update_profile(lambda _: Profile(unlocked=("ships.ghost_ship", "hats.tricorn")))
    put_run("won", "won")
    assert load_profile().unlocked == ("ships.ghost_ship", "hats.tricorn")


def test_a_torn_profile_is_kept_aside_and_its_backup_offered():
    with_pearls(40)
    torn = tear(profile_path())
    with pytest.raises(Damaged, match="backup") as caught:
        with_pearls(0)
    assert profile_path().read_bytes() == torn
    caught.value.repair()
    assert (load_profile().pearls, caught.value.kept.read_bytes()) == (40, torn)


def test_with_no_backup_a_new_profile_is_offered_and_finished_runs_pay_into_it():
    put_run("won", "won")
    load_profile()
    backup_of(profile_path()).unlink()
    edit(profile_path(), f"pearls = {WIN}", 'pearls = "lots"')
    with pytest.raises(Damaged, match="pearls: input should be a valid integer") as caught:
        load_profile()
    assert caught.value.offer == "Start a new profile?"
    caught.value.repair()
    assert load_profile().pearls == WIN
    assert "lots" in caught.value.kept.read_text()


def test_a_newer_profile_is_left_untouched():
    with_pearls(40)
    edit(profile_path(), "format = 3", "format = 4")
    before = profile_path().read_bytes()
    with pytest.raises(TooNew, match="a newer version"):
        with_pearls(0)
    assert profile_path().read_bytes() == before


def test_a_fuzzed_profile_is_read_or_refused():
    rng, table, refused = Rng.of("profile"), tomllib.loads(profile_text(veteran())), 0
    for _ in range(200):
        try:
            profile = read_profile(dump(mutated(table, rng)).encode())
        except BadInput:
            refused += 1
        else:
            assert read_profile(profile_text(profile).encode()) == profile
    assert 0 < refused < 200
