"""What the Web Worker calls: one chapter's session in Pyodide, with JSON in and out."""

import json
import os
import random
import shutil
import sys
import tempfile
import warnings
from dataclasses import replace
from html import escape
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from fitbook.kernel.display import result_html
from fitbook.kernel.grading import grade
from fitbook.kernel.records import Fault, Figure, Outcome, Step
from fitbook.kernel.session import Session


class Reader:
    def __init__(self, data: str) -> None:
        self._data = Path(data)
        self._folder: str | None = None

    def start_chapter(self) -> None:
        """The libraries stay loaded, so take back what the last chapter set in them."""
        previous, self._folder = self._folder, tempfile.mkdtemp()
        os.chdir(self._folder)
        if previous:
            shutil.rmtree(previous)
        if self._data.is_dir():
            shutil.copytree(self._data, "data")
        random.seed()
        with warnings.catch_warnings(action="ignore"):
            if numpy := sys.modules.get("numpy"):
                numpy.random.seed()
                numpy.set_printoptions(precision=8, suppress=False, threshold=1000, linewidth=75)
            if pandas := sys.modules.get("pandas"):
                pandas.reset_option("^display")
            if matplotlib := sys.modules.get("matplotlib"):
                matplotlib.rc_file_defaults()
            if sklearn := sys.modules.get("sklearn"):
                sklearn.set_config(transform_output="default")
        self.session = Session()

    def run(self, request_json: str) -> str:
        _introduce_pandas()
        request = json.loads(request_json)
        code, passed, complaints = request["code"], None, []
        if exercise := request.get("exercise"):
            checks = tuple(exercise["checks"])
            outcome = self.session.attempt(code, checks)
            if "solution" in exercise and outcome.error is None:
                # Solved here and now, so that the reader's edits to earlier blocks count for both.
                solved = self.session.attempt(exercise["solution"], checks)
                complaints = (
                    [f"Reset the earlier blocks. With your edits, this fails: {solved.error}"]
                    if solved.error
                    else grade(outcome.answers, solved.answers, exercise["tolerance"])
                )
                passed = not complaints
        else:
            step = Step("block", code, request.get("raises", ""))
            outcome = self.session.run(step, draw=not request.get("quiet"))
        return json.dumps(
            {
                "html": _html(outcome, code),
                "failed": outcome.error in outcome.faults,
                "passed": passed,
                "complaints": complaints,
            }
        )


def _introduce_pandas() -> None:
    """scikit-learn looks for pandas once, on import, and pandas may have been downloaded since."""
    fixes = sys.modules.get("sklearn.utils.fixes")
    if fixes and fixes.pd is None and find_spec("pandas"):
        vars(fixes)["pd"] = import_module("pandas")


def _html(outcome: Outcome, code: str) -> str:
    error, lines = outcome.error, code.split("\n")
    if error and 0 < error.line <= len(lines):
        where = f"Line {error.line}: {lines[error.line - 1].strip()}"
        outcome = replace(outcome, error=Fault("", f"{where}\n{error}"))
    # Notices about a library's future are for its maintainers, not for a learner.
    notes = [
        f for f in outcome.faults if f.kind.endswith("Warning") and "Deprecation" not in f.kind
    ]
    warned = "".join(f'<pre class="fb-warning"><samp>{escape(str(f))}</samp></pre>' for f in notes)
    return result_html(outcome, "The figure that your code drew", _data_url) + warned


def _data_url(figure: Figure) -> str:
    subtype = "svg+xml" if figure.format == "svg" else figure.format
    return f"data:image/{subtype};base64,{figure.base64}"
