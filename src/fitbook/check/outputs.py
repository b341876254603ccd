"""Compare what a block states with what it did."""

from collections.abc import Iterator
from difflib import unified_diff

from fitbook.chapter.fences import fence_around
from fitbook.chapter.model import Block, Chapter
from fitbook.chapter.source import Problem
from fitbook.check.stale import Stale
from fitbook.kernel.records import Outcome, tidy

_MAX_DIFF_LINES = 12


def block_problems(chapter: Chapter, block: Block, outcome: Outcome) -> Iterator[Problem]:
    if outcome.figures and not block.alt and chapter.code_is_sound:
        message = 'this block draws a figure with no alt text; add { alt="what it shows" }'
        yield Problem(block.place, message)
    if outcome.error in outcome.faults or (outcome.faults and block.slider):
        return  # it stopped part of the way, so what it printed says nothing
    if block.alt and not outcome.figures:
        yield Problem(block.place, "this block has alt text but draws nothing; remove alt=")

    stated, actual = tidy(block.output.text) if block.output else "", outcome.text
    if stated == actual and (actual or not block.output):
        return
    fence = _output_fence(actual, block.prefix)
    end = block.span[1]
    if block.output is None:
        place, span, what = block.place, (end, end), "missing output: this block prints"
        fence = f"\n{block.prefix.rstrip()}\n{block.prefix}{fence}"
    else:
        place, span = chapter.source.place(block.output.span[0]), block.output.span
        what = "stale output"
        if not actual:
            span, fence, what = (end, span[1]), "", "stale output: the block prints nothing"
    message = f"{what}\n{difference(stated, actual)}".rstrip()
    yield Stale(place, message, span, fence, stated, actual, block)


def difference(stated: str, actual: str) -> str:
    old, new = (text.split("\n") if text else [] for text in (stated, actual))
    diff = list(unified_diff(old, new, n=0, lineterm=""))[2:]
    lines = [f"    {line[0]} {line[1:200]}" for line in diff if not line.startswith("@@")]
    if len(lines) > _MAX_DIFF_LINES:
        lines[_MAX_DIFF_LINES:] = [f"    … and {len(lines) - _MAX_DIFF_LINES} more lines"]
    return "\n".join(lines)


def _output_fence(text: str, prefix: str) -> str:
    marker = fence_around(text)
    lines = [(prefix + line).rstrip() for line in (*text.split("\n"), marker)]
    return "\n".join([f"{marker}output", *lines])
