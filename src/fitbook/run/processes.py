"""Start and end the processes that run pages."""

import multiprocessing
import os
import signal
import struct
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fitbook.kernel.libraries import PLOT_ENVIRONMENT

_STACK = ("numpy", "scipy", "pandas", "sklearn", "matplotlib")
_THREAD_POOLS = ("OMP", "OPENBLAS", "MKL")
_ENVIRONMENT = {
    **{f"{pool}_NUM_THREADS": "1" for pool in _THREAD_POOLS},
    "VECLIB_MAXIMUM_THREADS": "1",
    "PYTHONHASHSEED": "0",  # or a printed set would change its order from run to run
    "PYTHONUTF8": "1",
    "PYTHONUNBUFFERED": "1",  # or what C code prints would turn up in a later block, or never
    "COLUMNS": "80",
    **PLOT_ENVIRONMENT,
}
_environment_lock = threading.Lock()


def context() -> Any:
    """Windows cannot fork, and macOS's frameworks are not safe to fork once they have drawn."""
    default = "spawn" if sys.platform in ("win32", "darwin") else "forkserver"
    return multiprocessing.get_context(os.environ.get("FITBOOK_START_METHOD", default))


@contextmanager
def page_environment() -> Iterator[None]:
    """`multiprocessing` has no other way to give a new interpreter its own variables."""
    with _environment_lock:
        before = {name: os.environ.get(name) for name in _ENVIRONMENT}
        os.environ.update(_ENVIRONMENT)
        try:
            yield
        finally:
            for name, value in before.items():
                if value is None:
                    del os.environ[name]
                else:
                    os.environ[name] = value


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tidy_ending(), TemporaryDirectory(prefix="fitbook-", ignore_cleanup_errors=True) as folder:
        yield Path(folder).resolve()


@contextmanager
def tidy_ending() -> Iterator[None]:
    """Let SIGTERM unwind the stack as Ctrl-C does, so that temporary folders are removed."""
    is_ours = threading.current_thread() is threading.main_thread() and (
        signal.getsignal(signal.SIGTERM) == signal.SIG_DFL
    )
    if is_ours:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        if is_ours:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)


def warm_up(modules: Iterable[str]) -> None:
    """Start importing the libraries once, in the background, for every page to fork from."""
    if context().get_start_method() != "forkserver":
        return
    from multiprocessing import forkserver

    # Importing from `sklearn.experimental` switches things on, which must stay a page's own.
    shared = {m for m in modules if m.partition(".")[0] in _STACK and "experimental" not in m}
    forkserver.set_forkserver_preload(["fitbook.run.pause", *sorted(shared), "fitbook.run.warm"])
    with page_environment():
        forkserver.ensure_running()


def lead_a_tree() -> None:
    """Let `kill_tree` reach whatever this process starts, even if this process ends first."""
    if sys.platform == "win32":
        import ctypes

        # A job ends its members when its last handle closes, and only this process holds one.
        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        this_process = ctypes.c_void_p(-1)
        extended_limits, kill_on_close = 9, struct.pack("16xI124x", 0x2000)
        if not (
            kernel.SetInformationJobObject(job, extended_limits, kill_on_close, len(kill_on_close))
            and kernel.AssignProcessToJobObject(job, this_process)
        ):
            raise ctypes.WinError(ctypes.get_last_error())
    else:
        os.setsid()


def kill_tree(pid: int) -> None:
    with suppress(OSError):  # it may have ended already
        if sys.platform == "win32":
            os.kill(pid, signal.SIGTERM)
        else:
            os.killpg(pid, signal.SIGKILL)
