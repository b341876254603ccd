"""Write fresh outputs and values into the Markdown, and touch no other byte."""

import os
import re
import stat
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from fitbook.chapter.model import Chapter
from fitbook.chapter.source import LINE_END, Place, Problem, Source
from fitbook.check.course import Course
from fitbook.check.stale import Stale
from fitbook.check.verdict import Verdict
from fitbook.run.files import write_atomically


@dataclass(frozen=True)
class _Edit:
    start: tuple[Place, int]  # a line of a file, and a column
    end: tuple[Place, int]
    text: str
    stale: Stale = field(compare=False)


@dataclass
class Update:
    mended: list[Stale] = field(default_factory=list)
    unwritten: list[Problem] = field(default_factory=list)  # a file each, and why it was left


def update(course: Course, verdicts: Sequence[Verdict]) -> Update:
    """Mend what can be mended. A page whose code fails has no problem that can be."""
    sources = [verdict.chapter.source for verdict in verdicts]
    chosen = {verdict.chapter.path for verdict in verdicts}
    others = [c.source for c in course.read([p for p in course.pages() if p not in chosen])]
    uses = Counter(line.place for source in sources + others for line in source.lines)
    wishes = Counter(
        edit
        for verdict in verdicts
        for problem in verdict.problems
        if isinstance(problem, Stale) and (edit := _edit(verdict.chapter.source, problem))
    )
    by_file = defaultdict(list)
    for edit, count in wishes.items():
        # A line of a shared snippet changes only if every page that includes it agrees.
        if count == uses[edit.start[0]]:
            by_file[edit.start[0].path].append(edit)
    return _write(course, [verdict.chapter for verdict in verdicts], by_file)


def _write(course: Course, chapters: list[Chapter], edits: dict[str, list[_Edit]]) -> Update:
    """The code may have run for minutes. If anyone saved a file meanwhile, its offsets are void."""
    contents = {path: _content(course.root / path) for path in edits}
    now = course.read([chapter.path for chapter in chapters])
    changed = {
        line.place.path
        for old, new in zip(chapters, now, strict=True)
        if old.source.lines != new.source.lines
        for line in old.source.lines
    }
    done = Update()
    for path, content in contents.items():
        file, reason = course.root / path, ""
        if path in changed or content is None or content != _content(file):
            reason = "it was saved while its code ran; update again"
        elif not (file.stat().st_mode & stat.S_IWUSR and os.access(file, os.W_OK)):
            reason = "it is read-only"
        else:
            try:
                write_atomically(file, _edited(content.decode(), edits[path]).encode())
                done.mended += [edit.stale for edit in edits[path]]
            except OSError as error:
                reason = f"{error.strerror}; close any program that holds it open"
        if reason:
            done.unwritten.append(Problem(Place(path, 1), f"not updated: {reason}"))
    return done


def _content(file: Path) -> bytes | None:
    try:
        return file.read_bytes()
    except OSError:
        return None


def _edit(source: Source, stale: Stale) -> _Edit | None:
    ends = []
    for offset in stale.span:
        index = source.index(offset)
        line = source.lines[index]
        ends.append((line.place, offset - source.starts[index] - line.indent))
    if ends[0][0].path != ends[1][0].path:
        return None
    text = re.sub(rf"\n.{{0,{line.indent}}}", "\n", stale.replacement)
    return _Edit(ends[0], ends[1], text, stale)


def _edited(text: str, edits: list[_Edit]) -> str:
    starts = [int(text.startswith("\ufeff")), *(end.end() for end in LINE_END.finditer(text))]
    parts, position = [], 0
    for edit in sorted(edits, key=lambda edit: edit.start):
        start, end = (starts[place.line - 1] + column for place, column in (edit.start, edit.end))
        ending = LINE_END.search(text, start) or LINE_END.search(text)
        parts += [text[position:start], edit.text.replace("\n", ending[0] if ending else "\n")]
        position = end
    return "".join([*parts, text[position:]])
