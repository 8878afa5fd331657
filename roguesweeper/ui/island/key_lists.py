"""What the help and the key bar say on an island. The bar lists the most needed first."""

from roguesweeper.campaign.state import VoyageView

Keys = list[tuple[str, str]]

HELP = (
    "Meet the goal at the top right, then {sail} sails. A clue adds up the mines that count "
    "toward it, and some cell can always be proved safe. But each dig costs tide, so look for "
    "the safe cell that leads toward the goal or a chest. With the tide gone, the storm takes "
    "hull.\n\n"
    "Your score is your haul times your wind. Ground and chests add haul. A dig "
    "that it takes two clues or more to prove safe is an insight, and adds wind; a guess drops "
    "it. Sailing under the quota costs hull. The full rules are below.\n\n"
    "A mine that you have proved is a weapon. {fire} on a flag fires it, and the flags that touch "
    "it, as a chain; on bare ground it plants the flag first. Its blast sinks a foe, for the "
    "foe's steps left times the chain's length. With a mouse, click the flag and then Fire.\n\n"
    "Notes are free, and change no grade: {note_kind} names a flag's kind, {note_safe} notes a "
    "cell as safe and {note_maybe} as perhaps a mine, and {flag} on a clue flags what it must "
    "have.\n\n"
    "{legend} explains every sign, {inspect} everything else, and {hint} gives a hint. {back} "
    "leaves for the title; the voyage is saved as it stands."
)
AIMING = [("choose", "use it here"), ("back", "put it away")]


def on_a_wreck(steps: Keys) -> Keys:
    return [("choose", "go on"), *steps, ("inspect", "inspect"), ("legend", "legend")]


def in_play(view: VoyageView, flag_mode: bool, steps: Keys, can_clear: bool) -> Keys:
    """`steps` move through a hint; `can_clear` while a supposed layout is shown."""
    visit = view.ashore().visit
    first, second = ("flag", "dig") if flag_mode else ("dig", "flag")
    sail = [("sail", "press on" if view.next_stage and visit.goal_met else "sail")]
    # The bar may not hold every key, and until the goal or the storm sailing can wait.
    early, late = (sail, []) if visit.goal_met or visit.storm else ([], sail)
    fire = [("fire", "fire")]
    return [
        ("choose", first),
        ("flag", second),
        *steps,
        *(fire if visit.fleet.foes else []),
        ("finish", "finish"),
        *early,
        *([] if "hint" in dict(steps) else [("hint", "hint")]),
        ("inspect", "inspect"),
        ("legend", "legend"),
        *late,
        *([] if visit.fleet.foes else fire),
        ("note_kind", "kind"),
        ("note_safe", "safe"),
        ("note_maybe", "maybe"),
        ("flag_mode", "flag mode"),
        ("next_clue", "next clue"),
        ("ship", "ship"),
        ("back", "clear" if can_clear else "title"),
    ]
