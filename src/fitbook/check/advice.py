"""Make a page's problems easier to act on: causes first, and a way out where the run shows one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from fitbook.chapter.code import names_set_by
from fitbook.chapter.model import Block, Chapter, Claim
from fitbook.chapter.source import Problem
from fitbook.chapter.unchecked import Unchecked
from fitbook.check.stale import Stale
from fitbook.kernel.records import Fault
from fitbook.run.pages import Outcomes

_MAX_OFFERS = 3


def advised(
    problems: Sequence[Problem], outcomes: Outcomes, *, code_failed: bool
) -> Iterator[Problem]:
    stale = [problem for problem in problems if isinstance(problem, Stale)]
    for problem in problems:
        if isinstance(problem, Unchecked):
            yield _with_offers(problem, outcomes)
        elif not isinstance(problem, Stale):
            yield problem
        elif not code_failed:
            first, *rest = problem.message.split("\n")
            yield replace(problem, message="\n".join([f"{first}; run `fitbook update`", *rest]))
    if stale and code_failed:  # they may all follow from the failure, so one line is enough
        others = f", and {len(stale) - 1} more are stale" * (len(stale) > 1)
        first = stale[0].message.partition("\n")[0].partition(":")[0]
        yield Problem(stale[0].place, f"{first}{others}; mend the code first")


def _with_offers(problem: Unchecked, outcomes: Outcomes) -> Problem:
    made: dict[str, float] = {}
    for part, outcome in outcomes.items():
        if isinstance(part, Block) and part.span[1] < problem.offset:
            for expression, value in outcome.numbers.items():
                made.pop(expression, None)  # so that the latest comes last
                made[expression] = value
    equal = [f"<!--= {e} -->" for e in reversed(made) if problem.number.agrees_with(made[e])]
    if not equal:
        return problem
    offers = " or ".join(equal[:_MAX_OFFERS])
    message = f"unchecked number {problem.number}: if it is that result, follow it with {offers}"
    return replace(problem, message=message)


def claim_fault(chapter: Chapter, claim: Claim, fault: Fault) -> Problem:
    missing = re.match(r"name '(\w+)'", fault.message) if fault.kind == "NameError" else None
    for block in chapter.blocks:
        if missing and block.span[0] > claim.span[0] and missing[1] in names_set_by(block.code):
            message = (
                f"a claim sees only the code above it, and `{missing[1]}` is set at {block.place}; "
                "move the sentence below that, or work the value out in a { hide } block above"
            )
            return Problem(claim.place, message, is_cause=True)
    return Problem(claim.place, f"`{claim.expression}`: {fault}", is_cause=True)


def block_fault(block: Block, fault: Fault) -> Problem:
    place, message = block.origin(fault.line), str(fault)
    if fault.kind == "FileNotFoundError":
        message += '; a page sees only data/ and snippets/, as in "data/cars.csv"'
    elif fault.kind == "ModuleNotFoundError":
        message += "; install it, or, if it is your own, write `from snippets import helper`"
    elif fault.kind.endswith("Warning"):
        first = message.partition("\n")[0].rstrip(".:")
        message = f'{first}; mend its cause, or teach it with {{ warns="{fault.kind}" }}'
    included = f" (included by {block.place})" if place.path != block.place.path else ""
    return Problem(place, message.replace("\n", "\n    ") + included, is_cause=True)
