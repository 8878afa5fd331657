"""The files in `fixtures/released/`, which each version wrote itself with its own base pack.

A version's `facts.json` has what that version read back from them. 1.1.0's `strongbox` and
`bounty` are those of 1.0.0, saved again; its profile is 1.0.0's, played on.
"""

import gzip
import json
import tomllib
from pathlib import Path

RELEASED = Path(__file__).parent / "fixtures" / "released"
FORMATS = {"1.0.0": 1, "1.1.0": 2}
FACTS = {it: json.loads((RELEASED / it / "facts.json").read_bytes()) for it in FORMATS}


def released_file(version, name):
    return gzip.decompress((RELEASED / version / f"{name}.toml.gz").read_bytes())


def released_content(version):
    """That version's base pack as plain tables, without its lessons."""
    return tomllib.loads(released_file(version, "chart").decode())["content"]
