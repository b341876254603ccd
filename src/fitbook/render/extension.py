"""The Markdown extension that puts a page's ready-made HTML in place."""

from collections.abc import Callable
from typing import Any

from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor

from fitbook.render.glossary import Glossary, TermMarker
from fitbook.render.stash import Stash

REQUIRED_EXTENSIONS = (
    "admonition",
    "attr_list",
    "def_list",
    "footnotes",
    "md_in_html",
    "pymdownx.blocks.admonition",
    "pymdownx.blocks.details",
    "pymdownx.blocks.tab",
    "pymdownx.details",
    "pymdownx.highlight",
    "pymdownx.superfences",
    "pymdownx.tabbed",
    "sane_lists",
)


class _Unstash(Preprocessor):
    def __init__(self, md: Markdown, stash: Stash) -> None:
        super().__init__(md)
        self._stash = stash

    def run(self, lines: list[str]) -> list[str]:
        return self._stash.replace_tokens("\n".join(lines), self.md.htmlStash.store).split("\n")


class _FillWidgets(Postprocessor):
    def __init__(self, stash: Stash) -> None:
        super().__init__()
        self._stash = stash

    def run(self, text: str) -> str:
        return self._stash.fill_widgets(text)


class PageExtension(Extension):
    """MkDocs makes a new Markdown for each page. The plugin sets these fields just before."""

    stash = Stash()
    glossary: Glossary | None = None

    def extendMarkdown(self, md: Markdown) -> None:
        md.ESCAPED_CHARS.append("$")
        # After white space is normalised (30), which would strip Markdown's own placeholders.
        md.preprocessors.register(_Unstash(md, self.stash), "fitbook", 29)
        md.postprocessors.register(_FillWidgets(self.stash), "fitbook", 29)  # after raw HTML (30)
        if self.glossary:
            md.treeprocessors.register(TermMarker(md, self.glossary), "fitbook-terms", 7)


def fence_guard(applies: Callable[[], bool], report: Callable[[str], None]) -> dict[str, Any]:
    """Every fence that ran has become a token, so one that is still here did not run."""

    def refuse(source: str, *_: Any, **__: Any) -> str:
        report(source)
        return ""

    return {
        "name": "python",
        "class": "python",
        "format": refuse,
        "validator": lambda *_: applies(),
    }
