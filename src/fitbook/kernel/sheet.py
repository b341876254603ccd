"""What the running block has shown so far, in order."""

import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from fitbook.kernel.records import Fault, Figure, Printed, Shown, Table

MAX_PRINTED_BYTES = 100_000
FLOOD = Fault("", "the block printed more than 100 kB and was stopped; print less")


class Flood(BaseException):
    """Not an Exception, so that `except Exception` in a printing loop does not hold it."""


@dataclass
class Sheet:
    overheard: Callable[[], str] = str  # what C code and child processes wrote since the last call
    draws: bool = True
    like: Sequence[Figure] = ()  # the figures whose layout the new ones must keep
    numbers_rows: bool = True  # whether a table shows row labels that only count its rows
    refusals: list[str] = field(default_factory=list)  # what a lesson cannot publish
    standard_error: str = ""
    size: int = 0
    _shown: list[Shown] = field(default_factory=list)
    _text: list[str] = field(default_factory=list)

    def write(self, text: str) -> None:
        text, room = self.overheard() + text, max(MAX_PRINTED_BYTES - self.size, 0)
        self._text.append(text[:room])
        self._count(text)

    def complain(self, text: str) -> None:
        self._count(text)
        self.standard_error += text

    def add(self, part: Shown) -> None:
        self.write("")
        self._count(part.text if isinstance(part, Printed | Table) else "")
        self._shown = [*self.shown(), part]
        self._text.clear()

    def shown(self) -> list[Shown]:
        text = printable("".join(self._text))
        return [*self._shown, Printed(text.removesuffix("\n") + "\n")] if text else self._shown

    def _count(self, text: str) -> None:
        self.size += len(text.encode(errors="replace"))
        if text and self.size > MAX_PRINTED_BYTES:
            raise Flood


current = Sheet()


class _Stream(io.TextIOBase):
    """One object for the whole page, because a logging handler holds on to the one that it met."""

    encoding = "utf-8"

    def __init__(self, send: Callable[[str], None]) -> None:
        self._send = send

    def write(self, text: str) -> int:
        self._send(text)
        return len(text)

    def writable(self) -> bool:
        return True


STDOUT = _Stream(lambda text: current.write(text))
STDERR = _Stream(lambda text: current.complain(text))


def printable(text: str) -> str:
    """Text that can stand in a Markdown file: no colour codes or control characters."""
    lines = re.sub(r"\x1b\[[0-9;]*m", "", text).split("\n")
    last_written = "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in lines)
    return re.sub(r"[\0-\x08\x0b-\x1f\ud800-\udfff]", lambda c: ascii(c[0])[1:-1], last_written)
