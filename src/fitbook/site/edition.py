"""One build's state: each page's verdict, and the files that are made from the verdicts."""

import logging
from collections import Counter, defaultdict
from pathlib import Path
from posixpath import dirname

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation

from fitbook.chapter.model import Chapter
from fitbook.chapter.parse import NOTEBOOK_SUFFIX
from fitbook.chapter.source import Problem
from fitbook.check.course import Course, problems_by_page
from fitbook.check.verdict import in_order, in_words
from fitbook.notebook.downloads import (
    COURSE_ZIP,
    course_zip,
)
from fitbook.render import maths_font
from fitbook.render.glossary import read_glossary
from fitbook.render.page import page_files
from fitbook.site.links import link_problems
from fitbook.site.takeaways import Takeaways
from fitbook.web import assets

log = logging.getLogger("mkdocs.plugins.fitbook")


class CourseError(PluginError):
    def __init__(self, problems: tuple[Problem, ...]) -> None:
        count = in_words(Counter(problem=len(problems)), ["problem"])
        super().__init__("\n".join([f"Fitbook found {count}:", *map(str, problems)]))


class Edition:
    """Pages are named by their path in the docs, as MkDocs names them."""

    # MkDocs makes these later in the build. Rendering one page again needs them.
    nav: Navigation
    env: Environment

    def __init__(
        self,
        course: Course,
        config: MkDocsConfig,
        files: Files,
        glossary_page: str | None,
        *,
        serving: bool,
    ) -> None:
        self.course, self.config, self.files = course, config, files
        self.glossary_page, self._serving = glossary_page, serving
        pages = {
            file.src_uri: course.name(Path(file.abs_src_path))
            for file in files
            if file.is_documentation_page() or file.src_uri.endswith(NOTEBOOK_SUFFIX)
            if (file.inclusion.is_in_serve() if serving else file.inclusion.is_included())
            if file.abs_src_path and course.scope.checks(file.src_uri)
        }
        verdicts = course.check(course.read(list(pages.values())), log.info)
        self.verdicts = dict(zip(pages, verdicts, strict=True))
        self.takeaways = Takeaways(course, config, files)
        self.unrun: dict[str, list[Problem]] = defaultdict(list)
        self.problems: dict[str, tuple[Problem, ...]] = {}
        if glossary_page and glossary_page not in self.verdicts:
            raise PluginError(f"mkdocs.yml: the glossary {glossary_page} is not a page of the docs")
        terms = self.verdicts[glossary_page].chapter.source.text if glossary_page else ""
        self.glossary = read_glossary(terms)

    def recheck(self, uri: str, chapter: Chapter) -> None:
        """Take in one edited chapter. The others' code has not changed, so it does not run."""
        (self.verdicts[uri],) = self.course.check([chapter], log.info)
        self.unrun.pop(chapter.path, None)

    def generated(self) -> dict[str, bytes | Path]:
        try:
            self.addresses, runtime = assets.runtime()
        except FileNotFoundError as error:
            raise PluginError(str(error)) from None
        made: dict[str, bytes | Path] = dict([assets.styles(), assets.scripts()])
        for uri in self.verdicts:
            made |= self.files_of(uri)
        return made | runtime | self.shared_files()

    def files_of(self, uri: str) -> dict[str, bytes]:
        verdict = self.verdicts[uri]
        # A part that has code downloads whole, with its overview and its wrap-up.
        part = (v.chapter for name, v in self.verdicts.items() if dirname(name) == dirname(uri))
        has_code = any(not (b.hide or b.notest) for chapter in part for b in chapter.blocks)
        return page_files(verdict) | (self.takeaways.make(uri, verdict) if has_code else {})

    def shared_files(self) -> dict[str, bytes]:
        downloads = [d for uri in self.verdicts for d in self.takeaways.downloads.get(uri, ())]
        made = {COURSE_ZIP: course_zip(downloads)}
        if formulas := [f.mathml for v in self.verdicts.values() for f in v.chapter.formulas]:
            made[maths_font.PATH] = maths_font.maths_font(formulas, self.course.cache)
        return made

    def report(self) -> None:
        """Call this once every page is converted, so that its anchors are known."""
        checked = problems_by_page(self.verdicts.values())
        self.problems = {
            uri: in_order(
                [
                    *checked[verdict.chapter.path],
                    *link_problems(verdict.chapter, self.files.src_uris[uri], self.files),
                    *self.unrun[verdict.chapter.path],
                ]
            )
            for uri, verdict in self.verdicts.items()
        }
        everything = in_order(problem for found in self.problems.values() for problem in found)
        if everything and not self._serving:
            raise CourseError(everything)
        for problem in everything:
            log.error(problem)

    def note_unrun_fence(self, chapter: Chapter, code: str) -> None:
        offset = max(0, chapter.source.text.find(code.partition("\n")[0]))
        message = "this Python fence would be shown without running; give it a paragraph of its own"
        self.unrun[chapter.path].append(chapter.source.problem(offset, message))
