"""Mark out the Markdown that fills each question, exercise, fold and worked table."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from fitbook.chapter.lists import Respacing
from fitbook.chapter.model import Panel, Question
from fitbook.chapter.panels import FOLDS, NOTES
from fitbook.chapter.source import Span
from fitbook.check.verdict import Verdict
from fitbook.render.cells import stored_key
from fitbook.render.macros import macros
from fitbook.render.rewrite import Edit
from fitbook.render.stash import Stash
from fitbook.render.variants import goals, slots, variant_script
from fitbook.run.plan import task_of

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


def widget_edits(
    verdict: Verdict, stash: Stash, lists: Respacing, site_root: str
) -> Iterator[Edit]:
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
        elif panel.kind in NOTES:
            yield from fill(panel, partial(macros().note, panel))

    for exercise in verdict.chapter.exercises:
        panel, task = exercise.panel, task_of(exercise)
        settings = {
            name: value for name, value in task.items() if name != "starter"
        }  # it is on the page
        mistakes = verdict.mistaken_results(exercise)
        yield from fill(
            panel, partial(macros().exercise, panel, HEADINGS[panel.kind], settings, mistakes)
        )

    for question in verdict.chapter.questions:
        panel, indent = question.panel, indent_of(question.panel)
        script = site_root + variant_script(verdict, question)[0] if question.varied else ""
        if answer := question.answer:
            slot = slots(question).index(answer.claim) if script else None
            known = panel, HEADINGS[panel.kind], script, answer, slot
            macro = partial(
                macros().number_question, *known, goals(answer, verdict.variants[question][0])
            )
            yield from fill(panel, macro, [answer.span])
            continue
        cuts = [cut for o in question.options for cut in (o.marker, (o.label[1], o.label[1]))]
        yield from fill(panel, partial(_choice_question, question, script), cuts)
        for option in question.options:
            # An empty token goes first, so that a label such as "1. Scale" stays a paragraph.
            yield (option.label[0],) * 2, f"\n{indent}{stash.inline('')}"
            yield from (
                (mark, verdict.chapter.source.prefix_at(panel.opening[0]))
                for mark in option.quote_marks
            )


def _choice_question(question: Question, script: str, prompt: Markup, *parts: Markup) -> str:
    labels = [Markup(slot.strip().removeprefix("<p>").removesuffix("</p>")) for slot in parts[::2]]
    options = [
        _ShownOption(option.right, stored_key(option.words), label, why)
        for option, label, why in zip(question.options, labels, parts[1::2], strict=True)
    ]
    panel = question.panel
    return str(macros().choice_question(panel, HEADINGS[panel.kind], script, options, prompt))
