"""Lists and tables as GitHub reads them. MkDocs wants a gap first, and four spaces a level."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from fitbook.chapter.fences import block_tokens
from fitbook.chapter.source import Source, Span

_STARTS_A_BLOCK = re.compile(r"[\s>]*(?:$|[-*+]\s|[0-9]+[.)]\s|```|~~~)")
_TABLE_AFTER_TEXT = re.compile(r"(?m)^[^\s|`].*\n(?P<header>.*\|.*)\n[-:| ]*-[ :]*\|[-:| ]*$")


@dataclass
class Respacing:
    """What to add to a page so that MkDocs reads its lists in that way too."""

    source: Source
    shifts: Counter[int] = field(default_factory=Counter)  # spaces, by the index of the line
    edits: list[tuple[Span, str]] = field(default_factory=list)

    def shift_at(self, offset: int) -> str:
        return " " * self.shifts[self.source.index(offset)]


@dataclass(frozen=True)
class _Item:
    first: int
    end: int
    level: int
    marker: str


def respace_lists(source: Source) -> Respacing:
    respacing, lines = Respacing(source), [line.text for line in source.lines]
    items = list(_items(source))
    firsts = {item.first for item in items}
    previous: dict[int, _Item] = {}
    for item in items:
        line, start = lines[item.first], source.starts[item.first]
        quote = _quote_marks(line, line[: line.index(item.marker)].count(">"))
        if _needs_a_gap(item, previous.get(item.level), lines, firsts):
            respacing.edits.append(((start, start), f"{quote}\n"))
        if item.marker == ")":
            respacing.edits.append(((start + line.index(")"), start + line.index(")") + 1), "."))
        _indent_content(respacing, item, lines, quote.count(">"))
        previous[item.level] = item
    for table in _TABLE_AFTER_TEXT.finditer(source.text):
        respacing.edits.append(((table.start("header"),) * 2, "\n"))
    return respacing


def _items(source: Source) -> Iterator[_Item]:
    last = -1
    for token in block_tokens(source.text):
        if token.type == "list_item_open" and token.map and token.map[0] != last:
            last = token.map[0]
            above = source.lines[last - 1].text if last else ""
            # Only a bullet or a first item can break into a paragraph.
            wrapped = token.info not in ("", "1") and re.match(
                r"(?![-*+] |[0-9]+[.)] )[^\s>]", above
            )
            if not wrapped:
                yield _Item(last, token.map[1], token.level, token.markup)


def _needs_a_gap(item: _Item, sibling: _Item | None, lines: list[str], firsts: set[int]) -> bool:
    if item.first == 0 or _is_blank(lines[item.first - 1]):
        return False
    if sibling and sibling.end == item.first:
        other_kind = (sibling.marker in ".)") != (item.marker in ".)")
        return other_kind or any(map(_is_blank, lines[sibling.first : sibling.end]))
    above = item.first - 1
    while above >= 0 and above not in firsts and not _is_blank(lines[above]):
        above -= 1
    return above not in firsts


def _indent_content(respacing: Respacing, item: _Item, lines: list[str], depth: int) -> None:
    def indent(index: int) -> int:
        text = lines[index].removeprefix(_quote_marks(lines[index], depth)).expandtabs(4)
        return len(text) - len(text.lstrip()) + respacing.shifts[index]

    below = range(item.first + 1, item.end)
    after_first_paragraph = next((i for i in below if _STARTS_A_BLOCK.match(lines[i])), item.end)
    content = [i for i in range(after_first_paragraph, item.end) if lines[i].strip(" \t>")]
    wanted = indent(item.first) // 4 * 4 + 4
    if (missing := wanted - min(map(indent, content), default=wanted)) > 0:
        for index in content:
            at = respacing.source.starts[index] + len(_quote_marks(lines[index], depth))
            respacing.edits.append(((at, at), " " * missing))
            respacing.shifts[index] += missing


def _quote_marks(line: str, depth: int) -> str:
    marks = re.match(rf"(?:[ \t]*> ?){{{depth}}}", line)
    return marks[0] if marks else ""


def _is_blank(line: str) -> bool:
    return not line.strip(" \t>")
