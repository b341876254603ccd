"""The one verdict on a chapter that the build, pytest and the command line all report."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from fitbook.chapter.model import Block, Chapter, Claim, Exercise, Question
from fitbook.chapter.source import Problem
from fitbook.chapter.unchecked import inputs_at, inputs_of
from fitbook.check.advice import advised, block_fault, claim_fault
from fitbook.check.claims import claim_problems
from fitbook.check.outputs import block_problems
from fitbook.check.questions import Variant, question_problems, variants_of
from fitbook.kernel.grading import leaves, sketch
from fitbook.kernel.records import Outcome
from fitbook.run.inputs import Inputs
from fitbook.run.pages import Outcomes


@dataclass(frozen=True)
class Verdict:
    chapter: Chapter
    outcomes: Outcomes
    problems: tuple[Problem, ...]
    inputs: Inputs  # the files in data/ and snippets/, as they were when the page ran
    variants: dict[Question, list[Variant]]

    @property
    def files(self) -> list[str]:
        """The inputs that a learner needs: those that visible code reads."""
        shown = [block for block in self.chapter.blocks if not block.hide]
        return sorted({name for b in shown for name in self.outcomes.get(b, Outcome()).files})

    @property
    def code_failed(self) -> bool:
        return not self.chapter.code_is_sound or any(o.faults for o in self.outcomes.values())

    def mistaken_results(self, exercise: Exercise) -> list[dict[str, Any]]:
        return [
            sketch(self.outcomes.get(mistake.block, Outcome()).answers)
            for mistake in exercise.mistakes
        ]

    def counts(self) -> Counter[str]:
        chapter, ran = self.chapter, self.outcomes
        wrong = {mistake.block for exercise in chapter.exercises for mistake in exercise.mistakes}
        blocks = [ran[block] for block in chapter.blocks if block in ran and block not in wrong]
        values = 0
        for claim in chapter.claims:
            claimed = ran[claim].claimed if claim in ran else None
            if claimed and claim.kind not in ("statement", "key"):
                values += len(leaves(claimed.plain)) if claim.kind == "formula" else 1
        return Counter(
            page=1,
            block=len(blocks),
            output=sum(bool(outcome.text) for outcome in blocks),
            figure=sum(len(outcome.figures) for outcome in blocks),
            slider=sum(bool(outcome.frames) for outcome in blocks),
            value=values,
            statement=sum(claim.kind in ("statement", "key") for claim in chapter.claims),
            question=len(chapter.questions),
            exercise=len(chapter.exercises),
            mistake=sum(panel.kind == "mistake" for panel in chapter.panels),
            variant=sum(len(found) for found in self.variants.values() if len(found) > 1),
            given=len(chapter.givens),
        )


def judge(chapter: Chapter, outcomes: Outcomes, inputs: Inputs | None = None) -> Verdict:
    problems = [*chapter.problems, *_step_problems(chapter, outcomes)]
    variants = {
        question: variants_of(chapter, question, outcomes) for question in chapter.questions
    }
    for question in chapter.questions:
        problems += question_problems(chapter, question, variants[question])
    verdict = Verdict(chapter, outcomes, (), inputs or {}, variants)
    problems = list(advised(problems, outcomes, code_failed=verdict.code_failed))
    return replace(verdict, problems=in_order(problems))


def in_order(problems: Iterable[Problem]) -> tuple[Problem, ...]:
    """File by file, with what stops the code first."""
    return tuple(
        sorted(dict.fromkeys(problems), key=lambda p: (p.place.path, not p.is_cause, p.place))
    )


def _step_problems(chapter: Chapter, outcomes: Outcomes) -> Iterator[Problem]:
    inputs = inputs_of(chapter)
    broken = False
    for part, outcome in outcomes.items():
        # After a failure, a NameError is most likely a name that the block did not get to set.
        faults = [f for f in outcome.faults if not (broken and f.kind == "NameError")]
        if isinstance(part, Block):
            yield from (block_fault(part, fault) for fault in faults)
            yield from block_problems(chapter, part, outcome)
            broken |= outcome.error in outcome.faults
        elif isinstance(part, Claim):
            yield from (claim_fault(chapter, part, fault) for fault in faults)
            if outcome.claimed:
                yield from claim_problems(
                    chapter, part, outcome.claimed, inputs_at(chapter, part.span[0], inputs)
                )
        else:
            yield from (chapter.source.problem(part.closing[0], str(f)) for f in faults)


def in_words(counts: Counter[str], nouns: Iterable[str]) -> str:
    parts = [f"{counts[n]:,} {n}{'s' * (counts[n] != 1)}" for n in nouns if counts[n]]
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
