"""One pytest test for each block of a course, one for each page's text, and one for the site."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from fitbook.chapter.model import Chapter
from fitbook.chapter.source import Place, Problem
from fitbook.check.course import problems_by_page
from fitbook.site.project import Project, nearest_project


class _CourseRun:
    """Checks all the collected pages together, when the first of their tests asks."""

    def __init__(self, project: Project, session: pytest.Session) -> None:
        self.project, self._session = project, session
        self.pages = set(project.course.pages())
        self.has_site_test = False

    @cached_property
    def problems(self) -> dict[str, tuple[Problem, ...]]:
        files = {item.parent for item in self._session.items}
        chapters = [file.chapter for file in files if isinstance(file, _Page)]
        chapters.sort(key=lambda chapter: chapter.path)
        return problems_by_page(self.project.course.check(chapters, lambda _: None))


_RUN = pytest.StashKey[_CourseRun]()


def pytest_sessionstart(session: pytest.Session) -> None:
    project = nearest_project(session.config.rootpath)
    if project and project.uses_fitbook:
        session.stash[_RUN] = _CourseRun(project, session)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    run = parent.session.stash.get(_RUN, None)
    if run and run.project.course.name(file_path) in run.pages:
        return _Page.from_parent(parent, path=file_path)
    return None


class _Page(pytest.File):
    chapter: Chapter

    def collect(self) -> Iterator[pytest.Item]:
        run = self.session.stash[_RUN]
        course = run.project.course
        (self.chapter,) = course.read([course.name(self.path)])
        yield _PartTest.from_parent(self, name="text", index=0, line=1)
        for index, block in enumerate(self.chapter.blocks, 1):
            if not block.notest:
                name = f"block-{index}-line-{block.place.line}"
                yield _PartTest.from_parent(self, name=name, index=index, line=block.place.line)
        # Links are judged on the built site, which is a test of the whole course.
        whole = any(course.docs.is_relative_to(Path(a).resolve()) for a in self.config.args)
        if whole and not run.has_site_test:
            run.has_site_test = True
            yield _SiteTest.from_parent(self, name="site-builds")

    def fail_on_problems(self, index: int) -> None:
        """Block n answers for its own lines. The text, index 0, answers for all others."""
        problems = self.session.stash[_RUN].problems[self.chapter.path]
        if not problems:
            return
        source = self.chapter.source
        owners: dict[Place, int] = {}
        for number, block in enumerate(self.chapter.blocks, 1):
            first, last = (source.index(offset) for offset in block.whole_span)
            if not block.notest:
                owners |= {line.place: number for line in source.lines[first : last + 1]}
        if own := [str(problem) for problem in problems if owners.get(problem.place, 0) == index]:
            pytest.fail("\n".join(own), pytrace=False)


class _PartTest(pytest.Item):
    """A block or a page's text, answered from the page's one run."""

    def __init__(self, *, index: int, line: int, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._index, self._line = index, line

    def runtest(self) -> None:
        assert isinstance(self.parent, _Page)
        self.parent.fail_on_problems(self._index)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._line - 1, f"{self.path.name}: {self.name}"


class _SiteTest(pytest.Item):
    def runtest(self) -> None:
        root = self.session.stash[_RUN].project.course.root
        with tempfile.TemporaryDirectory() as folder:
            command = [sys.executable, "-X", "utf8", "-m", "fitbook", "build", "-d", folder]
            done = subprocess.run(
                command, cwd=root, capture_output=True, encoding="utf-8", check=False
            )
        if done.returncode:
            pytest.fail(done.stderr, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
