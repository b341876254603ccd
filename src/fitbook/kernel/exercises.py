"""Prove an exercise: its solutions pass, and its starter and its mistakes do not."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from fitbook.kernel.grading import Task, matches, review
from fitbook.kernel.records import Fault, Outcome, Step


@dataclass
class Proof:
    """One exercise's runs, which come in this order: starter, solution, then the others."""

    task: Task
    starter: Outcome
    expected: dict[str, Any] = field(default_factory=dict)
    mistakes: list[dict[str, Any]] = field(default_factory=list)

    def judged(self, step: Step, outcome: Outcome) -> Outcome:
        if step.kind == "mistake":
            # It may well raise or warn, and nobody sees what it shows.
            kept = tuple(f for f in outcome.faults if not f.kind or f.kind == "SyntaxError")
            outcome, faults = Outcome(answers=outcome.answers, faults=kept), self._mistake(outcome)
        elif outcome.error:
            return outcome
        else:
            faults = (
                self._solution(outcome) if step.kind == "exercise" else self._other_way(outcome)
            )
        return replace(outcome, faults=(*outcome.faults, *(Fault("", fault) for fault in faults)))

    def _complaints(self, outcome: Outcome) -> list[str]:
        rules = self.task["requires"]
        found = review(outcome.answers, self.task, self.expected, [])
        return [
            f"`{rules[item]}` is not True." if isinstance(item, int) else item for item in found
        ]

    def _solution(self, solution: Outcome) -> Iterator[str]:
        self.expected, tolerance = solution.answers, self.task["tolerance"]
        for complaint in self._complaints(solution):
            yield f"the solution does not pass the starter's check=, because {complaint}"
        for check, wanted in self.expected.items():
            if isinstance(wanted, float) and 1e-9 < abs(wanted) <= tolerance:
                yield f"0 would pass for {check}; give a smaller tolerance="
        if not self._complaints(self.starter):
            yield "the untouched starter already passes; leave something to do"
        if (error := self.starter.error) and error.kind in ("SyntaxError", "IndentationError"):
            yield f"the starter is not valid Python ({error}); use ..."

    def _other_way(self, other: Outcome) -> Iterator[str]:
        for complaint in self._complaints(other) if self.expected else ():
            yield f"this solution is refused: {complaint}"

    def _mistake(self, mistake: Outcome) -> Iterator[str]:
        if not self.expected:
            return  # the solution's own failure says enough
        tolerance = self.task["tolerance"]
        if not self._complaints(mistake):
            yield "this mistake passes; tighten the tolerance, add a require, or change the task"
        elif matches(mistake.answers, self.starter.answers, tolerance):
            yield "this mistake has the starter's results, so the starter would get its words"
        elif any(matches(mistake.answers, other, tolerance) for other in self.mistakes):
            yield "this mistake has the results of one above it, so its words would never show"
        self.mistakes.append(mistake.answers)
