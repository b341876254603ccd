"""Notice which files a page reads: those are published with it, and no others."""

import os
import site
import sys
from pathlib import Path
from typing import Any

from fitbook.run.inputs import Snapshot


class ReadWatch:
    def __init__(self, snapshot: Snapshot, folder: Path) -> None:
        self._snapshot, self._folder = snapshot, folder
        self._opened: set[str] = set()
        installed = (
            sys.prefix,
            sys.base_prefix,
            site.getusersitepackages(),
            Path(__file__).parents[1],
        )
        self._known = tuple(f"{place}{os.sep}" for place in (*installed, folder))
        sys.addaudithook(self._hear)

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        reads = event == "sqlite3.connect" or (event == "open" and not arguments[2] & os.O_WRONLY)
        if reads and isinstance(arguments[0], str | bytes | os.PathLike):
            self._opened.add(os.path.abspath(os.fsdecode(arguments[0])))  # noqa: PTH100

    def take(self, code: str) -> tuple[tuple[str, ...], bool]:
        """The inputs read since the last call, and whether a file that can change unseen was."""
        opened, self._opened = self._opened, set()
        inside = [Path(path) for path in opened if path.startswith(self._known[-1])]
        names = {path.relative_to(self._folder).as_posix() for path in inside}
        # C code and child processes open files unheard, so a name in quotes counts as well.
        names |= {name for name in self._snapshot.inputs if f'"{name}"' in code.replace("'", '"')}
        root = f"{self._snapshot.root}{os.sep}"
        elsewhere = any(
            path.endswith((".py", ".pyc")) or path.startswith(root)
            for path in opened
            if not path.startswith(self._known)
        )
        return tuple(sorted(names & self._snapshot.inputs.keys())), elsewhere
