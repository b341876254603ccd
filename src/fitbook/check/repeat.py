"""Confirm new values by a second, fresh run. A result that cannot repeat must not be written."""

import math
import re
import sys
from collections.abc import Sequence
from dataclasses import replace

from fitbook.chapter.model import Block, Chapter, Claim
from fitbook.check.course import Course
from fitbook.check.outputs import difference
from fitbook.check.stale import Stale
from fitbook.check.verdict import Verdict, judge
from fitbook.kernel.grading import leaves
from fitbook.kernel.records import Fault, Outcome
from fitbook.run.pages import Progress

_CAUSES = {
    r"cross_validate|cv_results_|verbose": "it holds the time that a fit took; leave that out",
    r"\btime\b|timeit|perf_counter|\.now\(|today": "it reads the clock; leave the time out",
    r"multiprocessing|concurrent|[Tt]hread|parallel_": "its workers race, or have no random_state",
    r"urandom|uuid|secrets": "it draws on the system's randomness; use a seeded generator",
    r"getpid|getcwd|\.cwd|tempfile|resolve\(|abspath|\bid\(": "it names a process or a folder",
}


def confirmed(course: Course, verdicts: Sequence[Verdict], progress: Progress) -> list[Verdict]:
    """The verdicts, with a fault on each part that is to be written and came out differently."""
    chapters = [verdict.chapter for verdict in verdicts if _to_be_written(verdict)]
    course.forget_results(chapters)
    again = {verdict.chapter: verdict for verdict in course.check(chapters, progress)}
    compared = [_compared(v, again[v.chapter]) if v.chapter in again else v for v in verdicts]
    course.forget_results(verdict.chapter for verdict in compared if verdict.code_failed)
    return compared


def _to_be_written(verdict: Verdict) -> set[Block | Claim]:
    return {problem.part for problem in verdict.problems if isinstance(problem, Stale)}


def _compared(first: Verdict, second: Verdict) -> Verdict:
    if second.code_failed:
        return second
    outcomes = dict(second.outcomes)
    for part in _to_be_written(first) | _to_be_written(second):
        if change := _change(first.outcomes[part], outcomes[part]):
            cause = _likely_cause(first.chapter, part)
            if first.inputs != second.inputs:
                cause = "a file in data/ or snippets/ was saved meanwhile; update again"
            fault = Fault(
                "", f"this differs from run to run, most likely because {cause}\n{change}"
            )
            outcomes[part] = replace(outcomes[part], faults=(fault,))
        elif path := _path_into_python(outcomes[part].text):
            fault = Fault("", f"{path} is a path on this machine, and on no other; leave it out")
            outcomes[part] = replace(outcomes[part], faults=(fault,))
    return judge(second.chapter, outcomes, second.inputs)


def _change(first: Outcome, second: Outcome) -> str:
    if first.claimed and second.claimed:
        one, other = leaves(first.claimed.plain), leaves(second.claimed.plain)
        same = len(one) == len(other) and all(map(_same, one, other))
        return "" if same else difference(first.claimed.text, second.claimed.text)
    return difference(first.text, second.text)


def _path_into_python(text: str) -> str | None:
    """A second run here would print it again, but no other machine would."""
    folders = "|".join(map(re.escape, (sys.prefix, sys.base_prefix)))
    path = re.search(rf"(?<![\w.])(?:{folders})[/\\](?i:lib|bin|scripts)[^\s'\"]*", text)
    return path[0] if path else None


def _same(one: object, other: object) -> bool:
    if isinstance(one, float) and isinstance(other, float):
        return math.isclose(one, other, abs_tol=1e-12)  # the order of a sum may vary
    return one == other


def _likely_cause(chapter: Chapter, part: Block | Claim) -> str:
    above = [block.code for block in chapter.blocks if block.span[0] <= part.span[0]]
    nearest_first = [part.expression if isinstance(part, Claim) else "", *reversed(above)]
    causes = (
        cause for code in nearest_first for sign, cause in _CAUSES.items() if re.search(sign, code)
    )
    return next(causes, "it depends on the clock, the machine or an unseeded generator")
