"""The JSON Schemas of the save and the profile, and how a newer one could refuse an older file."""

from roguesweeper.storage.profiles import SavedProfile
from roguesweeper.storage.snapshot.models import SavedRun

MODELS = {"save": SavedRun, "profile": SavedProfile}
_FLOORS = ("minimum", "minLength", "minItems")
_CEILINGS = ("maximum", "maxLength", "maxItems")
_INNER = ("items", "additionalProperties", "propertyNames")


def schema_of(model):
    return without_prose(model.model_json_schema())


def breaches(old, new):
    """Each way in which a file that meets `old` could be refused, or misread, under `new`."""

    def forms(node, root):
        if "$ref" in node:
            return forms(root["$defs"][node["$ref"].rpartition("/")[2]], root)
        inner = node.get("anyOf") or node.get("oneOf")
        return [form for each in inner for form in forms(each, root)] if inner else [node]

    inside = set()

    def compare(before, after, path):
        # A condition may hold conditions, so a comparison can come upon itself.
        if (pair := (id(before), id(after))) not in inside:
            inside.add(pair)
            found = list(compare_unions(before, after, path))
            inside.remove(pair)
            yield from found

    def compare_unions(before, after, path):
        if "default" in before and before["default"] != after.get("default"):
            yield f"{path}: its default has changed"
        for form in forms(before, old):
            alike = [other for other in forms(after, new) if _label(other) == _label(form)]
            found = [list(compare_forms(form, other, path)) for other in alike]
            yield from min(found, key=len, default=[f"{path}: {_label(form)} is no longer allowed"])

    def compare_forms(before, after, path):
        yield from (f"{path}: {change}" for change in _narrowings(before, after))
        for group in ("properties", "patternProperties"):
            for name, field in before.get(group, {}).items():
                if name in after.get(group, {}):
                    yield from compare(field, after[group][name], f"{path}.{name}")
                else:
                    yield f"{path}.{name}: it is gone"
        for key in _INNER:
            if isinstance(after.get(key), dict):
                inner = before.get(key) if isinstance(before.get(key), dict) else {}
                yield from compare(inner, after[key], f"{path}[]")

    return list(compare(old, new, ""))


def _label(form):
    """What tells a form from the others of its union: its type, or its word of the vocabulary."""
    required = (form["properties"][name] for name in form.get("required", ()))
    return next((field["const"] for field in required if "const" in field), form.get("type"))


def _narrowings(before, after):
    for name in sorted(set(after.get("required", ())) - set(before.get("required", ()))):
        yield f"{name} is now required"
    for key in (*_FLOORS, *_CEILINGS):
        sign = 1 if key in _FLOORS else -1
        if key in after and (key not in before or sign * after[key] > sign * before[key]):
            yield f"its {key} is tighter"
    if "pattern" in after and after["pattern"] != before.get("pattern"):
        yield "its pattern has changed"
    if _choices(after) and not _choices(before):
        yield "it now has choices"
    for choice in sorted(_choices(before) - _choices(after), key=str) if _choices(after) else ():
        yield f"{choice} is no longer a choice"


def _choices(form):
    return {form["const"]} if "const" in form else set(form.get("enum", ()))


def without_prose(node, names=False):
    """`names` is set where the keys are those of fields, which may well be called "title"."""
    if isinstance(node, list):
        return [without_prose(item) for item in node]
    if not isinstance(node, dict):
        return node
    dropped = () if names else ("title", "description", "discriminator")
    return {
        key: without_prose(value, names=key == "properties" and not names)
        for key, value in node.items()
        if key not in dropped
    }
