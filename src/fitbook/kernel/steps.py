"""Perform a page's steps in order."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace

from fitbook.kernel.grading import grade
from fitbook.kernel.records import Fault, Outcome, Step
from fitbook.kernel.session import Session
from fitbook.kernel.sliders import slide


def perform(session: Session, steps: Iterable[Step]) -> Iterator[Outcome]:
    exercise = ExitStack()
    for step in steps:
        if step.kind == "claim":
            yield session.claim(step.code)
        elif step.kind == "exercise":
            starter = session.attempt(step.starter, step.checks)
            # The copy stays until `leave`, so that the solution's text can make claims about it.
            exercise.enter_context(session.scratch(step.code, *step.checks))
            solution = session.answer(step.code, step.checks, step.warns)
            faults = () if solution.error else _exercise_faults(starter, solution, step.tolerance)
            yield replace(solution, faults=(*solution.faults, *(Fault("", f) for f in faults)))
        elif step.kind == "leave":
            exercise.close()
            yield Outcome()
        elif step.slider:
            yield slide(session, step, *step.slider)
        else:
            yield session.run(step)


def _exercise_faults(starter: Outcome, solution: Outcome, tolerance: float) -> Iterator[str]:
    for complaint in grade(solution.answers, solution.answers, tolerance):
        yield f"the solution does not pass the starter's check=, because {complaint}"
    for check, wanted in solution.answers.items():
        if isinstance(wanted, float) and 1e-9 < abs(wanted) <= tolerance:
            yield f"0 would pass for {check}; give a smaller tolerance="
    if starter.error is None and not grade(starter.answers, solution.answers, tolerance):
        yield "the untouched starter already passes; leave something to do"
    if starter.error and starter.error.kind in ("SyntaxError", "IndentationError"):
        yield f"the starter is not valid Python ({starter.error}); use ..."
