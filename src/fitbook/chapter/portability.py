"""Code that runs here, but could not run or show in a reader's browser."""

import ast
import re
import sys
from collections.abc import Iterator

from fitbook.chapter.code import nodes_of
from fitbook.chapter.model import Block
from fitbook.chapter.source import Problem

_LIBRARIES = {"joblib", "matplotlib", "mpl_toolkits", "numpy", "pandas", "PIL", "scipy", "sklearn"}
_SMALL_LIBRARIES = {"cycler", "dateutil", "packaging", "pytz", "snippets", "threadpoolctl"}
_NOT_IN_PYODIDE = {"curses", "lzma", "readline", "sqlite3", "ssl", "tkinter", "turtle", "venv"}
IN_THE_BROWSER = _LIBRARIES | _SMALL_LIBRARIES | (sys.stdlib_module_names - _NOT_IN_PYODIDE)


def unsupported_code(block: Block, *, runs_in_browser: bool) -> Iterator[Problem]:
    for node in nodes_of(block.code):
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = getattr(node, "module", None)
            for name in (f"{package}.{a.name}" if package else a.name for a in node.names):
                if fault := _import_fault(
                    name, runs_in_browser and not (block.hide or block.raises)
                ):
                    yield Problem(block.origin(node.lineno), fault)
    if annotation := re.search(r"(?m)# ?\([0-9]+\)!?$", block.code):
        line = block.code.count("\n", 0, annotation.start()) + 1
        message = (
            "a block that can be edited has no annotations; say it in a comment or in the text"
        )
        yield Problem(block.origin(line), message)


def _import_fault(name: str, runs_in_browser: bool) -> str | None:
    library = name.partition(".")[0]
    if name.startswith("matplotlib.animation"):
        return 'an animation would show as one still frame; use { slider="frame in range(…)" }'
    if library == "IPython":
        return "a page has no IPython; display() needs no import, and Markdown belongs in the text"
    if runs_in_browser and library not in IN_THE_BROWSER:
        return (
            f"the reader's browser has no {library}, so Run would fail; do without it, "
            "{ hide } this block, or put `browser: false` in the front matter"
        )
    return None
