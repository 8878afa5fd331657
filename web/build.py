"""Build the browser version into dist/web: `python -m web.build`.

What npm and pip fetch is kept in dist/web-parts, until a pin changes.
"""

import hashlib
import json
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

WEB = Path(__file__).resolve().parent
PROJECT = WEB.parent
SITE, PARTS = PROJECT / "dist" / "web", PROJECT / "dist" / "web-parts"
_MODULES, _WHEELS = PARTS / "node_modules", PARTS / "wheels"
_PYODIDE = _MODULES / "pyodide"

# Some hosts give .mjs no type, and a browser then refuses it.
_FROM_NPM = {
    "pyodide.js": "pyodide/pyodide.mjs",
    "pyodide.asm.js": "pyodide/pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide/pyodide.asm.wasm",
    "xterm.js": "@xterm/xterm/lib/xterm.mjs",
    "xterm.css": "@xterm/xterm/css/xterm.css",
    "addon-fit.js": "@xterm/addon-fit/lib/addon-fit.mjs",
    "addon-webgl.js": "@xterm/addon-webgl/lib/addon-webgl.mjs",
    "idb.js": "idb/build/index.js",
    "DejaVuSansMono.ttf": "dejavu-fonts-ttf/ttf/DejaVuSansMono.ttf",
    "DejaVuSansMono-Bold.ttf": "dejavu-fonts-ttf/ttf/DejaVuSansMono-Bold.ttf",
    "DejaVuSans.ttf": "dejavu-fonts-ttf/ttf/DejaVuSans.ttf",
}
_ARCHIVES = ("python_stdlib.zip", "libraries.zip", "extensions.zip")
_COUNTED_IN_PROGRESS = ("pyodide.asm.wasm", *_ARCHIVES, "game.zip")
_EXTENSION = "pydantic_core"
"""Machine code cannot be imported from a zip, so the page unpacks it."""
_SOURCES_KEPT = "roguesweeper/packs/"
"""The schema for mods is made from their docstrings."""
_UNUSED = (
    "bin/*",
    "*/RECORD",
    "pydantic/v1/*",
    "pygments/lexers/[a-z]*",
    "pygments/lexers/_*_*s.py",
)
"""The game colours no source code, and the lexers would be a tenth of the download."""
_LITTER = shutil.ignore_patterns("__pycache__", ".*")


def main() -> None:
    if missing := [tool for tool in ("node", "npm") if not shutil.which(tool)]:
        sys.exit(
            f"The browser version is built with Node.js 20 or later and npm, and {missing[0]} is "
            "not on PATH. On Debian or Ubuntu: sudo apt install nodejs npm"
        )
    recipe = [WEB / name for name in ("package.json", "requirements.txt", "compile.mjs")]
    stamp = PARTS / f"made-{_digest([*recipe, Path(__file__)])}"
    if not stamp.exists():
        _fetch_parts()
        _compile_parts()
        stamp.touch()
    with TemporaryDirectory(dir=PARTS) as scratch:
        site = Path(scratch, "site")
        _assemble(site, Path(scratch, "game"))
        shutil.rmtree(SITE, ignore_errors=True)
        site.rename(SITE)
    size = sum(path.stat().st_size for path in _files(SITE))
    print(f"Built {SITE}: {size / 1e6:.1f} MB. Try it with `make web-serve`.")


def _fetch_parts() -> None:
    shutil.rmtree(PARTS, ignore_errors=True)
    PARTS.mkdir(parents=True)
    shutil.copy(WEB / "package.json", PARTS)
    npm = ("install", "--ignore-scripts", "--no-package-lock", "--no-audit", "--no-fund")
    _run("Fetching Pyodide, xterm.js and the fonts with npm", shutil.which("npm"), *npm)
    about = _pyodide_info()
    _run(
        "Fetching the Python libraries with pip",
        *(sys.executable, "-m", "pip", "install", "--no-deps", "--no-compile"),
        *("--only-binary=:all:", "--platform", f"pyemscripten_{about['abi_version']}_wasm32"),
        *("--python-version", about["python"], "--target", _WHEELS),
        *("--requirement", WEB / "requirements.txt"),
    )


def _compile_parts() -> None:
    compiled = PARTS / "compiled"
    shutil.unpack_archive(_PYODIDE / "python_stdlib.zip", compiled / "python_stdlib")
    shutil.copytree(_WHEELS, compiled / "libraries")
    for pattern in _UNUSED:
        for path in (compiled / "libraries").glob(pattern):
            path.unlink()
    shutil.move(compiled / "libraries" / _EXTENSION, compiled / "extensions" / _EXTENSION)
    _compile("Python and its libraries", compiled)
    for name in _ARCHIVES:
        _zip(compiled / Path(name).stem, PARTS / name)
    shutil.rmtree(compiled)


def _assemble(site: Path, game: Path) -> None:
    """All but the page lies in a folder named for its contents, so no cache mixes two builds."""
    shutil.copytree(PROJECT / "roguesweeper", game / "roguesweeper", ignore=_LITTER)
    shutil.copytree(PROJECT / "content", game / "roguesweeper" / "content", ignore=_LITTER)
    shutil.copytree(WEB / "host", game / "web" / "host", ignore=_LITTER)
    _compile("the game", game)
    assets = site / "assets"
    shutil.copytree(WEB / "page", assets, ignore=_LITTER)
    _zip(game, assets / "game.zip")
    for name in _ARCHIVES:
        shutil.copy(PARTS / name, assets)
    for name, source in _FROM_NPM.items():
        shutil.copyfile(_MODULES / source, assets / name)
    size = sum((assets / name).stat().st_size for name in _COUNTED_IN_PROGRESS)
    facts = {"downloadBytes": size, "lockFile": {"info": _pyodide_info(), "packages": {}}}
    lines = (f"export const {name} = {json.dumps(value)};\n" for name, value in facts.items())
    (assets / "built.js").write_text("".join(lines), "utf-8")
    page = (assets / "index.html").rename(site / "index.html")
    folder = assets.rename(site / _digest(_files(assets)))
    page.write_text(page.read_text("utf-8").replace("ASSETS/", f"{folder.name}/"), "utf-8")
    sections = (f"{'=' * 80}\n{name}\n{'=' * 80}\n\n{text}\n" for name, text in _licences())
    # The mark tells a browser the encoding, where the host does not.
    (site / "licences.txt").write_text("\n".join(sections), "utf-8-sig")


def _licences() -> Iterator[tuple[str, str]]:
    yield "Roguesweeper", (PROJECT / "LICENSE").read_text("utf-8")
    pins = json.loads((WEB / "package.json").read_text("utf-8"))["dependencies"]
    # Pyodide's package holds no licence, neither its own nor those of what is compiled into it.
    places = {name: _MODULES / name for name in pins} | {"pyodide": WEB / "licences"}
    parts = {f"{name} {pins[name]}": place for name, place in places.items()}
    parts |= {it.stem.replace("-", " "): it for it in sorted(_WHEELS.glob("*.dist-info"))}
    for name, place in parts.items():
        found = [it for it in _files(place) if "licen" in str(it.relative_to(place.parent)).lower()]
        if not found:
            sys.exit(f"{name} comes with no licence, so it cannot be bundled.")
        yield name, "\n\n".join(path.read_text("utf-8") for path in found)


def _pyodide_info() -> dict[str, str]:
    info: dict[str, str] = json.loads((_PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    return info


def _compile(what: str, folder: Path) -> None:
    _run(
        f"Compiling {what} with node", "node", WEB / "compile.mjs", _PYODIDE, folder, _SOURCES_KEPT
    )


def _run(step: str, *command: object) -> None:
    print(f"{step} ...", flush=True)
    done = subprocess.run(list(map(str, command)), cwd=PARTS, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{done.stdout[-2000:]}{done.stderr[-2000:]}\n{step} failed.")


def _zip(folder: Path, to: Path) -> None:
    """With no dates, so that the same sources make the same site."""
    with ZipFile(to, "w") as archive:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder).as_posix()
            if path.is_dir():
                archive.mkdir(name)
            else:
                archive.writestr(ZipInfo(name), path.read_bytes(), ZIP_DEFLATED)


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _digest(files: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:12]


if __name__ == "__main__":
    main()
