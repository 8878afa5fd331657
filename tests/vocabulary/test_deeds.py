from tests.vocabulary.scenes import WALK, aim, doing, island, noted_by_each, noting
from tests.vocabulary.words import covers


@covers("effect", "remember")
@covers("check", "remembered")
def test_a_deed_is_remembered_from_then_on():
    relic = noting("dig", more='if = [{ check = "remembered", deed = "rang the bell" }]')
    voyage = island(relic=relic, tool=doing('{ effect = "remember", deed = "rang the bell" }'))
    assert noted_by_each(voyage, WALK[0], aim((0, 0)), WALK[1]) == [0, 0, 1]
    content = voyage.view.content
    assert content.relics["charm"].describe(content) == (
        "When you dig a safe cell if you rang the bell, gain 1 note."
    )
