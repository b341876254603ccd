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

from fitbook.kernel.capture import FLOOD, MAX_PRINTED_BYTES, printable
from fitbook.kernel.records import Figure, Outcome, Step
from fitbook.kernel.session import Session
from fitbook.kernel.steps import perform
from fitbook.run.processes import kill_tree
from fitbook.run.randomness import UNSEEDED, RandomnessWatch


class _WatchedSession(Session):
    """Adds the rules that hold for a lesson, but not for a learner who is trying things."""

    def __init__(self, spool: Path) -> None:
        super().__init__()
        self._watch = RandomnessWatch()
        self._spool = spool.open("rb")

    def claim(self, expression: str) -> Outcome:
        return self._inspected(super().claim(expression))

    def answer(self, code: str, checks: tuple[str, ...]) -> Outcome:
        return self._inspected(super().answer(code, checks))

    def run(self, step: Step, like: Sequence[Figure] = (), *, draw: bool = True) -> Outcome:
        return self._inspected(super().run(step, like, draw=draw))

    @contextmanager
    def scratch(self, *sources: str) -> Iterator[None]:
        restore = self._watch.checkpoint()
        with super().scratch(*sources):
            yield
            self._watch.look()  # before the generators are put back
        restore()

    def _inspected(self, outcome: Outcome) -> Outcome:
        faults = [UNSEEDED] if self._watch.drew() else []
        native = self._spool.read()  # what C code and child processes wrote
        if len(native) > MAX_PRINTED_BYTES:
            faults.append(FLOOD)
        elif native:
            printed = printable(f"{outcome.printed}\n{native.decode(errors='replace')}")
            outcome = replace(outcome, printed=printed)
        return replace(outcome, faults=(*outcome.faults, *faults)) if faults else outcome


def run_page(steps: list[Step], folder: Path, spool: Path, parent: Connection) -> None:
    if sys.platform != "win32":
        os.setsid()  # one group, so that whatever the page starts can be ended with it
    threading.Thread(target=_die_with_parent, daemon=True).start()
    os.chdir(folder)
    with spool.open("ab") as file, Path(os.devnull).open() as nothing:
        os.dup2(nothing.fileno(), 0)
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    sys.addaudithook(_refuse_network)
    session = _WatchedSession(spool)
    parent.send(None)  # the page's time starts now, after our own imports
    for outcome in perform(session, steps):
        parent.send(outcome)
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
