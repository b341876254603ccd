"""Tell which files have changed. Their dates decide; the system's events say when to look."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer

# No event comes from a folder that was made anew, from behind a link, or from some network drives.
_POLL_SECONDS = 0.5
# Not the events of opening and closing, which a build causes itself by reading.
_CHANGES = ("created", "modified", "moved", "deleted")

_Stamps = dict[str, tuple[int, int, int]]


class Watcher(events.FileSystemEventHandler):
    def __init__(self, paths: Iterable[Path]) -> None:
        self._paths: list[Path] = []
        self._stamps: _Stamps = {}
        self._lock = threading.Lock()
        self._hint = threading.Event()
        self.observer = Observer()
        for path in paths:
            self.add(path)

    def add(self, path: Path) -> None:
        """Changes count from now, even if `start` comes much later."""
        with self._lock:
            if path in self._paths:
                return
            self._paths.append(path)
            self._stamps = dict(_stamps_under(path)) | self._stamps
        if path.exists():
            folder = path if path.is_dir() else path.parent
            self.observer.schedule(self, str(folder), recursive=path.is_dir())

    def start(self, report: Callable[[set[Path]], None]) -> None:
        def look_for_ever() -> None:
            while True:
                if changed := self._look():
                    report(changed)
                self._hint.wait(_POLL_SECONDS)
                self._hint.clear()

        threading.Thread(target=look_for_ever, daemon=True).start()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        if event.event_type in _CHANGES:
            self._hint.set()

    def _look(self) -> set[Path]:
        with self._lock:
            before = self._stamps
            self._stamps = dict(stamp for path in self._paths for stamp in _stamps_under(path))
            return {Path(name) for name, _ in before.items() ^ self._stamps.items()}


def _stamps_under(path: Path) -> Iterator[tuple[str, tuple[int, int, int]]]:
    files = [str(path)] if path.is_file() else []
    for parent, folders, names in os.walk(path, followlinks=True):
        folders[:] = [name for name in folders if not _is_by_product(name)]
        files += [f"{parent}{os.sep}{name}" for name in names if not _is_by_product(name)]
    for file in files:
        with suppress(OSError):  # it may be gone already
            status = os.stat(file)  # noqa: PTH116  (a Path for each file would double the time)
            yield file, (status.st_mtime_ns, status.st_size, status.st_ino)


def _is_by_product(name: str) -> bool:
    """What editors and Python leave beside a file."""
    return (
        name.startswith((".", "#"))
        or name.endswith(("~", ".tmp"))
        or name in ("4913", "__pycache__")
    )
