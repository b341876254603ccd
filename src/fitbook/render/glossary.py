"""Show a glossary term's meaning where a page first uses it."""

import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.treeprocessors import Treeprocessor

# A term with an attribute list, such as `Fold { .everyday }`, is too common a word to mark.
_ENTRY = re.compile(r"^(?P<term>[^\s:#{][^{\n]*)\n:\s+(?P<meaning>.+(?:\n +.+)*)", re.MULTILINE)
_PROSE = ("p", "li")


@dataclass(frozen=True)
class Glossary:
    meanings: dict[str, str]
    pattern: re.Pattern[str]


def read_glossary(markdown: str) -> Glossary | None:
    meanings = {}
    for entry in _ENTRY.finditer(markdown):
        text = re.sub(r"<!--.*?-->|\]\([^)]*\)|[\[`*$]", "", " ".join(entry["meaning"].split()))
        first_sentence = re.split(r"(?<=\.)\s", text)[0]
        for name in re.split(r"\s*[()]\s*", entry["term"].strip()):
            if name:
                meanings[name.casefold()] = first_sentence
    if not meanings:
        return None
    longest_first = sorted(meanings, key=len, reverse=True)
    names = "|".join(r"\s+".join(map(re.escape, name.split())) for name in longest_first)
    return Glossary(meanings, re.compile(rf"(?<![\w-])({names})s?(?![\w-])", re.IGNORECASE))


class TermMarker(Treeprocessor):
    def __init__(self, md: Markdown, glossary: Glossary) -> None:
        super().__init__(md)
        self._glossary = glossary

    def run(self, root: Element) -> None:
        # A page that has a term in bold is the one that teaches it.
        bold = " | ".join(element.text or "" for element in root.iter("strong"))
        self._seen = {self._meaning(match) for match in self._glossary.pattern.finditer(bold)}
        for element in [element for element in root.iter() if element.tag in _PROSE]:
            children = list(element)
            element.text, element[:] = self._marked(element.text)
            for child in children:
                child.tail, terms = self._marked(child.tail)
                element.extend([child, *terms])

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
