"""What the Mods screen says about a pack. All that comes from the pack is literal text."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from textual.content import Content

from roguesweeper.engine.english import counted, listed
from roguesweeper.engine.errors import BadInput
from roguesweeper.mod_checks import all_notes, misleading_words
from roguesweeper.packs.library import Report
from roguesweeper.packs.models.content import Content as Packs
from roguesweeper.packs.models.sprites import Pictured
from roguesweeper.packs.problems import Problem, printable
from roguesweeper.packs.reading.changes import Change, Verb
from roguesweeper.packs.reading.pack import Relation
from roguesweeper.packs.shapes import entry_types, singular
from roguesweeper.storage.home import mods_folder
from roguesweeper.ui.cards import mine_look, mine_sign
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.pictures.diagrams import area_picture
from roguesweeper.ui.pictures.likeness import portrait
from roguesweeper.ui.widgets.typeset import flavour, joined, muted, paragraphs

NOTICE_WIDTH = 76
_MOST_ENTRIES = 60
_RELATIONS: dict[Relation, str] = {
    "requires": "Requires",
    "after": "Loads after",
    "conflicts": "Conflicts with",
}
_DONE = {Verb.REPLACE: "replaced", Verb.PATCH: "patched", Verb.REMOVE: "removed"}


def pack_page(report: Report, unfair: Sequence[Problem], buttons: Content, look: Look) -> Content:
    pack, manifest = report.pack, report.pack.manifest
    misleading = [] if report.is_base else misleading_words(report)
    byline = f"by {manifest.author}" if manifest and manifest.author else ""
    title = joined((Content.styled(pack.name, "bold $gold"), muted(pack.version), muted(byline)))
    relations = (
        f"{words} {listed(f'{other.id} {other.versions}'.strip() for other in others)}."
        for how, words in _RELATIONS.items()
        if (others := pack.mentions(how))
    )
    cancelled = [lost.note for lost in report.cancelled]
    return paragraphs(
        joined((title, flavour(manifest.description if manifest else "")), "\n"),
        buttons,
        _problems("Left out of new voyages", report.problems, pack.folder, "$bad"),
        _problems("Loaded, but its islands are eased", unfair, pack.folder, "$gold"),
        _problems("Loaded, but not fit to share", misleading, pack.folder, "$gold"),
        _problems("Cancelled by load order", cancelled, pack.folder, "$gold", "change(s)"),
        joined((f"It {pack.summary()}.", *relations)),
        *(_problem(note, pack.folder, "$primary") for note in all_notes(report)),
        *(() if report.is_base else _entries(report, look)),
        muted(printable(str(pack.folder))),
    )


def new_mod_page(buttons: Content) -> Content:
    return paragraphs(
        Content.styled("Make a mod", "bold $gold"),
        "A mod is a folder of text files. A new one comes with a mine and a relic that work as "
        "they stand, and with comments that say what to change.",
        buttons,
        muted("Pack it when it is ready, and it is one file to share."),
    )


def install_page(buttons: Content) -> Content:
    return paragraphs(
        Content.styled("Install a mod", "bold $gold"),
        "From a zip or a folder. It is checked first, and a newer version takes the place of an "
        "older one. A mod is only data, and runs no code.",
        buttons,
        "Mods are kept in:",
        Content.styled(printable(str(mods_folder())), "$primary"),
        muted("Mods change new voyages only, and never the daily one."),
    )


def refusal_page(refusal: BadInput | OSError) -> Content:
    if isinstance(refusal, OSError):
        refusal = BadInput(
            printable(": ".join(map(str, filter(None, (refusal.strerror, refusal.filename)))))
        )
    first, *others = _shortened(str(refusal)).split("\n")
    return paragraphs(Content.styled(first[:1].upper() + first[1:], "bold"), *others)


def _problems(
    heading: str, problems: Sequence[Problem], folder: Path, tone: str, noun: str = "problem(s)"
) -> Content:
    if not problems:
        return Content()
    title = Content.styled(f"{heading}: {counted(len(problems), noun)}", f"bold {tone}")
    return paragraphs(title, *(_problem(problem, folder, tone) for problem in problems))


def _problem(problem: Problem, folder: Path, tone: str) -> Content:
    inside = folder in problem.file.parents
    file = problem.file.relative_to(folder).as_posix() if inside else problem.file.name
    where = Content.styled(printable(f"{file}:{problem.line}"), tone)
    subject = Content.styled(printable(problem.subject), "bold")
    return joined((joined((where, subject), "  "), _shortened(printable(problem.message))), "\n")


def _shortened(text: str) -> str:
    return text.replace(f"{mods_folder()}{os.sep}", "")


def _entries(report: Report, look: Look) -> Iterator[Content]:
    types = list(entry_types())
    changes = sorted(report.pack.body.changes, key=lambda change: types.index(change.key.type))
    if report.loaded and report.content:
        for change in changes[:_MOST_ENTRIES]:
            yield _entry(report.content, change, look)
        if untold := changes[_MOST_ENTRIES:]:
            yield muted(f"And {len(untold)} more.")


def _entry(content: Packs, change: Change, look: Look) -> Content:
    key = change.key
    entry = getattr(content, key.type).get(key.id) if key.id else None
    fields = listed(change.data) if change.verb is Verb.PATCH else ""
    kind = joined((singular(key.type) if key.id else "", _DONE.get(change.verb, "")), ", ")
    name = Content.styled(getattr(entry, "name", key.id or f"The {key.type}"), "bold")
    rules = entry.describe(content) if entry and hasattr(entry, "describe") else ""
    sign, drawing = Content.styled(getattr(entry, "glyph", None) or "∙", "$primary"), Content()
    if entry and key.type == "mines":
        sign = mine_sign(content, key.id, look)
        if change.verb is not Verb.PATCH or "area" in change.data:
            drawing = area_picture(entry.kind(key.id), mine_look(content, key.id), look)
    if entry and key.type == "sprites":
        drawing = portrait(content, Pictured(sprite=key.id), look, "$primary")
    about = f"{kind.plain}: {fields}" if fields else kind.plain
    heading = joined((sign, name, muted(f" {about}")))
    return joined((heading, rules or flavour(getattr(entry, "flavour", "")), drawing), "\n")
