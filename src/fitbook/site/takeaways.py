"""What a learner takes from a page: the tables that Run fetches, notebooks and workbooks."""

import json
import re
from base64 import b64encode
from functools import lru_cache, partial
from hashlib import sha256
from mimetypes import guess_type
from urllib.parse import urljoin

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files
from mkdocs.utils import get_relative_url

from fitbook.chapter.model import Chapter
from fitbook.check.course import Course
from fitbook.check.verdict import Verdict
from fitbook.kernel.display import result_html
from fitbook.kernel.records import Figure, Outcome
from fitbook.notebook.downloads import Download, chapter_downloads
from fitbook.notebook.export import notebook_cells
from fitbook.notebook.workbook import workbook_html
from fitbook.render.page import figure_path, formula_html
from fitbook.run.cache import digest, tooling_digest
from fitbook.run.files import zipped
from fitbook.run.inputs import InputChangedError, read_input
from fitbook.site.links import linked_file

_CREDITS = "data/SOURCES.md"  # it goes wherever a table goes


class Takeaways:
    """Each mapping is by a page's path in the docs."""

    def __init__(self, course: Course, config: MkDocsConfig, files: Files) -> None:
        self.course, self.config, self.files = course, config, files
        self.tables: dict[str, list[dict[str, object]]] = {}
        self.downloads: dict[str, list[Download]] = {}
        self.workbooks: dict[str, str] = {}  # the HTML of each workbook's page
        self._inputs: dict[tuple[str, str], bytes] = {}

    def make(self, uri: str, verdict: Verdict) -> dict[str, bytes]:
        """Note what the page offers, and give the files that this adds to the site."""
        data = self._read(verdict, verdict.files)
        made = dict(_packed(name, content) for name, content in data.items())
        self.tables[uri] = [{"url": url, "bytes": len(content)} for url, content in made.items()]
        if data and _CREDITS in verdict.inputs:
            data |= self._read(verdict, [_CREDITS])
        self.downloads[uri] = downloads = chapter_downloads(
            verdict,
            uri.rpartition(".")[0],
            data,
            partial(self._page_url, self.files.src_uris[uri]),
            self.course.cache,
            from_disk=not self.config.use_directory_urls,
        )
        if verdict.chapter.settings.lab:
            name = _workbook_uri(uri)
            self.downloads[name] = downloads[1:]
            self.workbooks[name] = self._workbook(verdict, uri, name)
            made[name] = _workbook_stub(verdict.chapter).encode()
        return made | {download.path: download.content() for download in downloads}

    def workbook_file(self, uri: str) -> File | None:
        name = _workbook_uri(uri)
        return self.files.src_uris[name] if name in self.workbooks else None

    def _read(self, verdict: Verdict, names: list[str]) -> dict[str, bytes]:
        keys = [(name, verdict.inputs[name]) for name in names]
        try:
            for key in set(keys) - self._inputs.keys():
                self._inputs[key] = read_input(self.course.root, key[0], verdict.inputs)
        except InputChangedError as error:
            raise PluginError(str(error)) from None
        return {key[0]: self._inputs[key] for key in keys}

    def _page_url(self, file: File, target: str) -> str | None:
        """A notebook carries its images, and can link back only to a site that is published."""
        site, linked = self.config.site_url, linked_file(file, target, self.files)
        kind = guess_type(linked.src_uri)[0] or "" if linked else ""
        if linked and kind.startswith("image/"):
            return f"data:{kind};base64,{b64encode(linked.content_bytes).decode()}"
        if not (site and site.startswith("https:") and linked):
            return None
        return urljoin(site, linked.url) + _anchor(target)

    def _workbook(self, verdict: Verdict, uri: str, name: str) -> str:
        page = File.generated(self.config, name, content="")

        def relative_url(target: str) -> str | None:
            linked = linked_file(self.files.src_uris[uri], target, self.files)
            return linked.url_relative_to(page) + _anchor(target) if linked else None

        def picture(figure: Figure, alt: str) -> str:
            address = get_relative_url(figure_path(figure), page.url)
            return result_html(Outcome((figure,)), alt, lambda _: address)

        cells = notebook_cells(
            verdict, relative_url, workbook=True, maths=formula_html, picture=picture
        )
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
    title = re.sub("<!--.*?-->", "", next(headings, "Lab"))
    settings = {
        "title": f"Workbook: {title}",
        "description": f"The tasks of “{title}” as a notebook, with self-checks and no solutions.",
        "search": {"exclude": True},
        "hide": ["toc"],
    }
    return f"---\n{json.dumps(settings)}\n---\n"
