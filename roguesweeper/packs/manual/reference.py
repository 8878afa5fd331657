"""docs/modding-reference.md, written from the models so that it cannot fall behind them."""

import json
from collections.abc import Iterable, Iterator, Sequence
from inspect import cleandoc
from textwrap import fill

from pydantic.fields import FieldInfo

from roguesweeper.engine.english import agree, listed
from roguesweeper.packs.fields import ID_PATTERN, Model
from roguesweeper.packs.library import base_content
from roguesweeper.packs.manual.field_docs import field_docs
from roguesweeper.packs.mistakes import expected
from roguesweeper.packs.reading.pack import Manifest
from roguesweeper.packs.shapes import (
    ListOf,
    MapOf,
    OneOf,
    Scalar,
    Shape,
    Table,
    entry_types,
    is_single,
    table_of,
)
from roguesweeper.packs.vocabulary.amounts import MEASURES, Measure
from roguesweeper.packs.vocabulary.modifiers import Modifier
from roguesweeper.packs.vocabulary.reactions import TRIGGERS, Trigger
from roguesweeper.packs.vocabulary.stats import STATS, Stat
from roguesweeper.packs.vocabulary.word import Fact, Facts, Word

_OPENING = """\
# Modding reference

Every field of every file. Start with the [tutorial](modding.md). A field without a default must
be given.

This page is generated from the models: `roguesweeper mods reference > docs/modding-reference.md`.
"""
_FACTS = """\
A trigger or a stat *supplies* facts, such as the cell that was dug. A measure, a condition or an
effect may *need* some, and can only stand where they are supplied.
"""
_FAMILIES = {"check": "Conditions", "effect": "Effects", "part": "Parts of a rule"}
_GLOSSARIES: dict[tuple[str, ...], str] = {
    tuple(Trigger): "Triggers",
    tuple(Stat): "Stats",
    tuple(Measure): "Measures",
}


def reference_text() -> str:
    return "\n".join(_Reference().sections())


class _Reference:
    def __init__(self) -> None:
        self._tables: list[Table] = []
        self._families: dict[str, OneOf] = {}

    def sections(self) -> Iterator[str]:
        entries = [*self._entries()]
        words = [*self._words()]
        contents = ["Entries", "Tables inside entries", *_GLOSSARIES.values()]
        contents += [_family(tag) for tag in sorted(self._families)]
        contents.append("The base pack")
        yield _OPENING
        yield " · ".join(map(_link, contents)) + "\n"
        yield "## Entries\n"
        yield from entries
        yield "## Tables inside entries\n"
        # Describing one table may add another to the list.
        for table in self._tables:
            yield from self._section(table.model.__name__, table)
        yield from _glossaries()
        yield from words
        yield from _base_pack()

    def _entries(self) -> Iterator[str]:
        yield from self._section("pack.toml", table_of(Manifest))
        for name, table in entry_types().items():
            yield from self._section(f"`[{name}]`" if is_single(name) else f"`[{name}.ID]`", table)

    def _words(self) -> Iterator[str]:
        # Conditions are first met inside the tables.
        for table in self._tables:
            self._rows(table)
        for tag, family in sorted(self._families.items()):
            yield f"## {_family(tag)}\n"
            first = next(iter(family.by_tag))
            yield f'Each is a table that names itself: `{{ {tag} = "{first}", ... }}`.\n'
            for word, table in family.by_tag.items():
                yield from self._section(f'`{tag} = "{word}"`', table, skipping=tag)

    def _section(self, heading: str, table: Table, skipping: str = "") -> Iterator[str]:
        model = table.model
        yield f"### {heading}\n"
        about = [cleandoc(model.__doc__ or "")]
        if issubclass(model, Word) and model.NEEDS:
            about.append(f"Needs {_facts(model.NEEDS)}.")
        if getattr(model, "IS_COST", False):
            about.append("It is a cost.")
        if any(about):
            yield " ".join(filter(None, about)) + "\n"
        if rows := [row for row in self._rows(table) if row[0] != f"`{skipping}`"]:
            yield _markdown(("Field", "Value", "Default", "Meaning"), rows)

    def _rows(self, table: Table) -> list[tuple[str, ...]]:
        docs = field_docs(table.model)
        return [
            (f"`{key}`", self._value(table.fields[key]), _default(info), docs.get(key, ""))
            for key, info in table.infos.items()
        ]

    def _value(self, shape: Shape) -> str:
        match shape:
            case Scalar():
                return _scalar(shape)
            case ListOf(item, limits):
                most = f" (up to {limits['max_length']})" if "max_length" in limits else ""
                return f"list{most}: {self._value(item)}"
            case MapOf(key, value):
                return f"table of {self._value(key)} = {self._value(value)}"
            case OneOf(_, str(tag)):
                self._families[tag] = shape
                return _link(_family(tag))
            case OneOf(forms):
                return ", or ".join(map(self._value, forms))
            case Table():
                if shape not in self._tables:
                    self._tables.append(shape)
                return _link(shape.model.__name__)


def _family(tag: str) -> str:
    return _FAMILIES.get(tag, f"{tag.title()}s")


def _scalar(shape: Scalar) -> str:
    if shape.choices in _GLOSSARIES:
        return _link(_GLOSSARIES[shape.choices])
    if shape.choices:
        return listed((f"`{choice}`" for choice in shape.choices), "or")
    if shape.ref:
        return f"an id from `{shape.ref}`"
    if shape.limits.get("pattern") == ID_PATTERN:
        return "an id"
    if shape.kind is str and "pattern" not in shape.limits:
        most = shape.limits.get("max_length")
        return f"text of up to {most} characters" if most else "text"
    return expected(shape)


def _default(field: FieldInfo) -> str:
    if field.is_required():
        return ""
    default = field.get_default(call_default_factory=True)
    if isinstance(default, Model | dict):
        return "`{}`"
    return "none" if default in (None, "", ()) else f"`{json.dumps(default, ensure_ascii=False)}`"


def _glossaries() -> Iterator[str]:
    yield f"## Triggers\n\n{_FACTS}"
    triggers = [(f"`{name}`", t.clause, _facts(t.supplies)) for name, t in TRIGGERS.items()]
    yield _markdown(("`on`", "Fires when", "Supplies"), triggers)
    yield "## Stats\n"
    stats = [
        (
            f"`{stat}`",
            Modifier(stat=stat, add=1).describe(base_content()),
            info.base or "`[voyage.stats]`",
            f"{info.low} to {info.high}",
            "yes" if info.scales else "no",
            _facts(info.supplies),
        )
        for stat, info in STATS.items()
    ]
    header = ("`stat`", "With `add = 1`", "Starts from", "Stays in", "`multiply`", "Supplies")
    yield _markdown(header, stats)
    yield "## Measures\n"
    measures = [
        (
            f"`{name}`",
            agree(info.unit, 2).replace("<counter>", "named counter"),
            _facts(info.needs),
        )
        for name, info in MEASURES.items()
    ]
    yield _markdown(("`per` or `of`", "Counts", "Needs"), measures)


def _facts(facts: Facts) -> str:
    return listed(fact.value for fact in Fact if fact in facts)


def _link(heading: str) -> str:
    return f"[{heading}](#{heading.lower().replace(' ', '-')})"


def _markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (header, ["---"] * len(header), *rows)
    cells = ([" ".join(cell.replace("|", "\\|").split()) for cell in line] for line in lines)
    return "".join(f"| {' | '.join(line)} |\n" for line in cells)


def _base_pack() -> Iterator[str]:
    content = base_content()
    yield "## The base pack\n"
    yield "The ids that a mod can name, patch, replace or remove, and the symbols of the mines.\n"
    for name in entry_types():
        if name == "mines":
            ids = [f"`{id}` ({mine.symbol})" for id, mine in content.mines.items()]
        else:
            ids = [] if is_single(name) else [f"`{id}`" for id in getattr(content, name)]
        if ids:
            yield fill(f"**{name}:** {', '.join(ids)}", 100) + "\n"
