"""Prove a question's key, at each of its settings."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from fitbook.chapter.model import Answer, Chapter, Claim, Question
from fitbook.chapter.source import Problem, Span
from fitbook.chapter.unchecked import Unchecked
from fitbook.check.claims import claim_problems
from fitbook.check.stale import Stale
from fitbook.kernel.grading import leaves
from fitbook.kernel.records import Claimed
from fitbook.run.pages import Outcomes

Values = dict[Claim, Claimed]


@dataclass(frozen=True)
class Variant:
    """A question at one of its settings."""

    setting: str
    values: Values
    edits: tuple[tuple[Span, str], ...] = ()  # those that make the text state this setting
    problems: tuple[Problem, ...] = ()

    def value(self, claim: Claim) -> object:
        """A claim's single value, or None if it has none."""
        values = leaves(self.values[claim].plain) if claim in self.values else []
        return values[0] if len(values) == 1 else None

    def goal(self, claim: Claim) -> float:
        """What a learner would type for a claimed number."""
        number, result = claim.numbers[0], self.value(claim)
        return (
            number.scaled(result) if isinstance(result, int | float) else float(number.value or 0)
        )

    def text(self, span: Span, source: str) -> str:
        parts, position = [], span[0]
        for (start, end), new in self.edits:
            if span[0] <= start < span[1]:
                parts += [source[position:start], new]
                position = end
        return "".join([*parts, source[position : span[1]]])


def variants_of(chapter: Chapter, question: Question, outcomes: Outcomes) -> list[Variant]:
    """The written one first."""
    ran = {claim: outcomes[claim].claimed for claim in question.claims if claim in outcomes}
    variants = [Variant("", {claim: value for claim, value in ran.items() if value})]
    others = (
        outcomes[question.varied].variants
        if question.varied and question.varied in outcomes
        else {}
    )
    for setting, results in others.items():
        values = {c: Claimed(*result) for c, result in zip(question.claims, results, strict=True)}
        found = [p for c, value in values.items() for p in claim_problems(chapter, c, value, None)]
        edits = sorted((p.span, p.replacement) for p in found if isinstance(p, Stale))
        problems = tuple(p for p in found if not isinstance(p, Stale | Unchecked))
        variants.append(Variant(setting, values, tuple(edits), problems))
    return variants


def question_problems(
    chapter: Chapter, question: Question, variants: list[Variant]
) -> Iterator[Problem]:
    """Of the settings that have any, only the first reports its problems."""
    asked: dict[str, str] = {}
    for variant in variants:
        problems = [*variant.problems, *_key_problems(chapter, question, variant)]
        if question.varied:
            problems += _inexact_givens(question, variant)
            words = variant.text(question.asked, chapter.source.text)
            if asked.setdefault(words, variant.setting) != variant.setting:
                message = f"this reads the same as {asked[words] or 'the written setting'}"
                problems.append(Problem(question.varied.place, message))
        if problems:
            where = f"at {variant.setting}: " if variant.setting else ""
            yield from (replace(problem, message=where + problem.message) for problem in problems)
            return


def _key_problems(chapter: Chapter, question: Question, variant: Variant) -> Iterator[Problem]:
    for option in question.options:
        if option.key and variant.value(option.key) is (not option.right):
            mark, code = "right" if option.right else "wrong", f"`{option.key.expression}`"
            yield Problem(
                option.key.place, f"this option is marked {mark}, but {code} is {not option.right}"
            )
    if question.varied and variant.edits:
        text = chapter.source.text
        labels = [variant.text(o.label, text).partition("<!--")[0] for o in question.options]
        if len(set(labels)) < len(
            {text[slice(*o.label)].partition("<!--")[0] for o in question.options}
        ):
            yield Problem(question.varied.place, "two options of this question read the same")
    if question.answer:
        yield from _answer_problems(question.answer, variant)


def _answer_problems(answer: Answer, variant: Variant) -> Iterator[Problem]:
    number, result = answer.claim.numbers[0], variant.value(answer.claim)
    if not isinstance(result, int | float) or not math.isfinite(result):
        return
    goal, slack = variant.goal(answer.claim), float(answer.tolerance) + 1e-9
    miss = abs(goal - round(goal, number.places))
    if miss > slack and (variant.setting or number.agrees_with(result)):
        message = f"the stated answer would be marked wrong: it is {miss:.2g} from the result"
        yield Problem(answer.claim.place, f"{message}; widen the tolerance")
    taken = [goal]
    for _, claim in answer.mistakes:
        if claim in variant.values:
            if any(abs(variant.goal(claim) - other) <= 2 * slack for other in taken):
                message = "this mistake is too near the answer, or one above it, to be told apart"
                yield Problem(claim.place, message)
            taken.append(variant.goal(claim))


def _inexact_givens(question: Question, variant: Variant) -> Iterator[Problem]:
    """The learner works from what the question shows, so that must be what the key was made of."""
    for claim in question.claims if question.answer else ():
        if claim.span[0] < question.asked[1] and claim in variant.values:
            numbers = [number for number in claim.numbers if not number.script]
            values = leaves(variant.values[claim].plain)
            for number, value in zip(reversed(numbers), reversed(values), strict=False):
                shown = number.scaled(value) if isinstance(value, float) else 0
                if abs(shown - round(shown, number.places)) > 1e-9:
                    message = f"the question would show {shown:.10g} rounded; round it in the block"
                    yield Problem(claim.place, message)
