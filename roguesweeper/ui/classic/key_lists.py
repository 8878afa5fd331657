"""What the key bar offers in Classic, most needed first."""

from roguesweeper.classic.game import Game, Status

_INFO_KEYS = [("boards", "sizes"), ("statistics", "stats"), ("seed", "seed")]


def after_the_end(game: Game) -> list[tuple[str, str]]:
    fresh = [] if game.terms.given else [("restart", "new board")]
    undo = [("undo", "undo")] if game.status is Status.LOST else []
    return [
        *fresh,
        ("again", "again"),
        *undo,
        ("review", "review"),
        *_INFO_KEYS,
        ("inspect", "inspect"),
    ]


def in_play(flag_mode: bool, bot_pace: int | None, roomy: bool) -> list[tuple[str, str]]:
    first, second = ("flag", "dig") if flag_mode else ("dig", "flag")
    return [
        ("choose", first),
        ("flag", second),
        ("flag_mode", "flag mode" if roomy else "mode"),
        ("hint", "hint"),
        ("odds", "odds"),
        ("bot", {None: "bot", 0: "faster", 1: "stop"}[bot_pace]),
        ("restart", "new"),
        ("pause", "pause"),
        ("clock", "clock"),
        *_INFO_KEYS,
        ("next_clue", "next clue"),
    ]
