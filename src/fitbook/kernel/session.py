"""One page's namespace, and the steps that run in it. The build and the browser share this."""

import builtins
import logging
import os
import sys
import types
from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import Any, NoReturn

from fitbook.kernel.capture import execute
from fitbook.kernel.grading import collect, grade, leaves, plain, scratch_state
from fitbook.kernel.records import Fault, Outcome, Step

MAX_FRAMES = 60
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
        self._exercise = ExitStack()
        self._layouts: list[Any] = []  # of the figures that the last block drew

    def perform(self, step: Step) -> Outcome:
        if step.kind == "claim":
            return execute(f"({step.code}\n)", self.names, keep=_claimed)
        if step.kind == "exercise":
            return self._prove_exercise(step)
        if step.kind == "leave":
            self._exercise.close()
            return Outcome()
        return self._slide(step) if step.slider else self.run(step)

    def run(self, step: Step, like: Sequence[Any] = (), *, draw: bool = True) -> Outcome:
        """`like` holds the layouts that the figures must keep."""
        if "plot_tree" in step.code and find_spec("sklearn"):
            from fitbook.kernel.figures import colour_trees

            colour_trees()
        outcome = execute(step.code, self.names, raises=step.raises, bare_index=not step.hidden)
        self._layouts = []
        if "fitbook.kernel.backend" not in sys.modules:
            return outcome
        # Drawing can fail or warn too (bad maths in a label, a missing glyph).
        drawn = execute("", self.names, keep=lambda _: self._draw(like, draw))
        return replace(
            outcome,
            figures=drawn.value or (),
            error=outcome.error or drawn.error,
            faults=outcome.faults + drawn.faults,
        )

    def scratch(self, *sources: str) -> AbstractContextManager[None]:
        return scratch_state(self.names, sources)

    def attempt(self, code: str, checks: tuple[str, ...]) -> Outcome:
        """Run in a copy of the page's state. The value holds what each check came to."""
        with self.scratch(code, *checks):
            return self._answer(code, checks)

    def _answer(self, code: str, checks: tuple[str, ...]) -> Outcome:
        outcome = self.run(Step("block", code))
        collected = execute("", self.names, keep=lambda _: collect(self.names, checks))
        return replace(outcome, value=collected.value, error=outcome.error or collected.error)

    def _draw(self, like: Sequence[Any], wanted: bool) -> tuple[Any, ...]:
        from fitbook.kernel import backend, figures

        drawings = backend.take_figures()
        if not wanted:
            return ()
        if len(drawings) > MAX_FIGURES:
            raise RuntimeError(f"a block may draw at most {MAX_FIGURES} figures")
        models = like if len(like) == len(drawings) else [None] * len(drawings)
        encoded = tuple(map(figures.encode, drawings, models))
        self._layouts = [figures.layout_of(drawing) for drawing in drawings]
        return encoded

    def _prove_exercise(self, step: Step) -> Outcome:
        starter = self.attempt(step.starter, step.checks)
        # The copy stays until `leave`, so that the solution's text can make claims about it.
        self._exercise.enter_context(self.scratch(step.code, *step.checks))
        solution = self._answer(step.code, step.checks)
        if solution.error:
            return solution
        faults = [
            Fault("", f"the solution does not pass the starter's check=, because {complaint}")
            for complaint in grade(solution.value, solution.value, step.tolerance)
        ]
        for check, wanted in solution.value.items():
            if isinstance(wanted, float) and 1e-9 < abs(wanted) <= step.tolerance:
                faults.append(Fault("", f"0 would pass for {check}; give a smaller tolerance="))
        if starter.error is None and not grade(starter.value, solution.value, step.tolerance):
            faults.append(Fault("", "the untouched starter already passes; leave something to do"))
        if starter.error and starter.error.kind in ("SyntaxError", "IndentationError"):
            faults.append(Fault("", f"the starter is not valid Python ({starter.error}); use ..."))
        return replace(solution, faults=(*solution.faults, *faults))

    def _slide(self, step: Step) -> Outcome:
        assert step.slider is not None
        name, values = step.slider
        first_line, _, rest = step.code.partition("\n")
        with self.scratch(values, first_line):
            listed = execute(f"{first_line}\n{name}, ({values})", self.names, keep=_settings)
        if listed.faults:
            return Outcome(faults=tuple(replace(fault, line=0) for fault in listed.faults))
        written, settings = listed.value

        frames, layouts = {}, None
        faults: list[Fault] = []
        # The written value goes last and for real, so later blocks see only that one.
        for index in sorted(range(len(settings)), key=lambda index: index == written):
            with ExitStack() as scope:
                if index != written:
                    scope.enter_context(self.scratch(rest))
                self.names[name] = settings[index]
                frame = self.run(replace(step, code=f"\n{rest}"), layouts or ())
            layouts = self._layouts if layouts is None else layouts
            label = (
                f"{settings[index]:g}"
                if isinstance(settings[index], float)
                else str(settings[index])
            )
            frames[index] = replace(frame, value=label)
            if not faults and frame.faults:
                faults = [
                    replace(f, message=f"{f.message} (at {name} = {label})") for f in frame.faults
                ]
            elif not faults and [a.limits for a in self._layouts] != [a.limits for a in layouts]:
                message = f"the axes move at {name} = {label}; fix them with xlim and ylim"
                faults = [Fault("", message)]
        ordered = tuple(frames[index] for index in range(len(settings)))
        return replace(frames[written], frames=ordered, faults=tuple(faults))


def _claimed(value: Any) -> Any:
    result = plain(value)
    if len(values := leaves(result)) > MAX_CLAIMED_VALUES:
        raise ValueError(f"a claim takes at most {MAX_CLAIMED_VALUES} values, not {len(values)}")
    single = values[0] if len(values) == 1 else None
    return {"plain": result, "text": _as_text(single if isinstance(single, str) else value)}


def _as_text(value: Any) -> str:
    return " ".join(str(value).split())[:500]


def _settings(pair: tuple[Any, Any]) -> tuple[int, list[Any]]:
    """The slider's values, and which of them the block's first line sets."""
    written, values = pair
    settings = list(islice(values, MAX_FRAMES + 1))
    if not 2 <= len(settings) <= MAX_FRAMES:
        raise ValueError(f"a slider takes from 2 to {MAX_FRAMES} values")
    for index, value in enumerate(settings):
        if value == written or (isinstance(value, float) and abs(value - written) < 1e-9):
            return index, [*settings[:index], written, *settings[index + 1 :]]
    raise ValueError(f"the block's own value, {written!r}, is not one of the slider's values")
