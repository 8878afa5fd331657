"""What import-linter cannot see: routes, and the use of Textual's private parts."""

import ast
from dataclasses import fields
from inspect import signature
from pathlib import Path
from pkgutil import resolve_name

import pytest
from textual.app import App
from textual.screen import Screen
from textual.widgets import Input, Static

from roguesweeper import ui
from roguesweeper.ui.routes import Route


@pytest.mark.parametrize("route", Route.__subclasses__())
def test_a_route_names_something_that_takes_its_fields(route):
    takes = signature(resolve_name(route.opener())).parameters
    given = {field.name for field in fields(route)}
    needed = {name for name, each in takes.items() if each.default is each.empty}
    assert needed <= given <= takes.keys()


def names_in(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        match node:
            case ast.Attribute(attr=name):
                yield name
            case ast.ClassDef(body=body):
                yield from (each.name for each in body if hasattr(each, "name"))
            case ast.ImportFrom(module=str(module)) if module.startswith("textual"):
                yield from (f"textual.{part}" for part in module.split("."))


def test_only_the_terminal_module_touches_textuals_private_parts():
    """This also finds a name of ours that hides one of Textual's by accident."""
    theirs = {name for each in (Screen(), Static(), Input) for name in dir(each)}
    private = {name for name in theirs if name.startswith("_") and not name.endswith("__")}
    folder = Path(ui.__file__).parent
    of_the_app = {name for name in dir(App()) if name.startswith("_") and not name.endswith("__")}
    found = {
        (path.relative_to(folder).as_posix(), name)
        for path in folder.rglob("*.py")
        for name in names_in(path)
        if name in private
        or name.startswith("textual._")
        or (name in of_the_app and path.parent == folder)
    }
    assert {use for use in found if use[0] != "terminal.py"} == set()
    assert ("terminal.py", "_handle_exception") in found
