"""`annotate`: a board of mines in, its rows with their counts out."""

from argparse import ArgumentParser, Namespace

from roguesweeper.cli.reading import add_file, opened
from roguesweeper.cli.streams import print_message
from roguesweeper.engine.annotation import MAX_SIDE, annotate
from roguesweeper.engine.errors import BadInput
from roguesweeper.formats.catalogue import read_boards
from roguesweeper.formats.meaning import layout_rows_of
from roguesweeper.formats.sheet import Want


def configure(parser: ArgumentParser) -> None:
    add_file(parser, f"rows of * and space (or .), or another format, up to {MAX_SIDE}x{MAX_SIDE}")


def run(args: Namespace) -> int:
    with opened(args.file) as stream:
        for number, entry in enumerate(read_boards(stream, Want.LAYOUT, args.format)):
            try:
                sheet = entry.sheet()
                rows = annotate(layout_rows_of(sheet))
            except BadInput as error:
                raise BadInput(f"line {entry.line}: {error}" if entry.line else error) from None
            for note in sheet.notes:
                print_message(note)
            if number:
                print()
            for row in rows:
                print(row)
    return 0
