"""What goes to the process that runs a page, and what comes back. All of it survives JSON."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, Literal

from fitbook.kernel.grading import Task


@dataclass(frozen=True)
class Step:
    """Holds no prose and no line numbers, so that editing the text reruns nothing."""

    kind: Literal["block", "claim", "vary", "exercise", "solution", "mistake", "leave"]
    code: str = ""
    raises: str = ""
    warns: str = ""
    hidden: bool = False
    settings: tuple[str, str] | None = None  # a name, and the expression for its values
    claims: tuple[str, ...] = ()  # those to work out at each setting of a question
    task: Task | None = None


@dataclass(frozen=True)
class Fault:
    kind: str  # the name of an exception or a warning; empty for a rule of ours
    message: str
    line: int = 0  # within the block; 0 if unknown

    def __str__(self) -> str:
        return ": ".join(part for part in (self.kind, self.message) if part)


UNSEEDED = Fault(
    "",
    "this draws from an unseeded random generator; "
    "pass random_state= or a seed, or, without n_jobs=, call numpy.random.seed first",
)


@dataclass(frozen=True)
class Printed:
    text: str


@dataclass(frozen=True)
class Table:
    text: str
    html: str


@dataclass(frozen=True)
class Figure:
    format: Literal["svg", "webp"]
    base64: str
    width: int
    height: int
    legible_width: int  # narrower than this many pixels, its smallest text is too small to read
    boxes: list[list[float]]  # where each of its axes stands
    limits: list[list[float]]  # and what each spans
    is_photo: bool  # its lightness means something, so dark mode must not invert it

    @property
    def data_url(self) -> str:
        return f"data:image/{'svg+xml' if self.format == 'svg' else 'webp'};base64,{self.base64}"


Shown = Printed | Table | Figure


@dataclass(frozen=True)
class Claimed:
    """What a claim's expression came to."""

    plain: Any  # as `grading.plain` gives it
    text: str


@dataclass(frozen=True)
class Outcome:
    shown: tuple[Shown, ...] = ()
    warnings: tuple[Fault, ...] = ()  # those that the block is meant to give
    error: Fault | None = None  # what ended the code, expected or not
    faults: tuple[Fault, ...] = ()  # everything that fails the check
    claimed: Claimed | None = None
    answers: dict[str, Any] = field(default_factory=dict)  # an exercise's checks, and their values
    setting: str = ""  # the slider's value in this run
    frames: tuple["Outcome", ...] = ()  # a run for each of the slider's values
    # For each other setting of a question, what each of its claims came to, as Claimed's fields.
    variants: dict[str, list[list[Any]]] = field(default_factory=dict)
    numbers: dict[str, float] = field(default_factory=dict)  # what the block made, by expression
    files: tuple[str, ...] = ()  # those of data/ and snippets/ that it read
    read_elsewhere: bool = False  # whether it read a file whose changes the cache would not see

    @property
    def figures(self) -> list[Figure]:
        return [part for part in self.shown if isinstance(part, Figure)]

    @property
    def text(self) -> str:
        """What the `output` fence must state."""
        parts = [part for part in self.shown if not isinstance(part, Figure)]
        runs = groupby(parts, key=lambda part: isinstance(part, Printed))
        texts = [("" if printed else "\n").join(p.text for p in run) for printed, run in runs]
        return "\n".join(filter(None, map(tidy, texts)))

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Outcome":
        nested: dict[str, Any] = {
            "shown": tuple(map(_shown_from_json, data["shown"])),
            "warnings": tuple(Fault(**warning) for warning in data["warnings"]),
            "error": data["error"] and Fault(**data["error"]),
            "faults": tuple(Fault(**fault) for fault in data["faults"]),
            "claimed": data["claimed"] and Claimed(**data["claimed"]),
            "frames": tuple(map(cls.from_json, data["frames"])),
            "files": tuple(data["files"]),
        }
        return cls(**data | nested)


def _shown_from_json(data: dict[str, Any]) -> Shown:
    return (
        Figure(**data) if "format" in data else Table(**data) if "html" in data else Printed(**data)
    )


def tidy(text: str) -> str:
    """Printed text without the white space that an editor or Markdown would not keep."""
    return "\n".join(line.expandtabs().rstrip() for line in text.split("\n")).strip("\n")
