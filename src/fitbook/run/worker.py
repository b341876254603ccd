"""The process that runs one page. It sends back an outcome for each step, as the step ends."""

import multiprocessing
import os
import socket
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from fitbook.kernel.capture import standard_error_complaint
from fitbook.kernel.grading import Task
from fitbook.kernel.records import UNSEEDED, Fault, Figure, Outcome, Step
from fitbook.kernel.session import Session
from fitbook.kernel.steps import perform
from fitbook.run.inputs import Snapshot
from fitbook.run.processes import kill_tree, lead_a_tree
from fitbook.run.randomness import RandomnessWatch
from fitbook.run.reads import ReadWatch
from fitbook.run.scratch_files import files_restored


class _WatchedSession(Session):
    """Adds the rules that hold for a lesson, but not for a learner who is trying things."""

    def __init__(self, stdout: Path, stderr: Path) -> None:
        super().__init__(stdout.open(encoding="utf-8", errors="replace").read)
        self._watch, self._folder = RandomnessWatch(), Path.cwd()
        self._stderr = stderr.open(encoding="utf-8", errors="replace")

    def run(self, step: Step, like: Sequence[Figure] = (), *, draw: bool = True) -> Outcome:
        return self._inspected(super().run(step, like, draw=draw))

    def claim(self, expression: str) -> Outcome:
        return self._inspected(super().claim(expression))

    def answer(self, step: Step, task: Task) -> Outcome:
        return self._inspected(super().answer(step, task))

    @contextmanager
    def scratch(self, *sources: str) -> Iterator[None]:
        restore = self._watch.checkpoint()
        with files_restored(self._folder), super().scratch(*sources):
            yield
            self._watch.look()  # before the generators are put back
        restore()

    def _inspected(self, outcome: Outcome) -> Outcome:
        faults = [UNSEEDED] if self._watch.drew() else []
        if complaint := self._stderr.read():  # from C code and child processes
            faults.append(Fault("", standard_error_complaint(complaint)))
        return replace(outcome, faults=(*outcome.faults, *faults))


def run_page(
    steps: list[Step],
    snapshot: Snapshot,
    folder: Path,
    spools: tuple[Path, Path],
    parent: Connection,
) -> None:
    lead_a_tree()
    threading.Thread(target=_die_with_parent, daemon=True).start()
    # A page imports from its own folder, as in Jupyter, and never from where the command was typed.
    unfit = {Path.cwd(), snapshot.root.resolve()}
    sys.path[:] = [str(folder), *(p for p in sys.path if Path(p).resolve() not in unfit)]
    os.chdir(folder)
    for number, (path, mode) in enumerate(zip((Path(os.devnull), *spools), "raa", strict=True)):
        with path.open(f"{mode}b") as file:
            os.dup2(file.fileno(), number)
    sys.addaudithook(_refuse_network)
    session, reads = _WatchedSession(*spools), ReadWatch(snapshot, folder)
    parent.send(None)  # the page's time starts now, after our own imports
    for step, outcome in zip(steps, perform(session, steps), strict=True):
        files, elsewhere = reads.take(step.code + (step.task["starter"] if step.task else ""))
        parent.send(replace(outcome, files=files, read_elsewhere=elsewhere))
    threading.Event().wait()  # stay, so that the parent can still find this process's children


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    kill_tree(os.getpid())


def _refuse_network(event: str, arguments: tuple[Any, ...]) -> None:
    internet = (socket.AF_INET, socket.AF_INET6)
    if event in ("socket.getaddrinfo", "socket.gethostbyname") or (
        event in ("socket.connect", "socket.sendto") and arguments[0].family in internet
    ):
        raise RuntimeError("lesson code may not use the network; put the file in data/")
