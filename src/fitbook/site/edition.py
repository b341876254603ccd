"""One build's state: each page's verdict, and the files that are made from the verdicts."""

import json
import logging
from collections import Counter, defaultdict
from functools import lru_cache, partial
from hashlib import sha256
from pathlib import Path
from urllib.parse import urljoin

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation

from fitbook.chapter.model import Chapter
from fitbook.chapter.source import Problem
from fitbook.check.course import Course, problems_by_page
from fitbook.check.verdict import Verdict, in_order, in_words
from fitbook.notebook.downloads import (
    COURSE_ZIP,
    LIBRARIES,
    Download,
    chapter_downloads,
    course_zip,
    library_versions,
)
from fitbook.notebook.export import notebook_cells
from fitbook.notebook.workbook import workbook_html
from fitbook.render import maths_font
from fitbook.render.glossary import read_glossary
from fitbook.render.page import figure_files, formula_html
from fitbook.run.cache import digest, tooling_digest
from fitbook.run.files import zipped
from fitbook.run.inputs import InputChangedError, read_input
from fitbook.site.links import link_problems, linked_file
from fitbook.web import assets

log = logging.getLogger("mkdocs.plugins.fitbook")

_CREDITS = "data/SOURCES.md"  # it goes wherever a table goes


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
            for file in files.documentation_pages(inclusion=lambda level: level.is_in_serve())
            if file.abs_src_path and (serving or file.inclusion.is_included())
        }
        verdicts = course.check(course.read(list(pages.values())), log.info)
        self.verdicts = dict(zip(pages, verdicts, strict=True))
        self.tables: dict[str, list[dict[str, object]]] = {}  # what each page's Run must fetch
        self._inputs: dict[tuple[str, str], bytes] = {}
        self.downloads: dict[str, list[Download]] = {}
        self.workbooks: dict[str, str] = {}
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
            addresses, runtime = assets.runtime()
        except FileNotFoundError as error:
            raise PluginError(str(error)) from None
        versions = ", ".join(f"{LIBRARIES[name]} {v}" for name, v in library_versions().items())
        self.config.extra["fitbook"] = {"runtime": addresses, "versions": versions}
        made: dict[str, bytes | Path] = dict([assets.styles(), assets.scripts()])
        for uri in self.verdicts:
            made |= self.files_of(uri)
        return made | runtime | self.shared_files()

    def files_of(self, uri: str) -> dict[str, bytes]:
        verdict, stem = self.verdicts[uri], uri.rpartition(".")[0]
        page_url = partial(self._page_url, self.files.src_uris[uri])
        data = self._read(verdict, verdict.files)
        credits = self._read(verdict, [_CREDITS] if data and _CREDITS in verdict.inputs else [])
        downloads = chapter_downloads(verdict, stem, data | credits, page_url, self.course.cache)
        self.downloads[uri] = downloads
        made = dict(_packed(name, content) for name, content in data.items())
        self.tables[uri] = [{"url": url, "bytes": len(content)} for url, content in made.items()]
        made |= figure_files(verdict)
        made |= {download.path: download.content() for download in downloads}
        if verdict.chapter.settings.lab and downloads:
            name = _workbook_uri(uri)
            self.downloads[name] = downloads[1:]
            self.workbooks[name] = self._workbook(verdict, uri, name)
            made[name] = _workbook_stub(verdict.chapter).encode()
        return made

    def shared_files(self) -> dict[str, bytes]:
        downloads = [download for uri in self.verdicts for download in self.downloads[uri]]
        made = {COURSE_ZIP: course_zip(downloads)}
        if formulas := [f.mathml for v in self.verdicts.values() for f in v.chapter.formulas]:
            made[maths_font.PATH] = maths_font.maths_font(formulas, self.course.cache)
        return made

    def workbook_file(self, uri: str) -> File | None:
        name = _workbook_uri(uri)
        return self.files.src_uris[name] if name in self.workbooks else None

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

    def _read(self, verdict: Verdict, names: list[str]) -> dict[str, bytes]:
        keys = [(name, verdict.inputs[name]) for name in names]
        try:
            for key in set(keys) - self._inputs.keys():
                self._inputs[key] = read_input(self.course.root, key[0], verdict.inputs)
        except InputChangedError as error:
            raise PluginError(str(error)) from None
        return {key[0]: self._inputs[key] for key in keys}

    def _page_url(self, file: File, target: str) -> str | None:
        """A notebook can link back only to a site that is published."""
        site, linked = self.config.site_url, linked_file(file, target, self.files)
        if not (site and site.startswith("https:") and linked):
            return None
        return urljoin(site, linked.url) + _anchor(target)

    def _workbook(self, verdict: Verdict, uri: str, name: str) -> str:
        page = File.generated(self.config, name, content="")

        def relative_url(target: str) -> str | None:
            linked = linked_file(self.files.src_uris[uri], target, self.files)
            return linked.url_relative_to(page) + _anchor(target) if linked else None

        cells = notebook_cells(verdict, relative_url, workbook=True, maths=formula_html)
        key = digest(tooling_digest("notebook"), cells)
        return self.course.cache.remember(
            verdict.chapter.path, "workbook-page", key, lambda: workbook_html(cells)
        )


@lru_cache(maxsize=16)  # many chapters share a table
def _packed(name: str, content: bytes) -> tuple[str, bytes]:
    """A zip, because few hosts compress a CSV file."""
    archive = zipped({name: content})
    return f"assets/files/{sha256(archive).hexdigest()[:16]}.zip", archive


def _workbook_uri(uri: str) -> str:
    return f"{uri.rpartition('.')[0]}-workbook.md"


def _anchor(target: str) -> str:
    return "".join(target.partition("#")[1:])


def _workbook_stub(chapter: Chapter) -> str:
    """The page's settings. Its content is replaced once MkDocs has rendered it."""
    headings = (line.text[2:] for line in chapter.source.lines if line.text.startswith("# "))
    title = next(headings, "Lab")
    settings = {
        "title": f"Workbook: {title}",
        "description": f"The tasks of “{title}” as a notebook, with self-checks and no solutions.",
        "search": {"exclude": True},
        "hide": ["toc"],
    }
    return f"---\n{json.dumps(settings)}\n---\n"
