"""Expand `--8<-- "snippets/name"` lines, in prose and in Python fences."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from fitbook.chapter.fences import find_fences
from fitbook.chapter.source import Line, Problem, SourceError, read_lines

MAX_LINES = 100_000
MAX_DEPTH = 20
_INCLUDE = re.compile(r"(?P<prefix>[\s>]*)-+8<-+\s*(?P<argument>.*?)\s*$")


def expand_includes(root: Path, lines: Sequence[Line], problems: list[Problem]) -> list[Line]:
    expanded = list(islice(_expanded(root, lines, problems, ()), MAX_LINES + 1))
    if len(expanded) > MAX_LINES:
        message = f"with its snippets, the page is longer than {MAX_LINES:,} lines; split it"
        raise SourceError(expanded[-1].place, message)
    return expanded


def _expanded(
    root: Path, lines: Sequence[Line], problems: list[Problem], parents: tuple[str, ...]
) -> Iterator[Line]:
    if len(lines) > MAX_LINES or not any("8<" in line.text for line in lines):
        yield from lines
        return
    verbatim = {
        index
        for fence in find_fences(lines)
        if not fence.info.startswith("python")
        for index in range(fence.first, fence.last + 1)
    }
    for index, line in enumerate(lines):
        match = None if index in verbatim else _INCLUDE.match(line.text)
        if match is None:
            yield line
            continue
        chain, prefix = (*parents, line.place.path), match["prefix"]
        try:
            included = read_lines(root, _resolve(root, match["argument"], line, chain))
        except SourceError as error:
            problems.append(error.problem)
            yield Line(prefix, line.place)
            continue
        for inner in _expanded(root, included, problems, chain):
            yield Line(prefix + inner.text, inner.place, inner.indent + len(prefix))


def _resolve(root: Path, argument: str, line: Line, chain: tuple[str, ...]) -> str:
    quoted = re.fullmatch(r"""(["'])([^\0]+)\1""", argument)
    if quoted is None:
        raise SourceError(line.place, 'write an include as --8<-- "snippets/name.py"')
    folder = (root / "snippets").resolve()
    file = (folder / quoted[2].removeprefix("snippets/")).resolve()
    if not file.is_relative_to(folder) or not file.is_file():
        raise SourceError(line.place, f"the snippet {argument} is not a file in snippets/")
    path = f"snippets/{file.relative_to(folder).as_posix()}"
    if path in chain:
        raise SourceError(line.place, f"the snippet {argument} includes itself")
    if len(chain) > MAX_DEPTH:
        raise SourceError(line.place, f"snippets may include each other at most {MAX_DEPTH} deep")
    return path
