"""One page's namespace, and the ways to run code in it. The build and the browser share this."""

import builtins
import sys
import types
import warnings
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any, NoReturn, TypeVar

from fitbook.kernel.capture import capture
from fitbook.kernel.cell import run_cell, value_of
from fitbook.kernel.grading import STOPPED, Task, closing, leaves, plain, results_of, scratch_state
from fitbook.kernel.libraries import set_up_libraries
from fitbook.kernel.numbers import numbers_in
from fitbook.kernel.records import Claimed, Figure, Outcome, Step
from fitbook.kernel.sheet import Sheet
from fitbook.kernel.showing import display

MAX_CLAIMED_VALUES = 200

_Result = TypeVar("_Result")


def _no_keyboard(prompt: object = "") -> NoReturn:
    raise RuntimeError("input() has no keyboard to read here; put the value in the code")


class Session:
    def __init__(self, overheard: Callable[[], str] = str) -> None:
        """`overheard` gives what C code and child processes have printed since its last call."""
        self._overheard = overheard
        set_up_libraries()
        vars(builtins).update(input=_no_keyboard, display=display)
        # Python's own filters come first. What they let through shows each time, not only once.
        warnings.simplefilter("always", append=True)
        # A real module, so that pickle can find the functions and classes that the page defines.
        sys.modules["__main__"] = page = types.ModuleType("__main__")
        self.names = vars(page)

    def run(self, step: Step, like: Sequence[Figure] = (), *, draw: bool = True) -> Outcome:
        """`like` holds the figures whose layout the new ones must keep."""
        sheet = Sheet(self._overheard, draw, like, numbers_rows=not step.hidden)
        before = {name: id(value) for name, value in self.names.items()}
        numbers: dict[str, float] = {}

        def note(expression: str, value: Any) -> None:
            numbers.update(numbers_in(expression, value))

        outcome, _ = capture(
            lambda file: run_cell(step.code, file, self.names, note), sheet, step.raises, step.warns
        )
        for name, value in self.names.items():
            if before.get(name) != id(value) and not name.startswith("_"):
                note(name, value)
        return replace(outcome, numbers=numbers)

    def evaluate(self, code: str, read: Callable[[Any], _Result]) -> tuple[Outcome, _Result | None]:
        """Run the code unseen, and give what `read` makes of its last expression."""
        sheet = Sheet(self._overheard, draws=False)
        return capture(lambda file: read(value_of(code, file, self.names)), sheet)

    def claim(self, expression: str) -> Outcome:
        outcome, claimed = self.evaluate(f"({expression}\n)", _claimed)
        return replace(outcome, claimed=claimed)

    def answer(self, step: Step, task: Task) -> Outcome:
        """Run an exercise's code, and note what each check comes to."""
        with closing(self.names, task):
            outcome = self.run(step, draw=step.kind != "mistake")
        error = str(outcome.error or "")
        checking, answers = self.evaluate(
            "", lambda _: results_of(step.code, error, self.names, task)
        )
        return replace(
            outcome,
            answers={STOPPED: {"error": ""}} if answers is None else answers,
            error=outcome.error or checking.error,
        )

    def attempt(self, code: str, task: Task) -> Outcome:
        """Answer in a copy of the page's state."""
        with self.scratch(code, *task["checks"], *task["requires"]):
            return self.answer(Step("block", code), task)

    def scratch(self, *sources: str) -> AbstractContextManager[None]:
        return scratch_state(self.names, sources)


def _claimed(value: Any) -> Claimed:
    result = plain(value)
    if len(values := leaves(result)) > MAX_CLAIMED_VALUES:
        raise ValueError(f"a claim takes at most {MAX_CLAIMED_VALUES} values, not {len(values)}")
    single = values[0] if len(values) == 1 else None
    return Claimed(result, _as_text(single if isinstance(single, str) else value))


def _as_text(value: Any) -> str:
    return " ".join(str(value).split())[:500]
