"""Mark out the Markdown that fills each question, exercise, fold and worked table."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from fitbook.chapter.lists import Respacing
from fitbook.chapter.model import Answer, Panel, Question
from fitbook.chapter.panels import FOLDS
from fitbook.chapter.source import Span
from fitbook.check.claims import value_of
from fitbook.check.verdict import Verdict
from fitbook.render.cells import stored_key
from fitbook.render.macros import macros
from fitbook.render.rewrite import Edit
from fitbook.render.stash import Stash

HEADINGS = {
    "choose-one": "Choose one",
    "select-all": "Select all that apply",
    "number": "Type a number",
    "exercise": "Code exercise",
}


@dataclass(frozen=True)
class _ShownOption:
    right: bool
    key: str  # from its words, so that a saved answer survives the options being reordered
    label: Markup
    why: Markup


def widget_edits(verdict: Verdict, stash: Stash, lists: Respacing) -> Iterator[Edit]:
    def indent_of(panel: Panel) -> str:
        return verdict.chapter.source.prefix_at(panel.opening[0]) + lists.shift_at(panel.opening[0])

    def fill(panel: Panel, macro: Callable[..., str], cuts: Sequence[Span] = ()) -> Iterator[Edit]:
        """The panel's text, parted at the cuts, becomes the macro's last arguments."""
        boundary = stash.boundary(macro, slots=len(cuts) + 1)
        for span in (panel.opening, *cuts, panel.closing):
            yield span, stash.block(boundary, indent_of(panel))

    for panel in verdict.chapter.panels:
        if panel.kind in FOLDS:
            yield from fill(panel, partial(macros().fold, panel))
        elif panel.kind == "worked":
            yield from fill(panel, partial(macros().worked, panel))
        elif panel.kind == "exercise":
            yield from fill(panel, partial(macros().exercise, panel, HEADINGS[panel.kind]))

    for question in verdict.chapter.questions:
        panel, indent = question.panel, indent_of(question.panel)
        if answer := question.answer:
            settings = panel, HEADINGS[panel.kind], answer, _key(answer, verdict)
            yield from fill(panel, partial(macros().number_question, *settings), [answer.span])
            continue
        cuts = [cut for o in question.options for cut in (o.marker, (o.label[1], o.label[1]))]
        yield from fill(panel, partial(_choice_question, question), cuts)
        for option in question.options:
            # An empty token goes first, so that a label such as "1. Scale" stays a paragraph.
            yield (option.label[0],) * 2, f"\n{indent}{stash.inline('')}"
            yield from (
                (mark, verdict.chapter.source.prefix_at(panel.opening[0]))
                for mark in option.quote_marks
            )


def _key(answer: Answer, verdict: Verdict) -> float:
    number, result = answer.claim.numbers[0], value_of(answer.claim, verdict.outcomes)
    return number.scaled(result) if isinstance(result, int | float) else float(number.value or 0)


def _choice_question(question: Question, prompt: Markup, *slots: Markup) -> str:
    labels = [Markup(slot.strip().removeprefix("<p>").removesuffix("</p>")) for slot in slots[::2]]
    options = [
        _ShownOption(option.right, stored_key(option.words), label, why)
        for option, label, why in zip(question.options, labels, slots[1::2], strict=True)
    ]
    panel = question.panel
    return str(macros().choice_question(panel, HEADINGS[panel.kind], options, prompt))
