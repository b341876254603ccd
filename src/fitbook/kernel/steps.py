"""Perform a page's steps in order."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack

from fitbook.kernel.exercises import Proof
from fitbook.kernel.records import Outcome, Step
from fitbook.kernel.session import Session
from fitbook.kernel.settings import slide, vary


def perform(session: Session, steps: Iterable[Step]) -> Iterator[Outcome]:
    # A task's code runs in a copy of the page's state. The copy stays until the task's next block
    # or its end, so that the text can make claims about it.
    copy, proof = ExitStack(), None
    for step in steps:
        if step.kind == "claim":
            yield session.claim(step.code)
        elif step.kind == "block":
            yield slide(session, step) if step.settings else session.run(step)
        elif step.kind == "leave":
            copy.close()
            yield Outcome()
        elif step.kind == "vary":
            yield vary(session, step, copy)
        else:
            assert step.task is not None
            copy.close()
            if step.kind == "exercise" or proof is None:
                proof = Proof(step.task, session.attempt(step.task["starter"], step.task))
            copy.enter_context(
                session.scratch(step.code, *step.task["checks"], *step.task["requires"])
            )
            yield proof.judged(step, session.answer(step, step.task))
