"""Apply many replacements to a text in one pass."""

from collections.abc import Iterable

from fitbook.chapter.source import Span

Edit = tuple[Span, str]


def rewrite(text: str, edits: Iterable[Edit], position: int) -> str:
    """The text from `position` on. An edit inside a longer one is dropped with its text."""
    parts = []

    def order(edit: Edit) -> tuple[int, bool, int]:
        start, end = edit[0]
        return start, end > start, -end  # insertions first, then the longest

    for (start, end), replacement in sorted(edits, key=order):
        if position <= start:
            parts += [text[position:start], replacement]
            position = end
    return "".join([*parts, text[position:]])


def without_comment(text: str, span: Span) -> Edit:
    """A comment at the start of a line takes the line break before it along."""
    start = span[0]
    while start > 0 and text[start - 1] in " \t":
        start -= 1
    return (start - (text[start - 1 : start] == "\n"), span[1]), ""
