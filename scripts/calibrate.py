"""Measure the `par` and `score` of the base pack's islands and bosses: `make calibrate`.

    python -m scripts.calibrate [ID ...] [--boards N] [--write]

Run it after a change to an island, to its foes, to the tide or to what scores.
"""

from argparse import ArgumentParser
from itertools import count
from pathlib import Path

import tomlkit

from roguesweeper.campaign.calibration import Figures, measured_figures, rounded_score
from roguesweeper.campaign.trial import stop_at
from roguesweeper.engine.random import Rng
from roguesweeper.packs.library import base_content
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.reading.changes import Key

CONTENT = Path(__file__).parents[1] / "content"
TYPES = ("islands", "bosses")
UPLIFT = 1.125
"""A score above what boards give untuned works more insights in. Much higher is slow to deal."""


def figures_of(content: Content, key: Key, boards: int) -> Figures:
    stops = (stop_at(content, key, [key], Rng.of("draw", number)) for number in count())
    par, score = measured_figures(content, stops, boards)
    return Figures(par, rounded_score(score * UPLIFT))


def write(key: Key, figures: Figures) -> None:
    for path in (CONTENT / "bosses.toml", *CONTENT.glob("islands/*.toml")):
        text = path.read_text(encoding="utf-8")
        if f"[{key.type}.{key.id}]" in text:
            document = tomlkit.parse(text)
            entry = document[key.type][key.id]  # type: ignore[index]
            entry.update({name: it for name, it in figures._asdict().items() if it})
            path.write_text(tomlkit.dumps(document), encoding="utf-8")


def main() -> None:
    parser = ArgumentParser(description="Measure the par and score of islands and bosses.")
    parser.add_argument("ids", nargs="*", help="every island and boss, if none is named")
    parser.add_argument("--boards", type=int, default=10, help="for each (default 10)")
    parser.add_argument("--write", action="store_true", help="put the figures into content/")
    options, content = parser.parse_args(), base_content()
    keys = [Key(name, entry) for name in TYPES for entry in getattr(content, name)]
    if unknown := set(options.ids) - {key.id for key in keys}:
        parser.error(f"no island or boss is called {', '.join(sorted(unknown))}")
    for key in (key for key in keys if key.id in options.ids or not options.ids):
        old, new = getattr(content, key.type)[key.id], figures_of(content, key, options.boards)
        print(f"{key.id:18} par {old.par:2} -> {new.par:2}   score {old.score:4} -> {new.score:4}")
        if options.write:
            write(key, new)


if __name__ == "__main__":
    main()
