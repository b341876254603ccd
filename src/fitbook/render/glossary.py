"""Show a glossary term's meaning where a page first uses it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.treeprocessors import Treeprocessor
from markdown.util import HTML_PLACEHOLDER_RE

_ENTRY = re.compile(
    r"^(?P<term>[^\s:#{][^{\n]*)(?P<attributes>\{.*)?\n:\s+(?P<meaning>.+(?:\n +.+)*)", re.MULTILINE
)
_PROSE = ("p", "li")


@dataclass(frozen=True)
class Glossary:
    meanings: dict[str, str]
    pattern: re.Pattern[str]
    lessons: dict[tuple[str, ...], str]  # each entry's names, and its first link


def term_pattern(terms: Iterable[str]) -> re.Pattern[str]:
    longest_first = sorted(terms, key=len, reverse=True)
    names = "|".join(r"\s+".join(map(re.escape, name.split())) for name in longest_first)
    return re.compile(rf"(?<![\w-])({names})s?(?![\w-])", re.IGNORECASE)


def read_glossary(markdown: str) -> Glossary | None:
    meanings: dict[str, str] = {}
    lessons = {}
    for entry in _ENTRY.finditer(markdown):
        text = re.sub(r"<!--.*?-->|\]\([^)]*\)|[\[`*$]", "", " ".join(entry["meaning"].split()))
        first_sentence = re.split(r"(?<=\.)\s", text)[0]
        names = tuple(filter(None, re.split(r"\s*[()]\s*", entry["term"].strip())))
        if link := re.search(r"\]\(([^)\s]+)", entry["meaning"]):
            lessons[names] = link[1]
        # A term with attributes, such as `Fold { .everyday }`, is too common a word to mark.
        if not entry["attributes"]:
            meanings |= {name.casefold(): first_sentence for name in names}
    return Glossary(meanings, term_pattern(meanings), lessons) if meanings else None


class TermMarker(Treeprocessor):
    def __init__(self, md: Markdown, glossary: Glossary) -> None:
        super().__init__(md)
        self._glossary = glossary

    def run(self, root: Element) -> None:
        # A page that has a term in bold is the one that teaches it.
        bold = " | ".join(element.text or "" for element in root.iter("strong"))
        self._seen = {self._meaning(match) for match in self._glossary.pattern.finditer(bold)}
        for element in [element for element in root.iter() if element.tag in _PROSE]:
            if self._is_option(element):  # a tap on the term would choose the option
                continue
            children = list(element)
            element.text, element[:] = self._marked(element.text)
            for child in children:
                child.tail, terms = self._marked(child.tail)
                element.extend([child, *terms])

    def _is_option(self, paragraph: Element) -> bool:
        """render/widgets.py starts the words of each option with an empty piece of HTML."""
        piece = HTML_PLACEHOLDER_RE.match(paragraph.text or "")
        return piece is not None and self.md.htmlStash.rawHtmlBlocks[int(piece[1])] == ""

    def _meaning(self, match: re.Match[str]) -> str:
        return self._glossary.meanings[" ".join(match[1].casefold().split())]

    def _marked(self, text: str | None) -> tuple[str | None, list[Element]]:
        """The text up to the first new term, then an element for each."""
        found = []
        for match in self._glossary.pattern.finditer(text or ""):
            if self._meaning(match) not in self._seen:
                self._seen.add(self._meaning(match))
                found.append(match)
        if not found or text is None:
            return text, []
        terms = []
        for match, end in zip(found, [*(m.start() for m in found[1:]), len(text)], strict=True):
            term = Element("abbr", title=self._meaning(match))
            term.text, term.tail = match[0], text[match.end() : end]
            terms.append(term)
        return text[: found[0].start()], terms
