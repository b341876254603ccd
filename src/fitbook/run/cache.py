"""Keep results between runs. Each page has one slot of each kind, so edits never pile up."""

import hashlib
import json
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from fitbook.run.files import visible_files, write_atomically

_Json = TypeVar("_Json")


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode(errors="backslashreplace")).hexdigest()[:32]


@cache
def tooling_digest(*packages: str) -> str:
    """Python and its switches, every installed library's version, and some of our own packages."""
    folders = {entry for entry in sys.path if entry.endswith("-packages")}
    libraries = sorted(path.name for entry in folders for path in Path(entry).glob("*.dist-info"))
    source = Path(__file__).parents[1]
    ours = [file.read_bytes() for name in packages for file in visible_files(source / name)]
    switches = sys.flags.optimize, sys.warnoptions, os.environ.get("PYTHONWARNINGS")
    return digest(sys.version, switches, libraries, hashlib.sha256(b"".join(ours)).hexdigest())


@dataclass(frozen=True)
class Cache:
    folder: Path

    def _file(self, page: str, kind: str) -> Path:
        return self.folder / f"{digest(page)}.{kind}.json"

    def get(self, page: str, kind: str, key: str) -> Any:
        """None if the slot is empty, holds another key, or is damaged."""
        try:
            seal, _, body = self._file(page, kind).read_bytes().partition(b"\n")
        except OSError:
            return None
        return json.loads(body) if seal == _seal(key, body) else None

    def has(self, page: str, kind: str, key: str) -> bool:
        """A quick guess, which does not look for damage."""
        with suppress(OSError), self._file(page, kind).open("rb") as file:
            return key.encode() in file.readline()
        return False

    def put(self, page: str, kind: str, key: str, value: object) -> None:
        body = json.dumps(value).encode()
        with suppress(OSError):  # a cache that cannot be written only costs time
            self.folder.mkdir(parents=True, exist_ok=True)
            write_atomically(self._file(page, kind), _seal(key, body) + b"\n" + body)

    def forget(self, page: str, kind: str) -> None:
        with suppress(OSError):
            self._file(page, kind).unlink()

    def remember(self, page: str, kind: str, key: str, make: Callable[[], _Json]) -> _Json:
        value: _Json | None = self.get(page, kind, key)
        if value is None:
            value = make()
            self.put(page, kind, key, value)
        return value

    def keep_only(self, pages: Iterable[str]) -> None:
        """The page "" holds what belongs to the whole site."""
        wanted = {digest(page) for page in (*pages, "")}
        for file in self.folder.glob("*.json"):
            if file.name.partition(".")[0] not in wanted:
                with suppress(OSError):
                    file.unlink()


def _seal(key: str, body: bytes) -> bytes:
    return json.dumps([key, hashlib.sha256(body).hexdigest()]).encode()
