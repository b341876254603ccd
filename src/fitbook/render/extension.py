"""The Markdown extension that puts a page's ready-made HTML in place."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

from fitbook.render.glossary import Glossary, TermMarker

_TOKEN = re.compile("\ue000([0-9]+)\ue001")

REQUIRED_EXTENSIONS = (
    "admonition",
    "attr_list",
    "def_list",
    "md_in_html",
    "pymdownx.blocks.admonition",
    "pymdownx.blocks.details",
    "pymdownx.blocks.tab",
    "pymdownx.details",
    "pymdownx.highlight",
    "pymdownx.superfences",
    "pymdownx.tabbed",
)


@dataclass
class Stash:
    """HTML that Markdown must not read, each piece standing in the text as a token."""

    pieces: list[str] = field(default_factory=list)

    def inline(self, html: str) -> str:
        self.pieces.append(html)
        return f"\ue000{len(self.pieces) - 1}\ue001"

    def block(self, html: str, prefix: str = "", *, first: bool = False) -> str:
        """In a paragraph of its own. `first` is for the start of a list item."""
        gap = f"\n{prefix.rstrip()}\n{prefix}"
        return f"{'' if first else gap}{self.inline(html)}{gap.rstrip(' ')}"


class _Unstash(Preprocessor):
    def __init__(self, md: Markdown, stash: Stash) -> None:
        super().__init__(md)
        self._stash = stash

    def run(self, lines: list[str]) -> list[str]:
        pieces = self._stash.pieces

        def stored(token: re.Match[str]) -> str:
            index = int(token[1])
            return self.md.htmlStash.store(pieces[index]) if index < len(pieces) else token[0]

        return _TOKEN.sub(stored, "\n".join(lines)).split("\n")


class PageExtension(Extension):
    """MkDocs makes a new Markdown for each page. The plugin sets these fields just before."""

    stash = Stash()
    glossary: Glossary | None = None

    def extendMarkdown(self, md: Markdown) -> None:
        md.ESCAPED_CHARS.append("$")
        # After white space is normalised (30), which would strip Markdown's own placeholders.
        md.preprocessors.register(_Unstash(md, self.stash), "fitbook", 29)
        if self.glossary:
            md.treeprocessors.register(TermMarker(md, self.glossary), "fitbook-terms", 7)


def fence_guard(report: Callable[[str], None]) -> dict[str, Any]:
    """Every fence that ran has become a token, so one that is still here did not run."""

    def refuse(source: str, *_: Any, **__: Any) -> str:
        report(source)
        return ""

    return {"name": "python", "class": "python", "format": refuse, "validator": lambda *_: True}
