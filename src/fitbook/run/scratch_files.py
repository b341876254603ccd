"""Take back the files that a task's code writes, as the browser does."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from fitbook.run.inputs import INPUT_FOLDERS


@contextmanager
def files_restored(folder: Path) -> Iterator[None]:
    before = _written(folder)
    yield
    after = _written(folder)
    for path in sorted(after.keys() - before.keys(), reverse=True):
        with suppress(OSError):  # Windows keeps a file that is still open
            path.rmdir() if after[path] is None else path.unlink()
    for path, content in sorted(before.items()):
        if content is None:
            path.mkdir(exist_ok=True)
        elif content != after.get(path):
            path.write_bytes(content)


def _written(folder: Path) -> dict[Path, bytes | None]:
    """What the page has made, with None for a folder. Its inputs may be large, and are left out."""
    tops = [path for path in folder.iterdir() if path.name not in INPUT_FOLDERS]
    paths = [*tops, *(path for top in tops for path in top.rglob("*"))]
    return {path: path.read_bytes() if path.is_file() else None for path in paths}
