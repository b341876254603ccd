"""Tell the search index which section teaches each term of the glossary."""

import posixpath
import re
from collections.abc import Iterator
from html import unescape

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page

from fitbook.render.glossary import Glossary, term_pattern

_HEADING = re.compile(r'<h[1-6] id="([^"]+)"')
# The best sign that a section teaches a term comes first.
_SIGNS = (r"(?s)<strong>(.*?)</strong>", r"(?s)\A[^>]*>(.*?)</h[1-6]>", r"(?s)<p>(.*?)</p>")


def mark_lessons(page: Page, glossary: Glossary, glossary_uri: str, config: MkDocsConfig) -> None:
    """Add `teaches` to the page's entries, for web/scripts/search.js. Search has just made them."""
    entries = {
        entry["location"]: entry
        for plugin in config.plugins.values()
        for entry in getattr(getattr(plugin, "search_index", None), "entries", ())
    }
    for names, link in glossary.lessons.items():
        path, _, anchor = link.partition("#")
        uri = posixpath.normpath(posixpath.join(posixpath.dirname(glossary_uri), path))
        if uri != page.file.src_uri:
            continue
        anchor = anchor or next(_sections_on(names, page.content or ""), "")
        # The text under the page's title is indexed without an anchor.
        if entry := entries.get(f"{page.url}#{anchor}") or entries.get(page.url):
            entry.setdefault("teaches", []).extend(names)


def _sections_on(names: tuple[str, ...], html: str) -> Iterator[str]:
    """The anchors of the sections that mention a term, the likeliest to teach it first."""
    _, *parts = _HEADING.split(html)
    pattern = term_pattern(names)
    for sign in _SIGNS:
        for anchor, section in zip(parts[::2], parts[1::2], strict=True):
            text = " | ".join(re.findall(sign, section))
            if pattern.search(unescape(re.sub(r"<[^>]*>", "", text))):
                yield anchor
