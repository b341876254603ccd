"""Run one page in a process and a folder of its own, and survive whatever it does."""

import shutil
import tempfile
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

from fitbook.kernel.records import Fault, Outcome, Step
from fitbook.kernel.sheet import FLOOD
from fitbook.run.inputs import Snapshot, restore
from fitbook.run.processes import context, kill_tree, page_environment

_POLL_SECONDS = 0.1
_MAX_SPOOL_BYTES = 20_000_000


def _work(*arguments: Any) -> None:
    from fitbook.run.worker import run_page  # it needs NumPy, which the parent never loads

    run_page(*arguments)


def run_steps(
    steps: list[Step], snapshot: Snapshot, timeout: float, stop: threading.Event
) -> list[Outcome]:
    """If the process ends early, so does the list, with the reason in its last outcome."""
    scratch = Path(tempfile.mkdtemp(dir=snapshot.folder.parent))
    folder, spare = scratch / "course", snapshot.folder.with_name(f"spare-{threading.get_ident()}")
    if spare.exists():
        spare.rename(folder)
    else:
        restore(folder, snapshot.folder)
    spools = scratch / "stdout", scratch / "stderr"
    for spool in spools:
        spool.touch()
    receiver, sender = context().Pipe(duplex=False)
    process = context().Process(target=_work, args=(steps, snapshot, folder, spools, sender))
    with page_environment():
        process.start()
    sender.close()
    try:
        return _receive(len(steps), receiver, process, spools, timeout, stop)
    finally:
        kill_tree(process.pid)
        process.kill()
        process.join()
        receiver.close()
        with suppress(OSError):  # if the page left it unfit for the next one, that gets a new one
            restore(folder, snapshot.folder)
            folder.rename(spare)
        shutil.rmtree(scratch, ignore_errors=True)


def _receive(
    count: int,
    receiver: Connection,
    process: BaseProcess,
    spools: tuple[Path, Path],
    timeout: float,
    stop: threading.Event,
) -> list[Outcome]:
    outcomes: list[Outcome] = []
    deadline = float("inf")
    fault = None
    while fault is None and len(outcomes) < count:
        try:
            if stop.is_set():
                fault = Fault("", "interrupted")
            elif time.monotonic() > deadline:
                advice = "end the loop, or raise `timeout:` in the front matter"
                fault = Fault("", f"stopped here at the page's timeout of {timeout:g} s; {advice}")
            elif receiver.poll(_POLL_SECONDS):
                if (message := receiver.recv()) is None:
                    deadline = time.monotonic() + timeout
                else:
                    outcomes.append(message)
            elif not process.is_alive() and not receiver.poll():
                fault = _ended(process)  # a child of the page still holds the pipe open
            elif sum(spool.stat().st_size for spool in spools) > _MAX_SPOOL_BYTES:
                fault = FLOOD
        except (EOFError, OSError):  # on Windows even `poll` raises once the page has gone
            fault = _ended(process)
    return outcomes if fault is None else [*outcomes, Outcome(error=fault, faults=(fault,))]


def _ended(process: BaseProcess) -> Fault:
    process.join(1)
    return Fault("", f"Python ended here with exit code {process.exitcode} (os._exit, or a crash)")
