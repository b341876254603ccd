"""Read `/// kind | title` blocks, and the questions that they hold."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from difflib import get_close_matches
from typing import TypeVar

from fitbook.chapter.model import Answer, Block, Claim, Option, Panel, Question
from fitbook.chapter.numbers import TOLERANCE
from fitbook.chapter.source import Problem, Source, SourceError

QUESTIONS = ("choose-one", "select-all", "number")
NAMED = (*QUESTIONS, "exercise")
FOLDS = ("hint", "solution")
NOTES = ("mistake", "require")  # shown only to a learner whom they concern
KINDS = (*NAMED, *FOLDS, *NOTES, "worked")

_MARKER = re.compile(
    r"^[ \t>]*(?P<marker>/{3,}[ \t]*(?:(?P<kind>[\w-]+)[ \t]*(?:\|(?P<title>.*))?)?)$", re.MULTILINE
)
_OPTION = re.compile(
    r"^[ \t]*(?P<marker>[-*] \[(?P<tick>[ xX])\] +)(?P<label>.*(?:\n[ \t]+[^\s>].*)*)"
    r"(?P<why>(?:\s*\n[ \t]*>.*)*)",
    re.MULTILINE,
)
_ANSWER = re.compile(
    r"^[ \t]*(?P<line>Answer:[^<\n]*<!--.*?-->[ \t]*(?:±|\+/-)[ \t]*"
    rf"(?P<tolerance>{TOLERANCE})(?P<percent> ?%)?(?P<unit>[ \t].*|$))",
    re.MULTILINE,
)
_Part = TypeVar("_Part", Block, Claim)


def read_panels(source: Source, text: str, problems: list[Problem]) -> list[Panel]:
    panels: list[Panel] = []
    open_markers: list[re.Match[str]] = []
    for marker in _MARKER.finditer(text):
        if marker["kind"]:
            open_markers.append(marker)
        elif not open_markers:
            problems.append(source.problem(marker.start(), "this /// closes nothing"))
        else:
            opening = open_markers.pop()
            kind, title = opening["kind"], (opening["title"] or "").strip()
            if fault := _title_fault(kind, title):
                problems.append(source.problem(opening.start(), fault))
            elif kind in KINDS:
                panels.append(Panel(kind, title, opening.span("marker"), marker.span("marker")))
    for marker in open_markers:
        problems.append(source.problem(marker.start(), f"`/// {marker['kind']}` is never closed"))
    return sorted(panels, key=lambda panel: panel.opening)


def _title_fault(kind: str, title: str) -> str | None:
    if kind in NAMED and not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", title):
        return f"name it in lower case, as in `/// {kind} | my-name`; progress is stored by name"
    if kind in FOLDS and re.search(r"[`*]|<!--|\$\S.*\$|\]\(", title):
        return "a fold's title is plain text; move code, maths and claims inside the fold"
    if kind == "worked" and not re.fullmatch(r"[0-9]?", title):
        return "`/// worked | 2` takes the number of columns that are open from the start"
    if kind in ("question", "quiz"):
        return f"a question is one of {', '.join(QUESTIONS)}"
    if kind not in KINDS and (close := get_close_matches(kind.lower(), KINDS, 1, 0.75)):
        return f"unknown block `{kind}`; use `{close[0]}`"
    return None


def within(parts: Sequence[_Part], start: int, end: int) -> Sequence[_Part]:
    first, last = (bisect_left(parts, at, key=lambda part: part.span[0]) for at in (start, end))
    return parts[first:last]


def read_question(
    source: Source,
    text: str,
    panel: Panel,
    inner: Sequence[Panel],
    blocks: Sequence[Block],
    claims: Sequence[Claim],
) -> Question:
    """`inner` holds the panels inside this one."""
    span = panel.opening[0], panel.closing[0]
    claims, own_blocks = within(claims, *span), within(blocks, *span)
    varied = next((block for block in own_blocks if block.vary), None)
    if varied and (len(own_blocks) > 1 or not claims or claims[0].span < varied.span):
        raise SourceError(
            varied.place, "a block with vary= stands alone, above its question's claims"
        )
    question = Question(panel, claims=tuple(claims), varied=varied)
    if panel.kind != "number":
        return replace(question, options=_options(source, text, panel, claims))
    answer = _answer(source, text, panel, claims)
    mistakes = [_wrong_number(source, p, claims, answer) for p in inner if p.kind == "mistake"]
    return replace(question, answer=replace(answer, mistakes=tuple(mistakes)))


def _wrong_number(
    source: Source, panel: Panel, claims: Sequence[Claim], answer: Answer
) -> tuple[Panel, Claim]:
    stated = within(claims, panel.opening[0], panel.closing[0])
    if not stated or stated[0].kind != "number" or panel.opening < answer.span:
        message = "a mistake stands below the answer, and its first claim is the wrong number"
        raise SourceError(source.place(panel.opening[0]), message)
    if bool(stated[0].numbers[0].percent) != bool(answer.claim.numbers[0].percent):
        raise SourceError(stated[0].place, "write this with % if, and only if, the answer has it")
    return panel, stated[0]


def _options(
    source: Source, text: str, panel: Panel, claims: Sequence[Claim]
) -> tuple[Option, ...]:
    matches = list(_OPTION.finditer(text, panel.opening[1], panel.closing[0]))
    options = tuple(_option(source, match, claims) for match in matches)
    place, right = source.place(panel.opening[0]), sum(option.right for option in options)
    _refuse_strays(source, panel, matches)
    if len(options) < 2:
        raise SourceError(place, "a question needs two or more options, written `- [ ] text`")
    if right == 0:
        raise SourceError(place, "this question has no right option; mark one with [x]")
    if right > 1 and panel.kind == "choose-one":
        raise SourceError(
            place, f"a choose-one has {right} right options; keep one, or use select-all"
        )
    if len({option.words for option in options}) < len(options):
        raise SourceError(place, "two options of this question read the same")
    return options


def _refuse_strays(source: Source, panel: Panel, options: Sequence[re.Match[str]]) -> None:
    """A mistyped option or explanation would stand in the open, and give the answer away."""
    starts = [panel.opening[1], *(option.end() for option in options)]
    ends = [*(option.start() for option in options), panel.closing[0]]
    for index, (start, end) in enumerate(zip(starts, ends, strict=True)):
        pattern = re.compile(r"\S" if index else r"(?m)^[ \t]*[-*] ?\[[^\]\n]?\]")
        if stray := pattern.search(source.text, start, end):
            message = "write an option as `- [ ] text`, and start each line of its reason with >"
            raise SourceError(source.place(stray.start()), message)


def _option(source: Source, match: re.Match[str], claims: Sequence[Claim]) -> Option:
    if not match["why"].strip(" \t\n>"):
        message = "this option has no explanation; add one on the next line, starting with >"
        raise SourceError(source.place(match.start()), message)
    marks = re.compile(r"^[ \t]*> ?", re.MULTILINE).finditer(match.string, *match.span("why"))
    keys = [claim for claim in within(claims, *match.span("label")) if claim.kind == "key"]
    return Option(
        marker=match.span("marker"),
        label=match.span("label"),
        words=" ".join(re.sub(r"(?s)<!--.*?-->", "", match["label"]).split()),
        quote_marks=tuple(mark.span() for mark in marks),
        end=match.end(),
        right=match["tick"] != " ",
        key=keys[0] if keys else None,
    )


def _answer(source: Source, text: str, panel: Panel, claims: Sequence[Claim]) -> Answer:
    match = _ANSWER.search(text, panel.opening[1], panel.closing[0])
    stated = within(claims, *match.span()) if match else []
    if match is None or [claim.kind for claim in stated] != ["number"]:
        message = "a number question needs one line `Answer: N<!--= expr --> ± tolerance unit`"
        raise SourceError(source.place(panel.opening[0]), message)
    if match["percent"] and not stated[0].numbers[0].percent:
        raise SourceError(stated[0].place, "give the tolerance in the answer's own unit, without %")
    if not source.text[match.end() : panel.closing[0]].strip():
        raise SourceError(stated[0].place, "this answer has no explanation; add one below it")
    tolerance, unit = Decimal(match["tolerance"]), match["unit"].strip()
    return Answer(match.span("line"), stated[0], tolerance, match.span("tolerance"), unit)
