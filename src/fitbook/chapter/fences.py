"""Find code fences, however deeply they are nested."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from fitbook.chapter.source import Line


@dataclass(frozen=True)
class Fence:
    first: int  # index of the opening line
    last: int  # index of the closing line
    marker: str
    info: str
    content: tuple[str, ...]
    closed: bool

    @property
    def language(self) -> str:
        return re.split(r"[^\w+#-]", self.info.lstrip("{. \t"), maxsplit=1)[0]

    @property
    def is_python(self) -> bool:
        return self.info.startswith("python") and self.language == "python"


def _skip_line(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    state.line = start + 1
    return True


@cache
def _parser() -> MarkdownIt:
    # Without `code`, a fence may be indented under `!!!` or `===`. With paragraphs of one line,
    # it cannot pass for the continuation of the text above it.
    parser = MarkdownIt("zero", {"maxNesting": 100}).enable(["fence", "blockquote", "list"])
    parser.block.ruler.at("paragraph", _skip_line)
    return parser


@lru_cache(maxsize=4)  # includes, fences and lists are all read from one page in turn
def block_tokens(text: str) -> list[Token]:
    return _parser().parse(text)


def find_fences(lines: Sequence[Line]) -> list[Fence]:
    fences = []
    for token in block_tokens("".join(f"{line.text}\n" for line in lines)):
        if token.type != "fence" or token.map is None:
            continue
        first, end = token.map
        content = tuple(token.content.split("\n")[:-1])
        # A fence that lost its end runs on to the end of the next one, swallowing its opening.
        opening = re.compile(rf"\s*{token.markup}\s*(python|output)\b")
        closed = end - first == len(content) + 2 and not any(map(opening.match, content))
        fences.append(Fence(first, end - 1, token.markup, token.info.strip(), content, closed))
    return fences


def fence_around(text: str) -> str:
    """A marker that no line of the text can close."""
    return "`" * max([3, *(len(run) + 1 for run in re.findall("`{3,}", text))])
