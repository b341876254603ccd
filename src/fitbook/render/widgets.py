"""Questions, exercises, folds and worked tables, as HTML that is complete without JavaScript."""

from collections.abc import Iterator
from html import escape

from fitbook.chapter.model import Answer, Chapter, Option, Panel, Question
from fitbook.chapter.panels import FOLDS
from fitbook.check.claims import value_of
from fitbook.check.verdict import Verdict
from fitbook.render.cells import attributes, stored_key
from fitbook.render.extension import Stash
from fitbook.render.rewrite import Edit

HEADINGS = {
    "choose-one": "Choose one",
    "select-all": "Select all that apply",
    "number": "Type a number",
    "exercise": "Code exercise",
}


def prefix_at(chapter: Chapter, offset: int) -> str:
    source = chapter.source
    return source.text[source.starts[source.index(offset)] : offset]


class Widgets:
    def __init__(self, verdict: Verdict, stash: Stash) -> None:
        self._verdict, self._chapter, self._stash = verdict, verdict.chapter, stash

    def edits(self) -> Iterator[Edit]:
        for panel in self._chapter.panels:
            yield from self._panel(panel)
        for question in self._chapter.questions:
            yield from self._question(question)

    def _block(self, panel: Panel, html: str) -> str:
        return self._stash.block(html, prefix_at(self._chapter, panel.opening[0]))

    def _around(self, panel: Panel, before: str, after: str) -> Iterator[Edit]:
        yield panel.opening, self._block(panel, before)
        yield panel.closing, self._block(panel, after)

    def _panel(self, panel: Panel) -> Iterator[Edit]:
        if panel.kind in FOLDS:
            title = escape(panel.title or panel.kind.capitalize())
            opening = f'<details class="fb-fold fb-{panel.kind}"><summary>{title}</summary>'
            yield from self._around(panel, opening, "</details>")
        elif panel.kind == "worked":
            opening = f'<div class="fb-worked"{attributes(open=panel.title or "1")}>'
            yield from self._around(panel, opening, "</div>")
        elif panel.kind == "exercise":
            opening = (
                f'<section class="fb-task fb-exercise" id="task-{panel.title}"'
                f'{attributes(name=panel.title)}><p class="fb-heading">{HEADINGS["exercise"]}</p>'
            )
            yield from self._around(panel, opening, "</section>")

    def _question(self, question: Question) -> Iterator[Edit]:
        panel = question.panel
        data = attributes(name=panel.title, kind=panel.kind)
        opening = (
            f'<form class="fb-task fb-question" id="task-{panel.title}"{data} data-search-exclude>'
            f'<p class="fb-heading">{HEADINGS[panel.kind]}</p><div id="prompt-{panel.title}">'
        )
        if question.answer:
            yield from self._around(panel, opening, "</details></form>")
            yield question.answer.span, self._block(panel, self._answer(panel, question.answer))
            return
        yield from self._around(panel, opening, "</fieldset></form>")
        group = f'</div><fieldset aria-labelledby="prompt-{panel.title}">'
        for index, option in enumerate(question.options):
            yield from self._option(panel, option, "" if index else group)

    def _option(self, panel: Panel, option: Option, before: str) -> Iterator[Edit]:
        chapter, stash = self._chapter, self._stash
        control = "radio" if panel.kind == "choose-one" else "checkbox"
        # Stored by its words, so that a saved answer survives the options being reordered.
        value = stored_key(option.words)
        yield (
            option.marker,
            self._block(
                panel, f'{before}<div class="fb-option"{attributes(right=int(option.right))}>'
            )
            + f"\n{prefix_at(chapter, panel.opening[0])}"
            + stash.inline(f'<label><input type="{control}" name="choice" value="{value}"><span>'),
        )
        mark = "Right answer." if option.right else "Not a right answer."
        why = f'<details class="fb-why"><summary>Why?</summary><p class="fb-mark">{mark}</p>'
        yield (option.label[1],) * 2, stash.inline("</span></label>") + self._block(panel, why)
        for span in option.quote_marks:
            yield span, prefix_at(chapter, panel.opening[0])
        yield (option.end,) * 2, self._block(panel, "</details></div>")

    def _answer(self, panel: Panel, answer: Answer) -> str:
        number, result = answer.claim.numbers[0], value_of(answer.claim, self._verdict.outcomes)
        key = number.scaled(result) if isinstance(result, int | float) else float(number.value or 0)
        percent = "%" if number.percent else ""
        data = attributes(key=f"{key:.12g}", tolerance=str(answer.tolerance), percent=percent)
        data += attributes(unit=answer.unit)
        unit = escape(f"{percent} {answer.unit}".strip())
        within = f"Within {answer.tolerance:f} is close enough." if answer.tolerance else ""
        stated = escape(f"{str(number).replace('*', '')} {answer.unit}".strip())
        return (
            f'</div><p class="fb-entry"><label>Your answer <input type="text" name="entry"{data} '
            f'autocomplete="off" spellcheck="false" aria-describedby="prompt-{panel.title}"> {unit}'
            f"</label> <small>{within}</small></p>"
            f'<details class="fb-fold fb-answer"><summary>Answer</summary><p><b>{stated}</b></p>'
        )
