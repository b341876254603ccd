"""What the Web Worker calls, with JSON in and out.

Nothing here undoes a run. The worker does that, by putting back all of Python's memory and files.
"""

import gc
import json
import os
import pickle
import random
import sys
import warnings
import zipfile
import zlib
from contextlib import suppress
from dataclasses import replace
from html import escape
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from fitbook.kernel.advice import advice_on
from fitbook.kernel.display import result_html
from fitbook.kernel.grading import STOPPED, Task, review
from fitbook.kernel.records import Fault, Outcome, Step
from fitbook.kernel.session import Session

FOLDER = Path("/home/pyodide/chapter")
# What a library puts off until its first use. Done before the worker's first snapshot, it is paid
# for once, and not by every run.
FIRST_USES = {
    "numpy": "import numpy.random",
    "pandas": "import pandas\npandas.DataFrame({'a': [0.5]})",
    "matplotlib": "import matplotlib.pyplot as plt\nplt.scatter(0, 1, label='a')\nplt.legend();",
    "sklearn": "import sklearn, threadpoolctl\nthreadpoolctl.threadpool_info();",
}


class Reader:
    def __init__(self) -> None:
        self._unused = dict(FIRST_USES)
        self._unseeded: dict[str, bytes] = {}
        self._imports = _FailedImports()
        sys.meta_path.append(self._imports)

    def __call__(self, request: str) -> str:
        method, given = json.loads(request)
        return json.dumps(getattr(self, method)(**given))

    def preload(self, modules: list[str]) -> None:
        session = Session()
        while self._unused:
            library, code = self._unused.popitem()
            if find_spec(library):
                session.run(Step("block", code))
        for module in modules:
            # Importing one of scikit-learn's experiments turns it on, for every later chapter.
            if ".experimental." not in module:
                with suppress(Exception), warnings.catch_warnings(action="ignore"):
                    import_module(module)
        self._unseeded = _generator_states()
        gc.collect()
        gc.freeze()  # or each collection would write to memory that snapshots could have shared

    def start_chapter(self, zips: list[str]) -> bool:
        """False if one of the zips is damaged."""
        FOLDER.mkdir()
        os.chdir(FOLDER)
        sys.path.insert(0, str(FOLDER))
        for path in zips:
            try:
                with zipfile.ZipFile(path) as archive:
                    archive.extractall()
            except (zipfile.BadZipFile, zlib.error):
                return False
            Path(path).unlink()
        self._tables = sorted(str(file) for file in Path("data").rglob("*") if file.is_file())
        self._session = Session()
        return True

    def reseed(self) -> None:
        """Chance must not repeat with a snapshot. A generator that the page has touched is kept."""
        for module, _ in self._unseeded.items() & _generator_states().items():
            sys.modules[module].seed()
            self._unseeded[module] = _generator_states()[module]

    def run(
        self,
        code: str,
        raises: str = "",
        quiet: bool = False,
        task: Task | None = None,
        attempt: dict[str, Any] | None = None,
    ) -> dict[str, Any]:
        """Takes a RunRequest and gives a RunResult, as web/scripts/messages.d.ts has them."""
        self._imports.last = ""
        if task is None:
            outcome = self._session.run(Step("block", code, raises), draw=not quiet)
        else:
            outcome = self._session.answer(Step("block", code), task)
        error = str(outcome.error) if outcome.error in outcome.faults else ""
        # A library may report a failed import inside an error of its own.
        failed_import = "ImportError" in error or "ModuleNotFoundError" in error
        complaints = None
        if task and attempt and not outcome.error:
            answers, mistakes = (json.loads(attempt[name]) for name in ("answers", "mistakes"))
            complaints = review(answers, task, outcome.answers, mistakes)
        if outcome.answers.get(STOPPED, {}).keys() & {"closed", "gaps"}:
            # The error is only how the grader came to know, and its own words say it better.
            outcome, error = replace(outcome, error=None), ""
        return {
            "html": _html(outcome, code, self._tables),
            "error": error,
            "missing": self._imports.last if failed_import else "",
            "answers": json.dumps(outcome.answers),
            "complaints": complaints,
        }


class _FailedImports:
    """The last finder that Python asks, so it hears only of modules that are not there."""

    last = ""

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        self.last = name


def _generator_states() -> dict[str, bytes]:
    """By the module that holds each global generator."""
    states: dict[str, object] = {"random": random.getstate()}
    if numpy_random := sys.modules.get("numpy.random"):
        states["numpy.random"] = numpy_random.get_state(legacy=False)
    return {module: pickle.dumps(state) for module, state in states.items()}


def _html(outcome: Outcome, code: str, tables: list[str]) -> str:
    advice = advice_on(str(outcome.error or next(iter(outcome.faults), "")))
    error, lines = outcome.error, code.split("\n")
    if error and 0 < error.line <= len(lines):
        where = f"Line {error.line}: {lines[error.line - 1].strip()}"
        outcome = replace(outcome, error=Fault("", f"{where}\n{error}"))
    # Notices about a library's future are for its maintainers, not for a learner.
    notes = [
        f for f in outcome.faults if f.kind.endswith("Warning") and "Deprecation" not in f.kind
    ]
    outcome = replace(outcome, warnings=(*outcome.warnings, *notes))
    html = result_html(outcome, "The figure that your code drew", lambda figure: figure.data_url)
    if advice is None or not (outcome.error or notes):
        return html
    anchor, line = advice
    line += f" Here: {', '.join(tables) or 'none'}." * (anchor == "filenotfounderror")
    return f'{html}<p class="fb-advice" data-anchor="{anchor}">{escape(line)}</p>'
