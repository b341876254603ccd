"""Keep HTML away from Markdown, and put widgets around the Markdown that they hold."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from markupsafe import Markup

_TOKEN = re.compile("\ue000([0-9]+)\ue001")
_BOUNDARY = re.compile("<!--\ue002([0-9]+)-->")


@dataclass(frozen=True)
class _Widget:
    slots: int
    macro: Callable[..., str]  # takes the HTML of each slot


@dataclass
class Stash:
    """HTML that Markdown must not read, each piece standing in the text as a token."""

    _pieces: list[str] = field(default_factory=list)
    _widgets: list[_Widget] = field(default_factory=list)

    def inline(self, html: str) -> str:
        self._pieces.append(str(html))
        return f"\ue000{len(self._pieces) - 1}\ue001"

    def block(self, html: str, prefix: str = "", *, first: bool = False) -> str:
        """In a paragraph of its own. `first` is for the start of a list item."""
        gap = f"\n{prefix.rstrip()}\n{prefix}"
        return f"{'' if first else gap}{self.inline(html)}{gap.rstrip(' ')}"

    def boundary(self, macro: Callable[..., str], slots: int = 1) -> str:
        """HTML to stash before, between and after the stretches of Markdown that fill a macro."""
        self._widgets.append(_Widget(slots, macro))
        return f"<!--\ue002{len(self._widgets) - 1}-->"

    def replace_tokens(self, text: str, store: Callable[[str], str]) -> str:
        def stored(token: re.Match[str]) -> str:
            index = int(token[1])
            return store(self._pieces[index]) if index < len(self._pieces) else token[0]

        return _TOKEN.sub(stored, text)

    def fill_widgets(self, html: str) -> str:
        """Call each macro on what Markdown made of the text between its boundaries."""
        first, *rest = _BOUNDARY.split(html)
        stretches = [[first]]  # the page so far, then each slot of each widget that is open
        opened: list[tuple[int, int]] = []  # each open widget, and where its slots start
        for number, text in zip(map(int, rest[::2]), rest[1::2], strict=True):
            if not opened or opened[-1][0] != number:
                opened.append((number, len(stretches)))
            widget, start = self._widgets[number], opened[-1][1]
            if len(stretches) - start < widget.slots:
                stretches.append([text])
                continue
            slots = [Markup("".join(stretch)) for stretch in stretches[start:]]
            del stretches[start:], opened[-1]
            stretches[-1] += [str(widget.macro(*slots)), text]
        return "".join(text for stretch in stretches for text in stretch)
