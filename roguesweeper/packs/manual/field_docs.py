"""The docstrings under the models' fields, which only the reference and the schema show.

Pydantic can read them, but only as each model is defined, which would slow every start.
"""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise

from pydantic import BaseModel


def field_docs(model: type[BaseModel]) -> dict[str, str]:
    """By each field's key in a file. A `description` that is given comes first."""
    docs = {}
    for name, info in model.model_fields.items():
        owner = next(it for it in model.__mro__ if name in inspect.get_annotations(it))
        if doc := info.description or _docs_in(owner.__module__).get((owner.__name__, name)):
            docs[info.alias or name] = doc
    return docs


@cache
def _docs_in(module: str) -> dict[tuple[str, str], str]:
    """By the names of the class and the field."""
    statements = ast.parse(inspect.getsource(sys.modules[module])).body
    docs = {}
    for model in (it for it in statements if isinstance(it, ast.ClassDef)):
        for pair in pairwise(model.body):
            match pair:
                case ast.AnnAssign(ast.Name(field)), ast.Expr(ast.Constant(str(doc))):
                    docs[model.name, field] = inspect.cleandoc(doc)
                case _:
                    pass
    return docs
