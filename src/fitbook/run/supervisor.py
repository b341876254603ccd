"""Run one page in a process and a folder of its own, and survive whatever it does."""

import shutil
import tempfile
import threading
import time
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path

from fitbook.kernel.capture import FLOOD
from fitbook.kernel.records import Fault, Outcome, Step
from fitbook.run.cache import INPUT_FOLDERS
from fitbook.run.processes import context, kill_tree, page_environment

_POLL_SECONDS = 0.1
_MAX_SPOOL_BYTES = 20_000_000


def _work(steps: list[Step], folder: Path, spool: Path, parent: Connection) -> None:
    from fitbook.run.worker import run_page  # it needs NumPy, which the parent never loads

    run_page(steps, folder, spool, parent)


def run_steps(
    steps: list[Step], root: Path, timeout: float, stop: threading.Event
) -> list[Outcome]:
    """If the process ends early, so does the list, with the reason in its last outcome."""
    with tempfile.TemporaryDirectory(prefix="fitbook-", ignore_cleanup_errors=True) as scratch:
        folder, spool = Path(scratch, "course"), Path(scratch, "output")
        folder.mkdir()
        spool.touch()
        for name in INPUT_FOLDERS:
            if (root / name).is_dir():
                shutil.copytree(root / name, folder / name, ignore_dangling_symlinks=True)
        receiver, sender = context().Pipe(duplex=False)
        process = context().Process(target=_work, args=(steps, folder, spool, sender))
        with page_environment():
            process.start()
        sender.close()
        try:
            return _receive(len(steps), receiver, process, spool, timeout, stop)
        finally:
            kill_tree(process.pid)
            process.kill()
            process.join()
            receiver.close()


def _receive(
    count: int,
    receiver: Connection,
    process: BaseProcess,
    spool: Path,
    timeout: float,
    stop: threading.Event,
) -> list[Outcome]:
    outcomes: list[Outcome] = []
    deadline = float("inf")
    fault = None
    while fault is None and len(outcomes) < count:
        if stop.is_set():
            fault = Fault("", "interrupted")
        elif time.monotonic() > deadline:
            advice = "end the loop, or raise `timeout:` in the front matter"
            fault = Fault("", f"stopped here at the page's timeout of {timeout:g} s; {advice}")
        elif receiver.poll(_POLL_SECONDS):
            try:
                message = receiver.recv()
            except (EOFError, OSError):
                fault = _ended(process)
                continue
            if message is None:
                deadline = time.monotonic() + timeout
            else:
                outcomes.append(message)
        elif not process.is_alive() and not receiver.poll():
            fault = _ended(process)  # a child of the page still holds the pipe open
        elif spool.stat().st_size > _MAX_SPOOL_BYTES:
            fault = FLOOD
    return outcomes if fault is None else [*outcomes, Outcome(error=fault, faults=(fault,))]


def _ended(process: BaseProcess) -> Fault:
    process.join(1)
    return Fault("", f"Python ended here with exit code {process.exitcode} (os._exit, or a crash)")
