"""Turn fences into blocks: language, options and the stated output."""

import re
from collections.abc import Sequence
from dataclasses import replace

from fitbook.chapter.fences import Fence
from fitbook.chapter.model import Block, StatedOutput
from fitbook.chapter.options import with_options
from fitbook.chapter.source import Problem, Source, SourceError, Span


def fence_span(source: Source, fence: Fence) -> Span:
    start = source.starts[fence.first] + source.lines[fence.first].text.index(fence.marker)
    return start, source.starts[fence.last + 1] - 1


def read_blocks(source: Source, fences: Sequence[Fence], problems: list[Problem]) -> list[Block]:
    blocks: list[Block] = []
    python_end: int | None = None  # where the fence before this one ended, if it was Python
    for fence in fences:
        span, place = fence_span(source, fence), source.lines[fence.first].place
        follows_python = python_end is not None and not source.text[python_end : span[0]].strip(
            " \t\n>"
        )
        python_end = None
        if not fence.closed:
            problems.append(
                Problem(place, f"this fence is never closed; end it with {fence.marker}")
            )
        elif fence.is_python:
            python_end = span[1]
            blocks.append(_block(source, fence, problems))
        elif fence.info == "output":
            if follows_python and not (blocks[-1].notest or blocks[-1].checks):
                blocks[-1] = replace(
                    blocks[-1], output=StatedOutput(span, "\n".join(fence.content))
                )
            else:
                message = (
                    "this output does not directly follow a block that runs; move or delete it"
                )
                problems.append(Problem(place, message))
    return blocks


def _block(source: Source, fence: Fence, problems: list[Problem]) -> Block:
    span, opening = fence_span(source, fence), source.lines[fence.first]
    block = Block(
        span=span,
        place=opening.place,
        prefix=re.sub(r"[^>\s]", " ", opening.text[: opening.text.index(fence.marker)]),
        code="\n".join(fence.content),
        origins=tuple(line.place for line in source.lines[fence.first + 1 : fence.last]),
    )
    try:
        return with_options(block, fence.info.removeprefix("python"))
    except SourceError as error:
        problems.append(error.problem)
        return block  # it still runs, so that the blocks after it report their own problems
