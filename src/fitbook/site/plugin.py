"""The MkDocs plugin: check the course, then hand MkDocs the pages with their results."""

import logging
import re
from collections.abc import Callable
from contextlib import suppress
from html import unescape
from pathlib import Path
from typing import Any, Literal

from jinja2 import Environment, FileSystemBytecodeCache
from markupsafe import escape
from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url
from mkdocs.utils.templates import TemplateContext

from fitbook.chapter.model import Chapter
from fitbook.render.extension import REQUIRED_EXTENSIONS, PageExtension, fence_guard
from fitbook.render.page import prepare
from fitbook.render.stash import Stash
from fitbook.run.inputs import INPUT_FOLDERS
from fitbook.site.edition import Edition
from fitbook.site.live import attach
from fitbook.site.project import course_at, scope_of
from fitbook.site.search import mark_lessons
from fitbook.site.surround import with_notices_and_colophon, with_scripts
from fitbook.site.watch import Watcher
from fitbook.web import assets

_THEMES = ("material", "materialx")


class Options(base.Config):
    glossary = config_options.Optional(config_options.Type(str))
    errors = config_options.Optional(config_options.Type(str))
    only = config_options.Type(str, default="")


class FitbookPlugin(BasePlugin[Options]):
    serving = False
    edition: Edition
    _watcher: Watcher | None = None
    _converting: Chapter | None = None

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        self.serving = command == "serve"

    def on_config(self, config: MkDocsConfig) -> None:
        if config.theme.name not in _THEMES:
            raise PluginError("mkdocs.yml: Fitbook needs the theme `material` or `materialx`")
        root = Path(config.config_file_path).parent
        plugins = [(n, p.config) for n, p in config.plugins.items() if isinstance(p, BasePlugin)]
        self.course = course_at(root, Path(config.docs_dir), scope_of(plugins, config.mdx_configs))
        if self.serving and self._watcher is None:  # now, to see an edit made in the first build
            inputs = [root / name for name in INPUT_FOLDERS]
            self._watcher = Watcher([self.course.docs, Path(config.config_file_path), *inputs])
        self.extension, self._converting = PageExtension(), None
        wanted = [name for name in REQUIRED_EXTENSIONS if name not in config.markdown_extensions]
        config.markdown_extensions += [*wanted, self.extension]  # type: ignore[list-item]
        for tabs in ("pymdownx.tabbed", "pymdownx.blocks.tab"):
            config.mdx_configs.setdefault(tabs, {}).setdefault("alternate_style", True)
        fences = config.mdx_configs.setdefault("pymdownx.superfences", {})
        guard = fence_guard(lambda: self._converting is not None, self._unrun)
        fences["custom_fences"] = [*fences.get("custom_fences", []), guard]

        features = config.theme.get("features") or []
        config.theme["features"] = list(dict.fromkeys([*features, "content.code.copy"]))
        config.theme.dirs.insert(
            bool(config.theme.custom_dir), str(Path(__file__).with_name("templates"))
        )
        config.extra_css.insert(0, assets.styles()[0])
        config.extra_javascript.insert(0, assets.scripts()[0])
        if not self.config.only:  # the edition reports these itself, with their lines
            config.validation.links.not_found = config.validation.links.anchors = logging.DEBUG

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        self.edition = Edition(
            self.course, config, files, self.config.glossary, serving=self.serving
        )
        for uri, content in self.edition.generated().items():
            source = (
                {"abs_src_path": str(content)}
                if isinstance(content, Path)
                else {"content": content}
            )
            hidden = InclusionLevel.NOT_IN_NAV
            files.append(File.generated(config, uri, inclusion=hidden, **source))
        if self.config.errors:
            if (explained := files.get_file_from_path(self.config.errors)) is None:
                raise PluginError(
                    f"mkdocs.yml: errors: {self.config.errors} is not a page of the docs"
                )
            self.edition.addresses["errors"] = explained.url
        for page in files.documentation_pages():
            # `--dirty` skips a page whose text is older than its HTML, whatever its data has done.
            Path(page.abs_dest_path).unlink(missing_ok=True)
        return files

    def on_page_read_source(self, /, *, page: Page, config: MkDocsConfig) -> str | None:
        verdict = self.edition.verdicts.get(page.file.src_uri)
        if verdict is None:
            return None
        self._converting = verdict.chapter
        site_root = get_relative_url(".", page.url).removesuffix("/") + "/"
        prepared = prepare(verdict, site_root, self.course.cache)
        self.extension.stash = prepared.stash
        if verdict.chapter.questions and page.file.src_uri != self.config.glossary:
            self.extension.glossary = self.edition.glossary
        return verdict.chapter.source.text[: verdict.chapter.body_start] + prepared.markdown

    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> None:
        if self._converting or page.file.src_uri in self.edition.takeaways.workbooks:
            for name in page.meta.keys() & {"title", "description"}:  # Material takes them as HTML
                page.meta[name] = escape(unescape(str(page.meta[name])))

    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        self.extension.stash, self.extension.glossary, self._converting = Stash(), None, None
        return self.edition.takeaways.workbooks.get(page.file.src_uri, html)

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        """The first moment at which every page's anchors are known, and nothing is written yet."""
        self.edition.env = env
        self.edition.report()
        with suppress(OSError):  # compiling the theme is a sixth of a small warm build
            compiled = self.course.cache.folder / "templates"
            compiled.mkdir(parents=True, exist_ok=True)
            env.bytecode_cache = FileSystemBytecodeCache(str(compiled))

    @event_priority(50)
    def _before_search(self, context: TemplateContext, /, *, page: Page, **_: Any) -> None:
        """The search index drops spans, but parsing them is a fifth of a build. Spare it that."""
        self._content = page.content
        page.content = re.sub(r'<span class="\w*">([^<]*)</span>', r"\1", page.content or "")

    @event_priority(-50)
    def _after_search(
        self, context: TemplateContext, /, *, page: Page, nav: Navigation, **_: Any
    ) -> None:
        page.content, self.edition.nav = self._content, nav
        if self.edition.glossary and self.config.glossary:
            mark_lessons(page, self.edition.glossary, self.config.glossary, self.edition.config)
        page.content = with_notices_and_colophon(page, self.edition, context)

    on_page_context = CombinedEvent(_before_search, _after_search)

    def on_post_page(self, output: str, /, **_: Any) -> str:
        return with_scripts(output, self.edition)

    on_post_template = on_post_page  # the 404 page

    def on_serve(
        self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Callable[..., None]
    ) -> None:
        if self._watcher:  # not under `mkdocs serve --clean`, which builds as for publishing
            attach(server, self._watcher, lambda: self.edition)

    def _unrun(self, code: str) -> None:
        assert self._converting is not None
        self.edition.note_unrun_fence(self._converting, code)
