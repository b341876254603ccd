"""A folder of chapters, and the check of all or some of them."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from fitbook.chapter.model import Chapter
from fitbook.chapter.panels import NAMED
from fitbook.chapter.parse import NOTEBOOK_SUFFIX, read_chapter
from fitbook.chapter.source import Place, Problem
from fitbook.check.scope import Scope
from fitbook.check.verdict import Verdict, in_order, judge
from fitbook.run.cache import Cache
from fitbook.run.pages import Progress, run_chapters, stale_chapters, warm_up_for

_PAGE_SUFFIXES = (".md", ".markdown", ".mdown", ".mkdn", ".mkd", NOTEBOOK_SUFFIX)


@dataclass(frozen=True)
class Course:
    root: Path
    docs: Path
    cache: Cache
    scope: Scope = field(default_factory=Scope)

    def name(self, file: Path) -> str:
        return _path_from(self.root, file)

    def pages(self, under: Path | None = None) -> list[str]:
        """The checked pages that the site holds. A file that is named outright always counts."""
        if under is not None and under.is_file():
            return [self.name(under)] if under.suffix in _PAGE_SUFFIXES else []
        walk = os.walk(under or self.docs, followlinks=True)
        files = [Path(at, n) for at, _, names in walk for n in names if n.endswith(_PAGE_SUFFIXES)]
        uris = {file: _path_from(self.docs, file) for file in files}
        published = [file for file in files if self.scope.publishes(uris[file])]
        indexed = {file.parent for file in published if file.stem == "index"}
        shown = (file for file in published if file.stem != "README" or file.parent not in indexed)
        return sorted(self.name(file) for file in shown if self.scope.checks(uris[file]))

    def read(self, pages: Sequence[str]) -> list[Chapter]:
        chapters = (read_chapter(self.root, page) for page in pages)
        return [
            self.scope.with_refusals(c, _path_from(self.docs, self.root / c.path)) for c in chapters
        ]

    def start_early(self) -> None:
        """If any page must run, let its libraries load while the caller does something else."""
        if stale := stale_chapters(self.read(self.pages()), self.root, self.cache):
            warm_up_for(stale)

    def check(self, chapters: Sequence[Chapter], progress: Progress) -> list[Verdict]:
        runs = run_chapters(chapters, self.root, self.cache, progress)
        self.cache.keep_only([*self.pages(), *(chapter.path for chapter in chapters)])
        return [judge(c, run.outcomes, run.inputs) for c, run in zip(chapters, runs, strict=True)]

    def forget_results(self, chapters: Iterable[Chapter]) -> None:
        for chapter in chapters:
            self.cache.forget(chapter.path, "run")


def _path_from(folder: Path, file: Path) -> str:
    try:
        return Path(os.path.relpath(file, folder)).as_posix()
    except ValueError:  # on Windows, nothing leads to another drive
        return file.absolute().as_posix()


def problems_by_page(verdicts: Iterable[Verdict]) -> dict[str, tuple[Problem, ...]]:
    """Each verdict's problems, and those that show only between pages."""
    taken: dict[str, Place] = {}
    found = {}
    for verdict in verdicts:
        chapter, clashes = verdict.chapter, []
        # A learner's answer is stored by name alone, so that it follows a question that moves.
        for panel in (panel for panel in chapter.panels if panel.kind in NAMED):
            place = chapter.source.place(panel.opening[0])
            if panel.title in taken:
                message = f"the name `{panel.title}` is already used at {taken[panel.title]}"
                clashes.append(Problem(place, message))
            taken.setdefault(panel.title, place)
        found[chapter.path] = in_order([*verdict.problems, *clashes])
    return found
