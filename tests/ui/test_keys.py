import tomllib

import pytest
from textual.events import Key

from roguesweeper.ui.keys import ACTIONS, Keymap, is_key, key_name


def test_the_default_keys_are_real_and_do_not_clash():
    keymap = Keymap({})
    assert all(is_key(key) for keys in keymap.keys.values() for key in keys)
    assert keymap.clashes() == []


def test_actions_that_never_share_a_screen_may_share_a_key():
    assert Keymap({"sail": ["r"]}).clashes() == []


@pytest.mark.parametrize(
    ("rebound", "words"),
    [
        ({"flagg": ["x"]}, "did you mean 'flag'"),
        ({"flag": ["spcae"]}, "did you mean 'space'"),
        ({"flag": [""]}, "is not a key"),
        ({"flag": ["shift+f"]}, "write the capital, 'F'"),
        ({"flag": ["Ctrl-T"]}, "did you mean 'ctrl+t'"),
        ({"quit": []}, "quit needs a key"),
    ],
)
def test_a_mistake_is_named_and_leaves_the_defaults(rebound, words):
    keymap = Keymap(rebound)
    [mistake] = keymap.mistakes.values()
    assert words in mistake
    assert keymap.keys == Keymap({}).keys


def test_a_key_is_known_by_the_character_it_types():
    pressed = [Key("question_mark", "?"), Key("shift+h", "H"), Key("space", " "), Key("alt+f", "f")]
    assert list(map(key_name, pressed)) == ["?", "H", "space", "alt+f"]


def test_the_manual_lists_every_action_with_its_keys(pytestconfig):
    manual = (pytestconfig.rootpath / "docs/settings.md").read_text("utf-8")
    listed = tomllib.loads(manual[manual.index("[keys]\n") :].split("```")[0])["keys"]
    assert {name: it if isinstance(it, str) else " ".join(it) for name, it in listed.items()} == {
        name: action.keys for name, action in ACTIONS.items()
    }
