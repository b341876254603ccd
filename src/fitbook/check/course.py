"""A folder of chapters, and the check of all or some of them."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from fitbook.chapter.model import Chapter
from fitbook.chapter.panels import NAMED
from fitbook.chapter.parse import read_chapter
from fitbook.chapter.source import Place, Problem
from fitbook.check.verdict import Verdict, in_order, judge
from fitbook.run.cache import Cache
from fitbook.run.pages import Progress, run_chapters, stale_chapters, warm_up_for

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")
_NEVER_PUBLISHED = re.compile(r"^templates/|(^|/)\.(?!\./)")


@dataclass(frozen=True)
class Course:
    root: Path
    docs: Path
    cache: Cache
    left_out: tuple[str, ...] = ()  # lists in the manner of .gitignore, of files in the docs

    def name(self, file: Path) -> str:
        return Path(os.path.relpath(file, self.root)).as_posix()

    def pages(self, under: Path | None = None) -> list[str]:
        """The pages that the site holds. A file that is named outright always counts."""
        if under is not None and under.is_file():
            return [self.name(under)] if under.suffix in MARKDOWN_SUFFIXES else []
        files = [file for file in self.files(under) if file.suffix in MARKDOWN_SUFFIXES]
        indexes = {file.parent for file in files if file.stem == "index"}
        return sorted(self.name(f) for f in files if f.stem != "README" or f.parent not in indexes)

    def files(self, under: Path | None = None) -> list[Path]:
        walk = os.walk(Path(under or self.docs).absolute(), followlinks=True)
        files = [Path(parent, name) for parent, _, names in walk for name in names]
        return [file for file in files if not self._is_left_out(file)]

    def _is_left_out(self, file: Path) -> bool:
        uri = Path(os.path.relpath(file, self.docs)).as_posix()
        if any(self.left_out):
            return any(patterns.match_file(uri) for patterns in self._patterns)
        return bool(_NEVER_PUBLISHED.search(uri))

    @cached_property
    def _patterns(self) -> list["GitIgnoreSpec"]:
        from pathspec import GitIgnoreSpec  # an eighth of a small check, so only if it is needed

        first, *others = self.left_out
        lists = [f".*\n/templates/\n{first}", *others]
        return [GitIgnoreSpec.from_lines(text.splitlines()) for text in lists]

    def read(self, pages: Sequence[str]) -> list[Chapter]:
        return [read_chapter(self.root, page) for page in pages]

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
