"""Lines of text that remember which file they came from, so that every problem has an address."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

MAX_FILE_BYTES = 2_000_000
LINE_END = re.compile(r"\r\n|\r|\n")

Span = tuple[int, int]


class Place(NamedTuple):
    path: str  # relative to the course root, with forward slashes
    line: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"


@dataclass(frozen=True)
class Problem:
    place: Place
    message: str
    is_cause: bool = field(default=False, kw_only=True)  # the code fails, so others may follow

    def __str__(self) -> str:
        return inert(f"{self.place}: {self.message}")

    def annotation(self) -> str:
        """The workflow command that makes GitHub show the problem on its line."""
        file = re.sub(r"[%\r\n:,]", _percent_encoded, self.place.path)
        message = re.sub(r"[%\r\n]", _percent_encoded, self.message)
        return f"::error file={file},line={self.place.line}::{message}"


def inert(text: str) -> str:
    """Safe for a log: GitHub Actions obeys a line that starts with `::` or holds `##[`."""
    return re.sub(r"(?m)^\s*:(?=:)|##(?=\[)", r"\g<0> ", text)


def _percent_encoded(character: re.Match[str]) -> str:
    return f"%{ord(character[0]):02X}"


class SourceError(Exception):
    """A mistake in a chapter that ends the reading of one construct, or of one file."""

    def __init__(self, place: Place, message: str) -> None:
        super().__init__(f"{place}: {message}")
        self.problem = Problem(place, message)


class Line(NamedTuple):
    text: str
    place: Place
    indent: int = 0  # characters that an include put in front of the file's own text


class Source:
    """Lines joined into one text, with the way back from an offset to its line."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.text = "".join(f"{line.text}\n" for line in lines)
        self.starts = [0, *accumulate(len(line.text) + 1 for line in lines)]

    def index(self, offset: int) -> int:
        return min(bisect_right(self.starts, offset), len(self.lines)) - 1

    def place(self, offset: int) -> Place:
        return self.lines[self.index(offset)].place

    def prefix_at(self, offset: int) -> str:
        """What stands before the offset on its line."""
        return self.text[self.starts[self.index(offset)] : offset]

    def problem(self, offset: int, message: str) -> Problem:
        return Problem(self.place(offset), message)


def read_lines(root: Path, path: str) -> list[Line]:
    try:
        if (root / path).stat().st_size > MAX_FILE_BYTES:
            raise SourceError(Place(path, 1), "the file is larger than 2 MB; split it")
        text = (root / path).read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError as error:
        place = Place(path, error.object.count(b"\n", 0, error.start) + 1)
        raise SourceError(place, "the file is not UTF-8; save it again as UTF-8") from None
    except OSError as error:
        raise SourceError(Place(path, 1), f"the file cannot be read: {error.strerror}") from None
    texts = LINE_END.split(text)
    if len(texts) > 1 and not texts[-1]:
        texts.pop()
    return [Line(text, Place(path, number)) for number, text in enumerate(texts, 1)]


def blank_out(text: str, spans: Sequence[Span]) -> str:
    """Hide sorted spans from later scans. They become line ends, so nothing reads across them."""
    parts, position = [], 0
    for start, end in spans:
        parts += [text[position:start], "\n" * (end - start)]
        position = end
    return "".join([*parts, text[position:]])
