"""Read a comment: a claim on what stands before it, a statement, a key, a given or a remark."""

import re
from dataclasses import dataclass, replace

from fitbook.chapter.code import expression_fault, names_in
from fitbook.chapter.formulas import as_shown
from fitbook.chapter.model import Claim, Kind
from fitbook.chapter.numbers import PROSE_NUMBER, Number, number_from
from fitbook.chapter.source import Place, SourceError, Span
from fitbook.chapter.surroundings import around, with_doubt, with_true_sign

_NUMBER = re.compile(PROSE_NUMBER)
_REMARK = re.compile(
    r"[-\s]*(?:(?P<mark>[=?]|key(?=\s))(?P<expression>.*?)-*|given(?:\s*:.*|[-\s]*))",
    re.DOTALL | re.IGNORECASE,
)
_GAP = re.compile(r"[*_]{0,3}[ \t]*(?:\n[ \t>]*)?")
_BOLD_BEFORE = re.compile(r"(\*\*|__)([^*\s](?:[^*\n]*[^*\s])?)\1[ \t]*(?:\n[ \t>]*)?\Z")
_LOOK_BACK = 300


@dataclass(frozen=True)
class Subject:
    """Something that a comment could attach to."""

    kind: Kind
    span: Span
    numbers: tuple[Number, ...] = ()
    mathml: str = ""


def is_given(remark: str) -> bool:
    match = _REMARK.fullmatch(remark)
    return match is not None and match["mark"] is None


def subject_before(text: str, start: int, last: Subject | None) -> Subject | None:
    if last is not None and start - last.span[1] < _LOOK_BACK:
        gap = text[last.span[1] : start]
        if _GAP.fullmatch(gap.lstrip("`") if last.kind == "text" else gap):
            return last if last.numbers or last.kind != "formula" else None
    bold = _BOLD_BEFORE.search(text, max(0, start - _LOOK_BACK), start)
    if bold is None:
        return None
    inside = [with_true_sign(number_from(m), text) for m in _NUMBER.finditer(text, *bold.span(2))]
    return Subject("text", bold.span(2), tuple(inside))


def attached(subject: Subject | None, place: Place) -> Subject:
    if subject is None:
        raise SourceError(
            place,
            "this comment is attached to nothing; "
            "put it right after a number, a formula with numbers, a bold word or a code span",
        )
    return subject


def read_claim(
    comment: re.Match[str], place: Place, subject: Subject | None, names: frozenset[str]
) -> Claim | None:
    """None for a remark. `names` holds those that the page's code uses."""
    text, span, remark = comment.string, comment.span(), _REMARK.fullmatch(comment["remark"])
    if remark is None:
        if names_in(re.sub(r"^[^\w(\[]+|[\s?-]+$", "", comment["remark"])) & names:
            message = "this comment holds code but checks nothing; start it with <!--= or <!--?"
            raise SourceError(place, message)
        return None
    expression = re.sub(r"\s*\n[ \t>]*", " ", remark["expression"]).strip()
    expression = expression.replace(r"\|", "|")  # as a table cell on GitHub needs it

    if remark["mark"] == "=":
        claim = _value_claim(text, span, place, expression, attached(subject, place))
    elif re.search(r"(?:\A|\n[ \t>]*\n)[\s>]*\Z", text[max(0, span[0] - _LOOK_BACK) : span[0]]):
        message = "this comment follows no sentence; put it right after the words it proves"
        raise SourceError(place, message)
    else:
        kind: Kind = "statement" if remark["mark"] == "?" else "key"
        claim = Claim(kind, span, place, expression, (span[0], span[0]))
    if fault := expression_fault(expression):
        raise SourceError(place, fault)
    return claim


def _value_claim(text: str, span: Span, place: Place, expression: str, subject: Subject) -> Claim:
    claim = Claim(subject.kind, span, place, expression, subject.span)
    if subject.kind == "formula":
        numbers = as_shown(subject.numbers, subject.mathml, text, around(subject.span, text))
        return replace(claim, numbers=numbers)
    numbers = tuple(with_doubt(number, text) for number in subject.numbers)
    return replace(
        claim, numbers=numbers, text=text[slice(*subject.span)] * (subject.kind == "text")
    )
