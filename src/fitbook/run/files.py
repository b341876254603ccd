"""Find and write files and archives."""

import io
import os
import shutil
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path


def visible_files(folder: Path) -> Iterator[Path]:
    """In a fixed order. Nothing hidden: data/ may be a Git checkout, with its passwords."""
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = sorted(f for f in folders if not f.startswith(".") and f != "__pycache__")
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))


def write_atomically(path: Path, content: bytes) -> None:
    """Even a crash leaves the old content or the new, and nothing between."""
    path = path.resolve()  # write through a link instead of replacing it
    draft = path.with_name(f".{path.name}.{os.urandom(6).hex()}.tmp")
    try:
        draft.write_bytes(content)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)  # dated 1980, so that builds are byte-identical
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return buffer.getvalue()
