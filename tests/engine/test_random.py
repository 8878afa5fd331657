from roguesweeper.engine.random import Rng


def test_the_stream_is_splitmix64():
    assert Rng(0).word() == 0xE220A8397B1DCDAF


def test_a_stream_goes_on_from_its_saved_state():
    rng = Rng.of("seed")
    rng.word()
    assert Rng(rng.state).shuffled(range(9)) == rng.shuffled(range(9))


def test_purposes_do_not_run_together():
    assert Rng.of("ab", "c").state != Rng.of("a", "bc").state


def test_an_item_without_weight_is_never_drawn():
    rng = Rng.of("weights")
    assert {rng.weighted("abc", [1, 0, 3]) for _ in range(100)} == {"a", "c"}
