"""Read the text between the fences: numbers, formulas, links and the comments that check them."""

import html
import re
from dataclasses import dataclass, field

from math_core import LatexError

from fitbook.chapter.comments import Subject, attached, is_given, read_claim, subject_before
from fitbook.chapter.formulas import Maths, numbers_in_latex
from fitbook.chapter.model import Claim, Formula, Link
from fitbook.chapter.numbers import PROSE_NUMBER, Number, number_from
from fitbook.chapter.source import Problem, Source, SourceError, Span
from fitbook.chapter.surroundings import with_true_sign
from fitbook.chapter.tokens import TOKEN

_NUMBER = re.compile(PROSE_NUMBER)
_READ_ALOUD = re.compile(r"""\b(?:alt|title|aria-label)\s*=\s*("[^"]*"|'[^']*'|[^\s>}]+)""")
_FORMULAS = {"display": "shown", "environment": "environment", "inline": "set", "spaced": "padded"}
_MISTAKES = {
    "stray_backtick": r"this backtick has no partner in its paragraph; write \` to show one",
    "broken_comment": "this comment is not closed, or has long dashes; write it as <!-- … -->",
    "unclosed_display": "this $$ has no partner before the next blank line",
    "other_maths": r"write maths between dollar signs, not \( and \) or \[ and \]",
    "bare_latex": "this LaTeX would be shown as it is; put it between dollar signs",
    "myst": "MyST's ::: blocks are not read here; write `!!! note`, and indent its text",
}
_NO_ALT_TEXT = "this image has no alt text; say what it shows, as in ![A rising line](line.png)"


@dataclass
class Prose:
    claims: list[Claim] = field(default_factory=list)
    givens: list[Span] = field(default_factory=list)
    numbers: list[Number] = field(default_factory=list)
    labels: list[tuple[int, str]] = field(default_factory=list)  # text where no comment can stand
    exempt: set[int] = field(default_factory=set)  # the ends of those that a comment speaks of
    formulas: list[Formula] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def read_prose(source: Source, text: str, names: frozenset[str]) -> Prose:
    """`text` is the source with all but prose blanked out. `names` are those in the page's code."""
    return _Reader(source, text, names).read()


class _Reader:
    def __init__(self, source: Source, text: str, names: frozenset[str]) -> None:
        self._source, self._text, self._names = source, text, names
        self._prose, self._maths = Prose(), Maths()
        self._last: Subject | None = None
        self._brackets: list[int] = []
        self._footnotes = set(re.findall(r"(?m)^ {0,3}(\[\^[^\[\]\n]+\]):", text))

    def read(self) -> Prose:
        for token in TOKEN.finditer(self._text):
            try:
                self._take(token.lastgroup or "", token)
            except SourceError as error:
                self._prose.problems.append(error.problem)
        return self._prose

    def _take(self, kind: str, token: re.Match[str]) -> None:
        if kind == "number":
            number = with_true_sign(number_from(token), self._text)
            self._meet(Subject("number", number.span, (number,)))
        elif kind == "code":
            alone = _NUMBER.fullmatch(self._text, *token.span("coded"))
            numbers = (with_true_sign(number_from(alone), self._text),) if alone else ()
            self._meet(Subject("text", token.span("coded"), numbers))
        elif kind in _FORMULAS:
            self._formula(token, _FORMULAS[kind], display=kind in ("display", "environment"))
        elif kind == "comment":
            self._comment(token)
        elif kind == "bracket":
            self._brackets.append(token.start())
        elif kind == "closing_bracket":
            del self._brackets[-1:]
        elif kind == "destination":
            self._link(token)
        elif kind == "definition":
            label = token.start(), token.start()
            self._prose.links.append(Link(token.span(), label, token["defined"].strip("<>")))
            self._label(token, token["tip"])
        elif kind in ("tag", "attributes"):
            self._label(token, " ".join(_READ_ALOUD.findall(token[0])))
            if re.match(r"(?i)<img\b(?!.*\salt\s*=)", token[0].replace("\n", " ")):
                raise self._error(token, _NO_ALT_TEXT)
        elif kind == "list_marker" and _continues_a_sentence(self._text, token.start()):
            self._label(token, token["item"])
        elif kind == "entity" and html.unescape(token[0]).isdecimal():
            raise self._error(token, "write this digit itself, so that it can be checked")
        elif kind == "footnote" and token[0] not in self._footnotes:
            raise self._error(token, f"this footnote has no text; add a line `{token[0]}: text`")
        elif kind in _MISTAKES:
            raise self._error(token, _MISTAKES[kind])

    def _error(self, token: re.Match[str], message: str) -> SourceError:
        return SourceError(self._source.place(token.start()), message)

    def _meet(self, subject: Subject) -> None:
        self._last = subject
        self._prose.numbers += subject.numbers

    def _label(self, token: re.Match[str], text: str | None) -> None:
        self._prose.labels.append((token.start(), text or ""))

    def _link(self, token: re.Match[str]) -> None:
        if not self._brackets:  # then it is no link, and shows as it is
            self._label(token, token[0])
            return
        start = self._brackets.pop()
        label = start + 1, token.start()
        self._prose.links.append(Link((start, token.end()), label, token["target"].strip("<>")))
        texts = [token["hover"] or "", *_READ_ALOUD.findall(token["extras"] or "")]
        self._label(token, " ".join(texts))
        if self._text[start - 1] == "!" and not self._text[slice(*label)].strip():
            raise self._error(token, _NO_ALT_TEXT)

    def _formula(self, token: re.Match[str], group: str, *, display: bool) -> None:
        # Quote marks at the start of a line belong to the container. Spaces keep the offsets.
        latex = re.sub(r"(?<=\n)[ \t>]+", lambda marks: " " * len(marks[0]), token[group])
        mathml = "<math></math>"
        try:
            mathml = self._maths.convert(latex, display=display)
            self._prose.formulas.append(Formula(token.span(), latex.strip(), display, mathml))
        except LatexError as error:
            raise self._error(token, f"bad LaTeX: {error}") from None
        finally:
            numbers = tuple(numbers_in_latex(latex, token.start(group)))
            self._meet(Subject("formula", token.span(), numbers, mathml))

    def _comment(self, token: re.Match[str]) -> None:
        place = self._source.place(token.start())
        subject = subject_before(self._text, token.start(), self._last)
        spoken_of = {number.span[1] for number in subject.numbers} if subject else set()
        if is_given(token["remark"]):
            attached(subject, place)
            self._prose.givens.append(token.span())
            self._prose.exempt |= spoken_of
            return
        try:
            claim = read_claim(token, place, subject, self._names)
        except SourceError:
            self._prose.exempt |= spoken_of  # the comment's own problem says enough
            raise
        if claim:
            self._prose.claims.append(claim)
            # How many of a formula's numbers its claim covers is known only once the claim has run.
            self._prose.exempt |= {number.span[1] for number in claim.numbers}


def _continues_a_sentence(text: str, start: int) -> bool:
    """A wrapped line may begin with `97.` without being an item of a list."""
    above = text[text.rfind("\n", 0, max(start - 1, 0)) + 1 : start]
    return not re.match(r"$|[\s>#]|[0-9]+\.\s", above)
