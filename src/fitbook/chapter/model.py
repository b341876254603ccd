"""What a chapter is made of. Spans are offsets into the chapter's `source.text`."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal
from urllib.parse import urlsplit

from fitbook.chapter.numbers import Number
from fitbook.chapter.source import Place, Problem, Source, Span

Kind = Literal["number", "formula", "text", "statement", "key"]


@dataclass(frozen=True)
class StatedOutput:
    span: Span
    text: str


@dataclass(frozen=True)
class Look:
    """How a block's code is set out."""

    source: str = "above"  # where it stands beside its result, in markdown-exec's words
    tabs: tuple[str, str] = ("Code", "Result")
    highlighting: tuple[tuple[str, str], ...] = ()  # options for the highlighter


@dataclass(frozen=True)
class Block:
    """A `python` fence, with snippets expanded, and the `output` fence after it."""

    span: Span
    place: Place
    prefix: str  # the indentation or quote marks that continue the fence's container
    code: str
    origins: tuple[Place, ...]  # one for each line of code
    output: StatedOutput | None = None
    alt: str = ""
    raises: str = ""
    warns: str = ""
    hide: bool = False
    notest: bool = False
    slider: tuple[str, str] | None = None  # the name, and the expression for its values
    vary: tuple[str, str] | None = None  # the same, for a question with fresh numbers
    checks: tuple[str, ...] = ()  # only an exercise's starter has them
    closed: tuple[str, ...] = ()  # the names that its answer may not use
    tolerance: float = 0.005
    look: Look = Look()

    @property
    def whole_span(self) -> Span:
        return self.span[0], (self.output or self).span[1]

    def origin(self, line: int) -> Place:
        return self.origins[line - 1] if 0 < line <= len(self.origins) else self.place


@dataclass(frozen=True)
class Formula:
    span: Span
    latex: str
    display: bool
    mathml: str


@dataclass(frozen=True)
class Claim:
    """A comment that ties the text before it to an expression."""

    kind: Kind
    span: Span  # the comment
    place: Place
    expression: str
    subject: Span  # what the comment speaks of; empty for a statement or a key
    numbers: tuple[Number, ...] = ()
    text: str = ""


@dataclass(frozen=True)
class Link:
    span: Span
    label: Span
    target: str

    @property
    def is_malformed(self) -> bool:
        try:
            urlsplit(self.target)
        except ValueError:
            return True
        return False

    @property
    def is_external(self) -> bool:
        return bool(re.match(r"[A-Za-z][\w+.-]*:|//", self.target))


@dataclass(frozen=True)
class Panel:
    """A `/// kind | title` block."""

    kind: str
    title: str
    opening: Span
    closing: Span

    def holds(self, offset: int) -> bool:
        return self.opening[0] <= offset < self.closing[1]


@dataclass(frozen=True)
class Option:
    marker: Span  # `- [x] `
    label: Span
    words: str  # the label without its comments
    quote_marks: tuple[Span, ...]  # the `> ` before each line of the explanation
    end: int
    right: bool
    key: Claim | None


@dataclass(frozen=True)
class Answer:
    """The line `Answer: N<!--= expr --> ± tolerance unit` of a number question."""

    span: Span
    claim: Claim
    tolerance: Decimal
    tolerance_span: Span
    unit: str
    mistakes: tuple[tuple[Panel, Claim], ...] = ()  # each with its wrong number


@dataclass(frozen=True)
class Question:
    panel: Panel
    options: tuple[Option, ...] = ()
    answer: Answer | None = None
    claims: tuple[Claim, ...] = ()
    varied: Block | None = None  # the block that gives it fresh numbers

    @property
    def asked(self) -> Span:
        """The text that a learner sees before answering, with any options."""
        return self.panel.opening[1], self.answer.span[0] if self.answer else self.panel.closing[0]


@dataclass(frozen=True)
class Mistake:
    panel: Panel
    block: Block


@dataclass(frozen=True)
class Exercise:
    panel: Panel
    starter: Block
    solutions: tuple[Block, ...]
    mistakes: tuple[Mistake, ...] = ()
    requirements: tuple[Panel, ...] = ()  # each has its expression as its title

    @property
    def solution(self) -> Block:
        """The one that sets the expected results."""
        return self.solutions[0]

    @property
    def blocks(self) -> tuple[Block, ...]:
        return self.starter, *self.solutions, *(mistake.block for mistake in self.mistakes)

    @property
    def notes(self) -> tuple[Panel, ...]:
        """The author's words for a wrong answer, in the order in which the grader counts them."""
        return *self.requirements, *(mistake.panel for mistake in self.mistakes)


Part = Block | Claim | Panel  # what has a step; that of a task's panel ends the task


@dataclass(frozen=True)
class Settings:
    timeout: float = 60
    checked: bool = True
    lab: bool = False
    browser: bool = True  # whether readers can run its blocks


@dataclass(frozen=True, eq=False)
class Chapter:
    path: str
    source: Source
    body_start: int = 0  # where the front matter ends
    settings: Settings = Settings()
    blocks: tuple[Block, ...] = ()
    claims: tuple[Claim, ...] = ()
    givens: tuple[Span, ...] = ()
    formulas: tuple[Formula, ...] = ()
    links: tuple[Link, ...] = ()
    panels: tuple[Panel, ...] = ()
    questions: tuple[Question, ...] = ()
    exercises: tuple[Exercise, ...] = ()
    diagrams: tuple[Place, ...] = ()  # its Mermaid fences, which not every project can draw
    problems: tuple[Problem, ...] = ()
    code_is_sound: bool = True  # False if a problem means that not all of it runs as written
