"""The scripts, styles and Python that the reader's browser gets."""

import json
import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from fitbook.run.cache import digest
from fitbook.run.files import zipped

HERE = Path(__file__).parent
FOLDER = "assets/fitbook"
PYODIDE_VERSION = "0.27.8"
PYODIDE_CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
# The parts of that release that a reader may need, so that a page can state their size unasked.
PYODIDE = json.loads((HERE / "pyodide_files.json").read_bytes())
PYODIDE_FILES: dict[str, int] = PYODIDE["core"] | {
    package["file"]: package["bytes"] for package in PYODIDE["packages"].values()
}

_SCRIPTS = (
    "core",
    "store",
    "unsaved",
    "place",
    "navigation",
    "search",
    "scrollers",
    "tips",
    "print",
    "progress",
    "entry",
    "variants",
    "questions",
    "sliders",
    "worked",
    "highlight",
    "editor",
    "downloads",
    "interpreter",
    "python",
    "report",
    "run",
    "cell",
    "chapter",
)
_WORKER_SCRIPTS = ("worker/load", "worker/snapshot", "worker/timeline", "worker/main")


def _named(stem: str, suffix: str, content: bytes) -> tuple[str, bytes]:
    """A name that changes with the content, so that no browser keeps a stale copy."""
    return f"{FOLDER}/{stem}.{digest(content)[:8]}.{suffix}", content


def _without_comments(files: Iterable[Path]) -> bytes:
    """Only those on lines of their own. They would be a quarter of what a reader downloads."""
    text = b"".join(file.read_bytes() for file in files)
    return re.sub(rb"(?m)^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/)\n", b"", text)


def _script(stem: str, names: Iterable[str], before: str = "") -> tuple[str, bytes]:
    """The scripts share one block, which keeps their names from any other script of the site."""
    sources = _without_comments(HERE / "scripts" / f"{name}.js" for name in names)
    return _named(stem, "js", b'"use strict";\n{\n%b%b}\n' % (before.encode(), sources))


@cache
def styles() -> tuple[str, bytes]:
    return _named("fitbook", "css", _without_comments(sorted(HERE.glob("styles/*"))))


@cache
def scripts() -> tuple[str, bytes]:
    return _script("fitbook", _SCRIPTS, f"const PYODIDE = {json.dumps(PYODIDE)};\n")


def runtime() -> tuple[dict[str, str], dict[str, bytes | Path]]:
    """Where the page finds Python and material.js, and the files that this adds to the site."""
    sources = sorted(file for file in (HERE.parent / "kernel").iterdir() if file.is_file())
    modules = {f"fitbook/kernel/{file.name}": file.read_bytes() for file in sources}
    kernel = _named("kernel", "zip", zipped({"fitbook/__init__.py": b"", **modules}))
    worker = _script("worker", _WORKER_SCRIPTS)
    theme = _named("material", "js", _without_comments([HERE / "scripts" / "material.js"]))
    addresses = {
        "theme": theme[0],
        "worker": worker[0],
        "kernel": kernel[0],
        "pyodide": PYODIDE_CDN,
    }
    files: dict[str, bytes | Path] = dict([theme, kernel, worker])
    if folder := os.environ.get("FITBOOK_PYODIDE"):
        addresses["pyodide"] = f"{FOLDER}/pyodide-{PYODIDE_VERSION}/"
        files |= {addresses["pyodide"] + f.name: f for f in _distribution(Path(folder).resolve())}
    return addresses, files


def _distribution(folder: Path) -> list[Path]:
    if missing := [name for name in PYODIDE_FILES if not (folder / name).is_file()]:
        raise FileNotFoundError(
            f"FITBOOK_PYODIDE: {folder} has no {missing[0]}; "
            f"it must be an unpacked Pyodide {PYODIDE_VERSION} with its packages"
        )
    return [folder / name for name in PYODIDE_FILES]
