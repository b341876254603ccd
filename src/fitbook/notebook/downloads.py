"""The files that a learner takes away: a notebook or zip for each chapter, and the whole course."""

import posixpath
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.metadata import requires, version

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
    from_disk: bool  # there a browser would show a bare notebook as text, and not save it

    @property
    def is_zip(self) -> bool:
        return bool(self.data) or self.from_disk

    @property
    def path(self) -> str:
        return f"downloads/{self.stem}.{'zip' if self.is_zip else 'ipynb'}"

    def files(self) -> dict[str, bytes]:
        return {f"{posixpath.basename(self.stem)}.ipynb": self.notebook.encode(), **self.data}

    def content(self) -> bytes:
        return zipped(self.files()) if self.is_zip else self.notebook.encode()


def chapter_downloads(
    verdict: Verdict,
    stem: str,
    data: Mapping[str, bytes],
    page_url: Callable[[str], str | None],
    store: Cache,
    *,
    from_disk: bool,
) -> list[Download]:
    chapter = verdict.chapter

    def download(label: str, name: str) -> Download:
        cells = notebook_cells(verdict, page_url, workbook=label == "workbook")
        key = digest(tooling_digest("notebook"), cells)
        text = store.remember(chapter.path, label, key, lambda: notebook_json(cells))
        return Download(label, name, text, dict(data), from_disk)

    notebook = download("notebook", stem)
    return (
        [notebook, download("workbook", f"{stem}-workbook")] if chapter.settings.lab else [notebook]
    )


def course_zip(downloads: list[Download]) -> bytes:
    """Jupyter runs a notebook in its own folder, so each folder gets the data that it reads."""
    pins = [pin for pin in requires("fitbook") or () if pin.partition("==")[0] in LIBRARIES]
    files = {"requirements.txt": "\n".join([*pins, "jupyterlab", ""]).encode()}
    for download in downloads:
        folder = posixpath.dirname(download.stem)
        files |= {posixpath.join(folder, name): data for name, data in download.files().items()}
    return zipped(files)
