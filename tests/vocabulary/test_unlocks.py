"""Each deed of an `unlock` opens its entry at the count that finished voyages have reached."""

from dataclasses import replace

from roguesweeper.campaign.mode import Mode
from roguesweeper.campaign.profile import Profile
from roguesweeper.campaign.record import Total
from roguesweeper.packs.models.unlocks import Unlock
from tests.long_game import long_content, won
from tests.saved_runs import NOON
from tests.vocabulary.words import each

TOTALS = {Total.GOALS: 4, Total.BOSSES: 2, Total.INSIGHTS: 9, Total.CHESTS: 7}
TOTALS |= {Total.CLEARS: 5, Total.TOOL_USES: 6, Total.FOES_SUNK: 11, Total.MINES_FIRED: 13}


def veteran():
    """Has won a voyage, and sailed on past three islands; and has beaten a challenge."""

    def with_record(view, *scores):
        first = view.record.islands[0]
        islands = (replace(first, sea=sea, score=it, best_chain=it // 60) for sea, it in scores)
        return replace(view, record=replace(view.record, totals=TOTALS, islands=tuple(islands)))

    home = [(0, 300), (1, 50)]
    voyage = won().view
    sailed_on = replace(voyage, mode=Mode(open_sea=True))
    return (
        Profile()
        .recording("a" * 16, with_record(voyage, *home), NOON)
        .recording("a" * 16, with_record(sailed_on, *home, (2, 0), (2, 0), (3, 0)), NOON)
        .recording("b" * 16, with_record(won(Mode("kegs")).view, (0, 200), (1, 200)), NOON)
    )


@each(
    "Achievement",
    ("deed", "reached"),
    [
        ("bosses", 4),
        ("goals", 8),
        ("insights", 18),
        ("chests", 14),
        ("clears", 10),
        ("tool_uses", 12),
        ("foes_sunk", 22),
        ("mines_fired", 26),
        ("chain", 5),
        ("wins", 2),
        ("rank", 1),
        ("challenges", 1),
        ("island_score", 300),
        ("voyage_score", 400),
        ("reach", 3),
    ],
)
def test_a_deed_opens_its_entry_once_it_is_done(deed, reached):
    def is_open(profile, at_least):
        content, unlock = long_content(), Unlock(deed=deed, at_least=at_least)
        raft = content.ships["skiff"].model_copy(update={"unlock": unlock})
        return profile.has(content.model_copy(update={"ships": {"raft": raft}}), "ships", "raft")

    assert not is_open(Profile(), 1)
    assert is_open(veteran(), reached)
    assert not is_open(veteran(), reached + 1)
