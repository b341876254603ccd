"""Compare what the text claims with what its expressions came to."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from fitbook.chapter.model import Chapter, Claim
from fitbook.chapter.numbers import Number
from fitbook.chapter.source import Problem
from fitbook.chapter.surroundings import LONGER_NUMBER, around
from fitbook.chapter.unchecked import unchecked
from fitbook.check.stale import Stale
from fitbook.kernel.grading import leaves
from fitbook.kernel.records import Claimed

_LARGEST_SHARE = 3  # above 300%, the expression was most likely multiplied by 100 already
_MARKUP = re.compile(r"[`*\\]|<[A-Za-z/!]|&#?\w+;|\]\(|\$.*\$|(?<!\w)_.*_(?!\w)")
_PLAIN_WORDS = re.compile(r"(?:[^\W_]|(?<=[^\W_])_(?=[^\W_])|[-−–+ .,;:!?%/()'’\"=°₦€£])+")


def claim_problems(
    chapter: Chapter, claim: Claim, value: Claimed, inputs: set[Decimal] | None
) -> Iterator[Problem]:
    values, code = leaves(value.plain), f"`{claim.expression}`"
    if any(isinstance(item, float) and not math.isfinite(item) for item in values):
        yield Problem(claim.place, f"{code} is {value.text}; NaN and infinity prove nothing")
    elif claim.kind in ("statement", "key"):
        if len(values) != 1 or not isinstance(values[0], bool):
            yield Problem(claim.place, f"{code} must be True or False, but it is {value.text}")
        elif claim.kind == "statement" and not values[0]:
            yield Problem(claim.place, f"{code} is False; rewrite the sentence to say what is true")
    elif claim.kind == "text" and not (claim.numbers and type(value.plain) in (int, float)):
        yield from _text_problems(chapter, claim, value.text, isinstance(value.plain, float))
    elif not all(type(item) in (int, float) and abs(item) < 1e300 for item in values):
        yield Problem(claim.place, f"{code} must be a number, but it is {value.text}")
    else:
        yield from _number_problems(chapter, claim, values, inputs)


def _text_problems(
    chapter: Chapter, claim: Claim, actual: str, unrounded: bool
) -> Iterator[Problem]:
    in_code = chapter.source.text[claim.subject[0] - 1] == "`"
    if " ".join(claim.text.split()) == actual:
        if not in_code and _MARKUP.search(actual):
            yield Problem(claim.place, f"in bold, {actual} would turn into markup; use a code span")
        return
    message = f"the text says {claim.text}, but `{claim.expression}` is {actual}"
    stays_text = not re.search("[`|]", actual) if in_code else _PLAIN_WORDS.fullmatch(actual)
    if unrounded or not actual or not stays_text:
        yield Problem(claim.place, f"{message}; correct it by hand")
    else:
        yield Stale(claim.place, message, claim.subject, actual, claim.text, actual, claim)


def _number_problems(
    chapter: Chapter, claim: Claim, values: list[float], inputs: set[Decimal] | None
) -> Iterator[Problem]:
    numbers = [number for number in claim.numbers if not number.script]
    if not 0 < len(values) <= len(numbers):
        counts = f"{len(values)} values, but the text before it has {len(numbers)}"
        yield Problem(claim.place, f"`{claim.expression}` gives {counts}")
        return
    covered = numbers[-len(values) :]
    loose = [(number.span[0], number) for number in claim.numbers if number not in covered]
    if covered[0].after_a_comma:
        covered[0] = replace(covered[0], doubt=LONGER_NUMBER)
    for number, result in zip(covered, values, strict=True):
        if not number.agrees_with(result):
            yield _wrong_number(chapter, claim, number, result, alone=len(values) == 1)
        elif number.doubt:
            yield chapter.source.problem(number.span[0], f"{number} is not checked: {number.doubt}")
    if chapter.settings.checked:
        yield from unchecked(chapter.source, loose, inputs)


def _wrong_number(
    chapter: Chapter, claim: Claim, number: Number, result: float, *, alone: bool
) -> Problem:
    place = chapter.source.place(number.span[0])
    message = f"the text says {number}, but `{claim.expression}` is {result:.10g}"
    if doubt := _why_not_rewrite(chapter.source.text, claim, number, result, alone):
        return Problem(place, f"{message}; {doubt}")
    new = number.restated(result, minus="-" if claim.kind == "formula" else "−")
    return Stale(place, message, number.span, new, str(number), new, claim)


def _why_not_rewrite(text: str, claim: Claim, number: Number, result: float, alone: bool) -> str:
    """Where swapping the digits would pass the check, and leave nonsense for the reader."""
    start, end = number.span
    before = text[max(0, start - 12) : start]
    in_formula = claim.kind == "formula"
    if number.doubt:
        return number.doubt
    if result < 0 and not number.sign and re.search(r"[-+−–—]\s*$", around(number.span, text)[0]):
        return "a minus between two terms is not part of the number, so mend the sign by hand"
    if number.percent and abs(result) > _LARGEST_SHARE:
        return "a percentage is checked against a share, such as 0.94 for 94%"
    if number.value and result and not re.search("[1-9]", number.restated(result, "-")):
        return "with so few decimals that would read as zero; write more of them"
    tail = alone and re.search(r"[0-9] ?/ ?$|\}\{$", before)
    if number.value is None or tail or (in_formula and text[end : end + 1] == "^"):
        return "that is only a part of a longer number or a fraction, so correct it by hand"
    return ""
