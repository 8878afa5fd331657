"""What the models check in Python, said again where a JSON Schema can say it."""

import unicodedata
from collections.abc import Callable
from functools import cache
from itertools import groupby
from typing import Any

from roguesweeper.packs.fields import GLYPH, TEXT, is_one_column
from roguesweeper.packs.models.places import MAX_SPECIAL_KINDS, MAX_STEPS
from roguesweeper.packs.problems import is_control
from roguesweeper.packs.vocabulary.stats import STATS, TUNED

Schema = dict[str, Any]

_LAST_CHARACTER = 0x1FFFF
_ACCENTS = "\u0300-\u036f"


def tighten_fields(definitions: Schema) -> None:
    """The rules that hold for one field, and so for a patch of it too."""
    spell_out_formats(definitions)
    for definition in definitions.values():
        fields = definition.get("properties", {})
        area = fields.get("area") or fields.get("body", {})
        # An area that may be left out is the first form of a union.
        if (area := area.get("anyOf", [area])[0]).get("type") == "array":
            area["items"]["pattern"] = "^[x.]*o?[x.]*$"
            area["allOf"] = [
                {"contains": {"pattern": "x"}},
                {"contains": {"pattern": "o"}, "maxContains": 1},
            ]
        if "mine_percent" in fields and "mines" in fields:
            fields["mines"]["uniqueItems"] = True
    definitions["Mine"]["properties"]["weight"]["not"] = {"const": 0}
    stats = definitions["Terms"]["properties"]["stats"]
    definitions["Terms"]["properties"]["stats"] = {
        "description": stats["description"],
        "type": "object",
        "properties": {
            str(stat): stats["additionalProperties"]
            | {"minimum": max(0, STATS[stat].low), "maximum": min(999, STATS[stat].high)}
            for stat in TUNED
        },
        "required": [str(stat) for stat in TUNED if STATS[stat].default is None],
        "additionalProperties": False,
    }


def tighten_tables(definitions: Schema) -> None:
    """The rules between the fields of a table that is given whole."""
    unscaled = [str(stat) for stat, info in STATS.items() if not info.scales]
    definitions["Modifier"]["allOf"] = [
        {"anyOf": [has(add={"not": {"const": 0}}), has(multiply={"not": {"const": 1}})]},
        {"not": has(stat={"enum": unscaled}, multiply={"not": {"const": 1}})},
    ]
    definitions["Number"]["anyOf"] = [{"required": ["at_least"]}, {"required": ["at_most"]}]
    definitions["Aboard"]["oneOf"] = [{"required": ["relic"]}, {"required": ["tool"]}]
    for name, measure in (("Number", "of"), ("Scaled", "per")):
        definitions[name]["allOf"] = [
            _together(has(**{measure: {"const": "counter"}}), {"required": ["counter"]}),
            {"if": {"required": ["tag"]}, "then": has(**{measure: {"const": "relics"}})},
        ]
    for definition in definitions.values():
        fields, never = definition.get("properties", {}), []
        if "until" in fields:
            is_feat = has(goal={"const": "feat"})
            definition["allOf"] = [
                _together(is_feat, has(until={"minItems": 1})),
                {"if": is_feat, "then": has(par={"minimum": 1})},
            ]
        if "extra_kinds" in fields:
            never += [
                has(mines={"minItems": own}, extra_kinds={"minimum": MAX_SPECIAL_KINDS - own + 1})
                for own in range(1, MAX_SPECIAL_KINDS + 1)
            ]
        if "first_step" in fields:
            never += [
                has(first_step={"minimum": step + 1}, last_step={"maximum": step})
                for step in range(1, MAX_STEPS)
            ]
        if never:
            definition["not"] = {"anyOf": never}


def _together(one: Schema, other: Schema) -> Schema:
    return {"if": one, "then": other, "else": {"not": other}}


def has(**fields: Schema) -> Schema:
    return {"properties": fields, "required": list(fields)}


def spell_out_formats(schema: Any) -> None:
    """Editors know no format of ours, so each becomes a pattern."""
    if isinstance(schema, dict) and schema.get("format") in (GLYPH, TEXT):
        schema["pattern"] = _patterns()[schema.pop("format")]
    if isinstance(schema, dict | list):
        for inner in schema.values() if isinstance(schema, dict) else schema:
            spell_out_formats(inner)


@cache
def _patterns() -> dict[str, str]:
    return {
        TEXT: f"^[^{_ranges(is_control)}]*$",
        GLYPH: f"^[^{_ranges(lambda character: not is_one_column(character))}][{_ACCENTS}]?$",
    }


def _ranges(is_in: Callable[[str], bool]) -> str:
    """For a character class. Unassigned characters join a neighbour, which keeps it short."""
    characters = map(chr, range(_LAST_CHARACTER + 1))
    assigned = (c for c in characters if unicodedata.category(c) not in ("Cn", "Cs"))
    runs = (list(run) for inside, run in groupby(assigned, is_in) if inside)
    return "".join(run[0] if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)
