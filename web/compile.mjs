// node compile.mjs PYODIDE FOLDER KEPT: turns each .py in FOLDER to bytecode, and keeps those in KEPT.
// Only Pyodide's Python can write its own bytecode, and compiling at each visit would take seconds.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodideFolder, folder, kept] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")));
const python = await loadPyodide();
python.mountNodeFS("/sources", folder);
python.globals.set("kept", kept);
python.runPython(`
from pathlib import Path
from py_compile import PycInvalidationMode, compile

for source in sorted(Path("/sources").rglob("*.py")):
    name, undated = str(source.relative_to("/sources")), PycInvalidationMode.UNCHECKED_HASH
    keep = name.startswith(kept)
    compile(source, None if keep else f"{source}c", name, doraise=True, invalidation_mode=undated)
    if not keep:
        source.unlink()
`);
