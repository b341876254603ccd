"""Fences that are shown and not run. Their numbers need a reason as much as those in prose."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from fitbook.chapter.blocks import fence_span
from fitbook.chapter.comments import is_given
from fitbook.chapter.fences import Fence
from fitbook.chapter.model import Block
from fitbook.chapter.source import Problem, Source, Span

_PYTHON_ALIASES = {"py", "py3", "pycon", "pyodide", "ipython", "ipython3", "python-repl"}
# A number in these is an input of some program, and no result.
_PROGRAMS = re.compile(
    r"(?:ba|z|fi)?sh|shell|powershell|ps1|bat|cmd|ya?ml|toml|ini|dockerfile|make|html|css"
    r"|[jt]s|(?:java|type)script|java|c|cpp|cython|rust|go|r|julia|sql|(?:la)?tex|mermaid"
)
_COMMENT_BELOW = re.compile(r"\n[\s>]*(?P<comment><!--(?P<remark>[^<>]*)-->)")


@dataclass(frozen=True)
class Listing:
    fence: Fence
    span: Span
    given: Span | None  # the comment below it which says that its numbers are no results

    def labels(self, source: Source) -> Iterator[tuple[int, str]]:
        """The pieces of text in it that could state a result, and where they stand."""
        fence = self.fence
        if self.given is None:
            yield self.span[0], " ".join(re.findall(r"""title=("[^"]*"|'[^']*')""", fence.info))
        if self.given is None and not _PROGRAMS.fullmatch(fence.language.lower()):
            yield from zip(source.starts[fence.first + 1 : fence.last], fence.content, strict=True)


def read_listings(source: Source, fences: Sequence[Fence]) -> list[Listing]:
    listings = []
    for fence in fences:
        if fence.closed and not fence.is_python and fence.info != "output":
            span = fence_span(source, fence)
            below = _COMMENT_BELOW.match(source.text, span[1])
            given = below.span("comment") if below and is_given(below["remark"]) else None
            listings.append(Listing(fence, span, given))
    return listings


def mistaken_language(listing: Listing) -> str | None:
    """Why this fence was surely meant to be something else."""
    info, language = listing.fence.info, listing.fence.language.lower()
    if re.match(r"\{[\w-]+\}", info):
        return (
            f"MyST's `{info}` would be shown as code; write `!!! note`, or a plain `python` fence"
        )
    close = get_close_matches(language, ("python", "output"), 1, 0.8)
    if language in _PYTHON_ALIASES or (close and language != "cython"):
        meant = close[0] if close else "python"
        return f"a `{info}` fence would be shown without being checked; write `{meant}`"
    return None


def outputs_in_disguise(
    source: Source, listings: Sequence[Listing], blocks: Sequence[Block]
) -> Iterator[Problem]:
    ends = {block.span[1] for block in blocks if not block.notest}
    for listing in listings:
        end_above = listing.span[0]
        while end_above and source.text[end_above - 1] in " \t\n>":
            end_above -= 1
        is_text = listing.fence.language in ("", "text", "txt", "console")
        if is_text and end_above in ends and listing.given is None:
            message = "this looks like the block's output, but nothing checks it; write `output`"
            yield source.problem(listing.span[0], message)
