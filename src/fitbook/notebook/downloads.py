"""The files that a learner takes away: a notebook or zip for each chapter, and the whole course."""

import posixpath
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path

from fitbook.check.verdict import Verdict
from fitbook.notebook.export import notebook_cells, notebook_json
from fitbook.run.cache import Cache, digest, tooling_digest
from fitbook.run.files import zipped

COURSE_ZIP = "downloads/course.zip"
LIBRARIES = {
    "scikit-learn": "scikit-learn",
    "numpy": "NumPy",
    "pandas": "pandas",
    "scipy": "SciPy",
    "matplotlib": "Matplotlib",
}


@cache
def library_versions() -> dict[str, str]:
    return {name: version(name) for name in LIBRARIES}


@dataclass(frozen=True)
class Download:
    label: str
    stem: str  # the page's path in the docs, without its suffix
    notebook: str
    data: dict[str, bytes]

    @property
    def path(self) -> str:
        return f"downloads/{self.stem}.{'zip' if self.data else 'ipynb'}"

    def files(self) -> dict[str, bytes]:
        return {f"{posixpath.basename(self.stem)}.ipynb": self.notebook.encode(), **self.data}

    def content(self) -> bytes:
        return zipped(self.files()) if self.data else self.notebook.encode()


def data_files(root: Path) -> dict[str, bytes]:
    paths = sorted(path for path in (root / "data").rglob("[!.]*") if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def chapter_downloads(
    verdict: Verdict,
    stem: str,
    data: Mapping[str, bytes],
    page_url: Callable[[str], str | None],
    store: Cache,
) -> list[Download]:
    chapter = verdict.chapter
    code = "\n".join(block.code for block in chapter.blocks if not (block.hide or block.notest))
    if not code:
        return []
    named = {path: content for path, content in data.items() if path in code}
    # A path that the code puts together could be any of the files.
    built_up = any(path not in data for path in re.findall(r"""["'](data(?:/[^"']*)?)["']""", code))
    needed = dict(data) if built_up else named
    if needed:
        needed |= {path: content for path, content in data.items() if path.endswith(".md")}

    def download(label: str, name: str) -> Download:
        cells = notebook_cells(verdict, page_url, workbook=label == "workbook")
        key = digest(tooling_digest("notebook"), cells)
        text = store.remember(chapter.path, label, key, lambda: notebook_json(cells))
        return Download(label, name, text, needed)

    notebook = download("notebook", stem)
    return (
        [notebook, download("workbook", f"{stem}-workbook")] if chapter.settings.lab else [notebook]
    )


def course_zip(downloads: list[Download]) -> bytes:
    """Jupyter runs a notebook in its own folder, so each folder gets the data that it reads."""
    pins = [f"{name}=={number}" for name, number in library_versions().items()]
    files = {"requirements.txt": "\n".join([*pins, "jupyterlab", ""]).encode()}
    for download in downloads:
        folder = posixpath.dirname(download.stem)
        files |= {posixpath.join(folder, name): data for name, data in download.files().items()}
    return zipped(files)
