"""The JSON Schema of a pack's files, for editors."""

import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from roguesweeper.packs.fields import ID_PATTERN, MAX_ID
from roguesweeper.packs.manual.field_docs import field_docs
from roguesweeper.packs.manual.schema_rules import (
    Schema,
    spell_out_formats,
    tighten_fields,
    tighten_tables,
)
from roguesweeper.packs.manual.schema_words import tighten_powers
from roguesweeper.packs.merging.drafts import APPEND, DROP, UNSET
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.reading.changes import Verb
from roguesweeper.packs.reading.pack import Manifest
from roguesweeper.packs.shapes import is_single


class _WithFieldDocs(GenerateJsonSchema):
    def model_schema(self, schema: Any) -> Schema:
        described = super().model_schema(schema)
        for key, doc in field_docs(schema["cls"]).items():
            described["properties"][key]["description"] = doc
        return described


def schema_text() -> str:
    return json.dumps(file_schema(), indent=1) + "\n"


def file_schema() -> Schema:
    """One schema for every file, since `pack.toml` may hold entries too."""
    content = _for_toml(Content.model_json_schema(schema_generator=_WithFieldDocs))
    definitions: Schema = content["$defs"]
    tighten_fields(definitions)
    tighten_tables(definitions)
    tighten_powers(definitions)
    entries = {name: _entry_of(table) for name, table in content["properties"].items()}
    patches = {name: _entry_patch(entry, definitions) for name, entry in entries.items()}
    removals = {name: _closed({}) for name in entries if not is_single(name)}
    verbs = {
        Verb.REPLACE: ("Whole entries that take the place of existing ones.", entries),
        Verb.PATCH: ("Changes to some fields of existing entries.", patches),
        Verb.REMOVE: ("Entries to take out of the game: a heading alone.", removals),
    }
    manifest = _for_toml(Manifest.model_json_schema(schema_generator=_WithFieldDocs))
    spell_out_formats(manifest)
    properties = manifest["properties"] | _by_id(entries)
    for verb, (description, forms) in verbs.items():
        properties[verb.value] = _closed(_by_id(forms)) | {"description": description}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A file of a Roguesweeper pack",
        **_closed(properties),
        "dependentRequired": dict.fromkeys(manifest["properties"], manifest["required"]),
        "$defs": definitions,
    }


def _closed(properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _entry_of(table: Schema) -> Schema:
    entry: Schema = table if "$ref" in table else table["patternProperties"][ID_PATTERN]
    return {"$ref": entry["$ref"]}


def _by_id(entries: Schema) -> Schema:
    ids = {"type": "object", "propertyNames": {"pattern": ID_PATTERN, "maxLength": MAX_ID}}
    return {
        name: entry if is_single(name) else ids | {"additionalProperties": entry}
        for name, entry in entries.items()
    }


def _entry_patch(entry: Schema, definitions: Schema) -> Schema:
    patch = _patch(entry, definitions)
    required = _target(entry, definitions).get("required", ())
    patch["properties"][UNSET] = {
        "description": "Fields to put back to their defaults.",
        "type": "array",
        "items": {"enum": [name for name in patch["properties"] if name not in required]},
    }
    return patch


def _patch(schema: Schema, definitions: Schema) -> Schema:
    """No field is required, and a list may be edited instead of given whole."""
    target = _target(schema, definitions)
    if "properties" in target:
        return _closed({k: _patch(v, definitions) for k, v in target["properties"].items()})
    if schema.get("type") == "array":
        items = {"type": "array", "items": schema["items"]}
        most = {"maxItems": schema["maxItems"]} if "maxItems" in schema else {}
        return {"anyOf": [schema, _closed({APPEND: items | most, DROP: items})]}
    return schema


def _target(schema: Schema, definitions: Schema) -> Schema:
    """What a reference stands for. An optional field has one form, now that null is gone."""
    if len(schema.get("anyOf", ())) == 1:
        schema = schema["anyOf"][0]
    target: Schema = definitions[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
    return target


def _for_toml(schema: Any) -> Any:
    """Without null, which TOML lacks, and without what only OpenAPI reads."""
    if isinstance(schema, list):
        return [_for_toml(item) for item in schema if item != {"type": "null"}]
    if isinstance(schema, dict):
        kept = ((k, v) for k, v in schema.items() if v is not None and k != "discriminator")
        return {key: _for_toml(value) for key, value in kept}
    return schema
