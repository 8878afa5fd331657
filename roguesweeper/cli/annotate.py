"""`annotate`: rows of mines in, the same rows with their counts out."""

from argparse import ArgumentParser, Namespace

from roguesweeper.cli.reading import add_file, read_lines
from roguesweeper.engine.annotation import MAX_SIDE, annotate


def configure(parser: ArgumentParser) -> None:
    add_file(parser, f"rows of * and space (or .), up to {MAX_SIDE}x{MAX_SIDE}")


def run(args: Namespace) -> int:
    for row in annotate(read_lines(args.file)):
        print(row)
    return 0
