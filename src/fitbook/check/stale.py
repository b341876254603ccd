"""A problem that `fitbook update` can mend."""

from dataclasses import dataclass

from fitbook.chapter.model import Block, Claim
from fitbook.chapter.source import Problem, Span


@dataclass(frozen=True)
class Stale(Problem):
    span: Span
    replacement: str
    old: str
    new: str
    part: Block | Claim
