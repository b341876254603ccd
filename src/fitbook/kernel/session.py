"""One page's namespace, and the ways to run code in it. The build and the browser share this."""

import builtins
import logging
import os
import sys
import types
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NoReturn

from fitbook.kernel.capture import evaluate, observe, run_cell
from fitbook.kernel.grading import collect, leaves, plain, scratch_state
from fitbook.kernel.records import Claimed, Figure, Outcome, Step

MAX_FIGURES = 20
MAX_CLAIMED_VALUES = 200

# Matplotlib reads these when it is first imported, so a page that draws nothing never loads it.
PLOT_ENVIRONMENT = {
    "MATPLOTLIBRC": str(Path(__file__).with_name("matplotlibrc")),
    "MPLBACKEND": "module://fitbook.kernel.backend",
}


def _no_keyboard(prompt: object = "") -> NoReturn:
    raise RuntimeError("input() has no keyboard to read here; put the value in the code")


def _is_not_first_start_notice(record: logging.LogRecord) -> bool:
    return "building the font cache" not in record.getMessage()


class Session:
    def __init__(self) -> None:
        os.environ.update(PLOT_ENVIRONMENT)
        builtins.input = _no_keyboard
        logging.getLogger("matplotlib.font_manager").addFilter(_is_not_first_start_notice)
        # A real module, so that pickle can find the functions and classes that the page defines.
        sys.modules["__main__"] = page = types.ModuleType("__main__")
        self.names = vars(page)

    def run(self, step: Step, like: Sequence[Figure] = (), *, draw: bool = True) -> Outcome:
        """`like` holds the figures whose layout the new ones must keep."""
        if "plot_tree" in step.code and find_spec("sklearn"):
            from fitbook.kernel.figures import colour_trees

            colour_trees()
        outcome = run_cell(step.code, self.names, step.raises, bare_index=not step.hidden)
        if "fitbook.kernel.backend" not in sys.modules:
            return outcome
        # Drawing can fail or warn too (bad maths in a label, a missing glyph).
        drawing, figures = observe(lambda: _take_figures(like, draw))
        return replace(outcome.followed_by(drawing), figures=figures or ())

    def claim(self, expression: str) -> Outcome:
        outcome, claimed = evaluate(f"({expression}\n)", self.names, _claimed)
        return replace(outcome, claimed=claimed)

    def answer(self, code: str, checks: tuple[str, ...]) -> Outcome:
        """Run an exercise's code, and note what each check comes to."""
        outcome = self.run(Step("block", code))
        checking, answers = observe(lambda: collect(self.names, checks))
        return replace(outcome, answers=answers or {}, error=outcome.error or checking.error)

    def attempt(self, code: str, checks: tuple[str, ...]) -> Outcome:
        """Answer in a copy of the page's state."""
        with self.scratch(code, *checks):
            return self.answer(code, checks)

    def scratch(self, *sources: str) -> AbstractContextManager[None]:
        return scratch_state(self.names, sources)


def _take_figures(like: Sequence[Figure], wanted: bool) -> tuple[Figure, ...]:
    from fitbook.kernel import backend, figures

    drawings = backend.take_figures()
    if not wanted:
        return ()
    if len(drawings) > MAX_FIGURES:
        raise RuntimeError(f"a block may draw at most {MAX_FIGURES} figures")
    models = like if len(like) == len(drawings) else [None] * len(drawings)
    return tuple(map(figures.encode, drawings, models))


def _claimed(value: Any) -> Claimed:
    result = plain(value)
    if len(values := leaves(result)) > MAX_CLAIMED_VALUES:
        raise ValueError(f"a claim takes at most {MAX_CLAIMED_VALUES} values, not {len(values)}")
    single = values[0] if len(values) == 1 else None
    return Claimed(result, _as_text(single if isinstance(single, str) else value))


def _as_text(value: Any) -> str:
    return " ".join(str(value).split())[:500]
