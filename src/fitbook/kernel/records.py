"""What goes to the process that runs a page, and what comes back. All of it survives JSON."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal


@dataclass(frozen=True)
class Step:
    """Holds no prose and no line numbers, so that editing the text reruns nothing."""

    kind: Literal["block", "claim", "exercise", "leave"]
    code: str = ""
    raises: str = ""
    hidden: bool = False
    slider: tuple[str, str] | None = None
    starter: str = ""
    checks: tuple[str, ...] = ()
    tolerance: float = 0


@dataclass(frozen=True)
class Fault:
    kind: str  # the name of an exception or a warning; empty for a rule of ours
    message: str
    line: int = 0  # within the block; 0 if unknown

    def __str__(self) -> str:
        return ": ".join(part for part in (self.kind, self.message) if part)


@dataclass(frozen=True)
class Figure:
    format: Literal["svg", "webp"]
    base64: str
    width: int
    height: int
    legible_width: int  # narrower than this many pixels, its smallest text is too small to read
    boxes: list[list[float]]  # where each of its axes stands
    limits: list[list[float]]  # and what each spans


@dataclass(frozen=True)
class Claimed:
    """What a claim's expression came to."""

    plain: Any  # as `grading.plain` gives it
    text: str


@dataclass(frozen=True)
class Outcome:
    printed: str = ""
    table_text: str = ""
    table_html: str = ""
    figures: tuple[Figure, ...] = ()
    error: Fault | None = None  # what ended the code, expected or not
    faults: tuple[Fault, ...] = ()  # everything that fails the check
    claimed: Claimed | None = None
    answers: dict[str, Any] = field(default_factory=dict)  # an exercise's checks, and their values
    setting: str = ""  # the slider's value in this run
    frames: tuple["Outcome", ...] = ()  # a run for each of the slider's values

    def followed_by(self, later: "Outcome") -> "Outcome":
        """With whatever went wrong in work that belongs to the same block."""
        return replace(self, error=self.error or later.error, faults=self.faults + later.faults)

    @property
    def text(self) -> str:
        """What the `output` fence must state."""
        return "\n".join(part for part in (self.printed, self.table_text) if part)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Outcome":
        nested: dict[str, Any] = {
            "figures": tuple(Figure(**figure) for figure in data["figures"]),
            "error": data["error"] and Fault(**data["error"]),
            "faults": tuple(Fault(**fault) for fault in data["faults"]),
            "claimed": data["claimed"] and Claimed(**data["claimed"]),
            "frames": tuple(map(cls.from_json, data["frames"])),
        }
        return cls(**data | nested)


def tidy(text: str) -> str:
    """Printed text without the white space that an editor or Markdown would not keep."""
    return "\n".join(line.expandtabs().rstrip() for line in text.split("\n")).strip("\n")
