"""The files that pages may read. A result belongs to the exact bytes that made it."""

import hashlib
import os
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from fitbook.run.files import visible_files

INPUT_FOLDERS = ("data", "snippets")
_UNTOUCHED = 1_000_000_000  # a date long ago, so that any write shows, however coarse the clock

Inputs = dict[str, str]  # each file's digest, by its path from the course's root


@dataclass(frozen=True)
class Snapshot:
    """A copy of the inputs that no edit can reach while the pages run."""

    root: Path
    folder: Path
    inputs: Inputs


class InputChangedError(OSError):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} changed after the pages had read it; build again")


def inputs_in(root: Path) -> Inputs:
    inputs = {}
    for folder in INPUT_FOLDERS:
        for path in visible_files(root / folder):
            with suppress(FileNotFoundError), path.open("rb") as file:
                name = path.relative_to(root).as_posix()
                inputs[name] = hashlib.file_digest(file, "sha256").hexdigest()
    return inputs


def read_input(root: Path, name: str, inputs: Inputs) -> bytes:
    """The very bytes that a run saw."""
    with suppress(FileNotFoundError):
        content = (root / name).read_bytes()
        if hashlib.sha256(content).hexdigest() == inputs[name]:
            return content
    raise InputChangedError(name)


def take_snapshot(root: Path, snapshot: Path) -> Snapshot:
    snapshot.mkdir()
    for folder in INPUT_FOLDERS:
        for path in visible_files(root / folder):
            with suppress(FileNotFoundError):
                _copy(path, snapshot / path.relative_to(root))
    return Snapshot(root, snapshot, inputs_in(snapshot))


def restore(folder: Path, snapshot: Path) -> None:
    """Make a page's folder equal the snapshot again. A large table is not copied for every page."""
    folder.mkdir(exist_ok=True)
    for path in sorted(folder.rglob("*"), reverse=True):  # a folder after what it holds
        original = snapshot / path.relative_to(folder)
        if path.is_dir() and not path.is_symlink():
            if not original.is_dir():
                path.rmdir()
        elif not original.is_file() or _stamp(path) != _stamp(original):
            path.unlink()
    for original in visible_files(snapshot):
        if not (path := folder / original.relative_to(snapshot)).exists():
            _copy(original, path)


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
    os.utime(target, (_UNTOUCHED, _UNTOUCHED))


def _stamp(path: Path) -> tuple[float, int, int]:
    status = path.lstat()
    return status.st_mtime, status.st_size, status.st_mode
