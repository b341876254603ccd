"""Make the development server answer an edit at once, by rendering only the page that changed."""

import threading
from collections.abc import Callable
from pathlib import Path

from mkdocs.commands.build import _build_page, _populate_page
from mkdocs.livereload import LiveReloadServer
from mkdocs.structure.pages import Page
from mkdocs.utils import write_file

from fitbook.chapter.model import Chapter
from fitbook.chapter.panels import NAMED
from fitbook.run.pages import warm_up_for
from fitbook.site.edition import Edition
from fitbook.site.watch import Watcher

_SETTLE_SECONDS = 0.01


def attach(server: LiveReloadServer, watcher: Watcher, edition: Callable[[], Edition]) -> None:
    """Replace the stock watcher, which polls twice a second and does not say what changed."""

    def watch(path: str, func: None = None, *, recursive: bool = True) -> None:
        watcher.add(Path(path).absolute())

    for path in server._watched_paths:
        watch(path)
    reloader = _Reloader(server, edition)
    server.builder, server.build_delay = reloader.rebuild, _SETTLE_SECONDS
    server.watch, server.observer = watch, watcher.observer  # type: ignore[method-assign, assignment]
    server.serve_thread.daemon = True  # or a second Ctrl-C, while it stops, leaves it running
    watcher.start(reloader.ask_for_rebuild)
    warm_up_for(verdict.chapter for verdict in edition().verdicts.values())


class _Reloader:
    def __init__(self, server: LiveReloadServer, edition: Callable[[], Edition]) -> None:
        self._server, self._edition, self._build_all = server, edition, server.builder
        self._changed: set[Path] = set()
        self._lock = threading.Lock()
        self._site_is_whole = True  # False after a build that did not reach its end

    def ask_for_rebuild(self, changed: set[Path]) -> None:
        with self._lock:
            self._changed |= changed
        with self._server._rebuild_cond:
            self._server._want_rebuild = True
            self._server._rebuild_cond.notify_all()

    def rebuild(self) -> None:
        with self._lock:
            changed, self._changed = self._changed, set()
        if not changed:
            return  # the last rebuild took these in as they came
        edition = self._edition()
        page = _lone_page(edition, changed) if self._site_is_whole else None
        self._site_is_whole = False
        if page and _take_in_edit(edition, page):
            _write_page(edition, page)
            self._reload_browsers()
            _write_files(edition, edition.shared_files())
            edition.config.plugins.on_post_build(config=edition.config)  # writes the search index
        else:
            self._build_all()
        self._site_is_whole = True

    def _reload_browsers(self) -> None:
        with self._server._epoch_cond:
            self._server._visible_epoch = self._server._wanted_epoch
            self._server._epoch_cond.notify_all()


def _lone_page(edition: Edition, changed: set[Path]) -> Page | None:
    """The page that was edited, if it is the only change and no other page is made from it."""
    path, docs = next(iter(changed)), edition.course.docs
    if len(changed) > 1 or not path.is_relative_to(docs) or not path.is_file():
        return None
    uri = path.relative_to(docs).as_posix()
    if (
        uri not in edition.verdicts
        or uri == edition.glossary_page
        or edition.takeaways.workbook_file(uri)
    ):
        return None
    return edition.files.src_uris[uri].page


def _take_in_edit(edition: Edition, page: Page) -> bool:
    """Check and convert the page again. False if the edit turns out to show on other pages."""
    uri = page.file.src_uri
    old = edition.verdicts[uri].chapter
    (new,) = edition.course.read([old.path])
    if _seen_elsewhere(old) != _seen_elsewhere(new):
        return False

    def on_other_pages() -> object:
        return page.title, {name: found for name, found in edition.problems.items() if name != uri}

    before = on_other_pages()
    edition.recheck(uri, new)
    _write_files(edition, edition.files_of(uri))
    page.markdown = page.content = None
    _populate_page(page, edition.config, edition.files)
    edition.report()
    return on_other_pages() == before


def _seen_elsewhere(chapter: Chapter) -> object:
    """The front matter may show in the navigation, and a task's name may clash with another."""
    names = [panel.title for panel in chapter.panels if panel.kind in NAMED]
    return chapter.source.text[: chapter.body_start], names


def _write_page(edition: Edition, page: Page) -> None:
    for plugin in edition.config.plugins.values():  # or search would list the page twice
        if index := getattr(plugin, "search_index", None):
            entries = getattr(index, "entries", None) or getattr(index, "_entries", [])
            entries[:] = [e for e in entries if e["location"].partition("#")[0] != page.url]
    _build_page(page, edition.config, edition.files.documentation_pages(), edition.nav, edition.env)


def _write_files(edition: Edition, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        write_file(content, str(Path(edition.config.site_dir, name)))
