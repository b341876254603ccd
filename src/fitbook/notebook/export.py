"""A chapter as a Jupyter notebook, and a lab as a workbook. Neither needs Fitbook to run."""

import inspect
import json
import re
from collections.abc import Callable, Iterator
from html import escape
from itertools import zip_longest
from string import ascii_uppercase

from fitbook.chapter.code import nodes_of
from fitbook.chapter.fences import fence_around
from fitbook.chapter.model import Block, Chapter, Formula, Link, Panel, Question
from fitbook.chapter.panels import FOLDS, NOTES
from fitbook.chapter.source import Span
from fitbook.check.verdict import Verdict
from fitbook.kernel import grading
from fitbook.kernel.records import Figure, Outcome
from fitbook.render.rewrite import Edit, rewrite, without_comment
from fitbook.render.widgets import HEADINGS
from fitbook.run.plan import task_of

Cell = tuple[str, str]  # markdown or code, and its text

_CELL_BREAK = "\0"
_MATHS_SIGN = "\ue003"  # stands in for a formula's $ while prices are escaped
SELF_CHECK_TAG = "self-check"
_SELF_CHECK = '''# @title Run this cell once. It sets up the self-checks.
import json

from IPython import get_ipython

grader = {{}}
exec({grader}, grader)
EXERCISES = json.loads({exercises!r})


def exercise(name, code):
    """Run a cell that starts with %%exercise, check it, and then undo what it changed."""
    names = get_ipython().user_ns
    task, expected, mistakes, notes = EXERCISES[name.strip()]
    with grader["scratch_state"](names, [code, *task["checks"], *task["requires"]]):
        with grader["closing"](names, task):
            ran = get_ipython().run_cell(code)
        error = ran.error_before_exec or ran.error_in_exec
        error = f"{{type(error).__name__}}: {{error}}" if error else ""
        results = grader["results_of"](code, error, names, task)
    found = grader["review"](results, task, expected, mistakes)
    lines = [notes[item] if isinstance(item, int) else item for item in found]
    print("\\n".join(["Not yet.", *lines]) if lines else "Right. Well done.")


get_ipython().register_magic_function(exercise, "cell")'''
_LAYOUT_LINE = r"(?:/{3,}.*|(?:[ \t]*</?div\b[^<>\n]*>)+)$"
_SITE_ONLY = re.compile(
    r"(?P<kept>^[ \t>]*(?P<fence>`{3,}|~{3,})(?s:.*?)\n[ \t>]*(?P=fence)[ \t]*$"
    r"|(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`)|<img [^<>]*>|<math.*?</math>|\]\([^()\s]*\))"
    rf"|(?P<price>\\?\$)|(?P<gap>\n(?:(?:{_LAYOUT_LINE}|[ \t]*)\n)+)|^{_LAYOUT_LINE}"
    r"|(?<=[ )])\{:? ?[#.][A-Za-z][^{}\n]*\}$",
    re.MULTILINE,
)
_ADMONITION = re.compile(
    r'^(?:!!!|\?\?\?\+?|===) *(?P<kind>[\w-]*) *(?:"(?P<title>.*)")?\n(?P<body>(?:(?: {4}.*)?\n)*)',
    re.MULTILINE,
)


def _dollars(formula: Formula) -> str:
    sign = _MATHS_SIGN * (1 + formula.display)
    return f"{sign}{formula.latex.replace('$', _MATHS_SIGN)}{sign}"


def _embedded(figure: Figure, alt: str) -> str:
    return f'<img src="{figure.data_url}" alt="{escape(alt)}" width="{figure.width}">'


def notebook_cells(
    verdict: Verdict,
    page_url: Callable[[str], str | None],
    *,
    workbook: bool = False,
    maths: Callable[[Formula], str] = _dollars,
    picture: Callable[[Figure, str], str] = _embedded,
) -> list[Cell]:
    """`page_url` gives the address of a link's target, if it has one."""
    chapter, text = verdict.chapter, verdict.chapter.source.text
    code = _code_cells(chapter, workbook)
    edits = [
        *(without_comment(text, claim.span) for claim in chapter.claims),
        *(without_comment(text, span) for span in chapter.givens),
        *(edit for link in chapter.links for edit in _link(link, text, page_url)),
        *(edit for question in chapter.questions for edit in _question(question, text)),
        *((formula.span, maths(formula)) for formula in chapter.formulas),
        *_panels(chapter, list(code), workbook),
        *(
            (block.whole_span, _shown(block, verdict.outcomes.get(block, Outcome()), picture))
            for block in chapter.blocks
            if block.hide or block.notest
        ),
    ]
    edits += [(span, _CELL_BREAK) for span in code]
    between = rewrite(text.replace(_CELL_BREAK, " "), edits, chapter.body_start).split(_CELL_BREAK)
    indents = ["", *(chapter.source.prefix_at(start) for start, _ in code)]
    cells: list[Cell] = []
    for prose, indent, source in zip_longest(between, indents, code.values(), fillvalue=""):
        cells += [("markdown", _readable(prose, indent)), ("code", source)]
    cells = [cell for cell in cells if cell[1].strip("> \n")]
    if chapter.exercises:
        cells.insert(min(1, len(cells)), ("code", _self_check(verdict)))
    return cells


def notebook_json(cells: list[Cell]) -> str:
    import nbformat  # slow to import, and a build with a warm cache does not need it

    version = nbformat.v4
    nodes = [
        nbformat.from_dict({"id": f"cell-{n}", "cell_type": kind, "metadata": {}, "source": text})
        for n, (kind, text) in enumerate(cells)
    ]
    for node in nodes:
        if node.cell_type == "code":
            node.update(outputs=[], execution_count=None)
        if node.source.startswith(_SELF_CHECK[:20]):
            folded = {"cellView": "form", "jupyter": {"source_hidden": True}}
            node.metadata.update(folded, tags=[SELF_CHECK_TAG])
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": nodes}
    return str(version.writes(nbformat.from_dict(notebook))) + "\n"


def _code_cells(chapter: Chapter, workbook: bool) -> dict[Span, str]:
    cells = {b.whole_span: _code(b) for b in chapter.blocks if not (b.hide or b.notest)}
    for exercise in chapter.exercises:
        for block in (exercise.starter, *exercise.solutions):
            cells[block.whole_span] = f"%%exercise {exercise.panel.title}\n{block.code}"
    left_out = [panel for panel in chapter.panels if _is_left_out(panel, workbook)]
    return {s: c for s, c in cells.items() if not any(p.holds(s[0]) for p in left_out)}


def _is_left_out(panel: Panel, workbook: bool) -> bool:
    return panel.kind in NOTES or (workbook and panel.kind == "solution")


def _code(block: Block) -> str:
    if not block.raises:
        return block.code
    # A cell that does not parse never reaches its `try`.
    code = block.code if nodes_of(block.code) else f"exec({block.code!r})"
    body = "\n".join(f"    {line}".rstrip() for line in code.split("\n"))
    return (
        f"# This fails on purpose. The `try` lets the rest of the notebook run.\ntry:\n{body}\n"
        'except Exception as error:\n    print(f"{type(error).__name__}: {error}")'
    )


def _self_check(verdict: Verdict) -> str:
    exercises = {}
    for exercise in verdict.chapter.exercises:
        outcome = verdict.outcomes.get(exercise.solution)
        expected = outcome.answers if outcome and not outcome.faults else {}
        notes = [_words(verdict.chapter, panel) for panel in exercise.notes]
        exercises[exercise.panel.title] = (
            task_of(exercise),
            expected,
            verdict.mistaken_results(exercise),
            notes,
        )
    return _SELF_CHECK.format(
        grader=json.dumps(inspect.getsource(grading)), exercises=json.dumps(exercises)
    )


def _words(chapter: Chapter, note: Panel) -> str:
    text = chapter.source.text[note.opening[1] : note.closing[0]]
    return " ".join(
        re.sub(r"(?s)```.*```|<!--.*?-->|\]\(.*?\)|\[(?=[^\[]*?\]\()", "", text).split()
    )


def _shown(block: Block, outcome: Outcome, picture: Callable[[Figure, str], str]) -> str:
    """What stands for a block that the notebook does not run."""
    language, text = ("python", block.code) if block.notest else ("text", outcome.text)
    parts = [f"{fence_around(text)}{language}\n{text}\n{fence_around(text)}"] if text else []
    parts += [picture(figure, block.alt) for figure in outcome.figures]
    return "\n\n".join(parts).replace("\n", f"\n{block.prefix}")


def _link(link: Link, text: str, page_url: Callable[[str], str | None]) -> Iterator[Edit]:
    if link.is_external or link.label[0] == link.label[1]:
        return
    if url := page_url(link.target):
        yield (link.label[1], link.span[1]), f"]({url})"
    else:
        yield (link.span[0] - (text[link.span[0] - 1] == "!"), link.label[0]), ""
        yield (link.label[1], link.span[1]), ""


def _fold(title: str) -> str:
    return f"\n<details><summary>{title}</summary>\n"


def _as_text(title: str) -> str:
    return re.sub(r"[<>&\\_\[\]~]", lambda mark: f"&#{ord(mark[0])};", title)


def _panels(chapter: Chapter, code: list[Span], workbook: bool) -> Iterator[Edit]:
    for panel in chapter.panels:
        title = HEADINGS.get(panel.kind) or _as_text(panel.title) or panel.kind.capitalize()
        if _is_left_out(panel, workbook):
            yield (panel.opening[0], panel.closing[1]), ""
        elif panel.kind in FOLDS and not any(panel.holds(start) for start, _ in code):
            yield panel.opening, _fold(title)
            yield panel.closing, "\n</details>\n"
        else:  # a fold cannot reach across cells
            yield panel.opening, "" if panel.kind == "worked" else f"\n**{title}**\n"
            yield panel.closing, ""


def _question(question: Question, text: str) -> Iterator[Edit]:
    if answer := question.answer:
        yield (answer.span[0],) * 2, _fold("Answer") + "\n"
        yield (question.panel.closing[0],) * 2, "\n</details>\n"
    for letter, option in zip(ascii_uppercase, question.options, strict=False):
        yield (text.rfind("\n", 0, option.marker[0]) + 1, option.marker[1]), f"\n**{letter}.** "
        yield (
            (option.label[1],) * 2,
            f"\n{_fold('Why?')}\n**{'Right' if option.right else 'Wrong'}.**",
        )
        yield from ((span, "") for span in option.quote_marks)
        yield (option.end,) * 2, "\n\n</details>\n"


def _readable(markdown: str, indent: str) -> str:
    """Plain Markdown for Material's own syntax. `indent` is that of a container left open."""

    def quoted(match: re.Match[str]) -> str:
        body = [f"> {line[4:]}".rstrip() for line in match["body"].strip("\n").split("\n")]
        return "\n".join(
            [f"> **{match['title'] or match['kind'].capitalize()}**", ">", *body, "\n"]
        )

    if indent.isspace():
        still_inside = re.match(rf"(?:(?:{indent}.*)?\n)*", markdown)
        assert still_inside is not None
        markdown = re.sub(f"(?m)^{indent}", "", still_inside[0]) + markdown[still_inside.end() :]
    markdown = _ADMONITION.sub(quoted, markdown + "\n")
    markdown = _SITE_ONLY.sub(_for_jupyter, markdown)
    return markdown.replace(_MATHS_SIGN, "$").strip()


def _for_jupyter(match: re.Match[str]) -> str:
    if match["price"]:  # in an element of its own, it cannot pair off with another into maths
        return "<span>&#36;</span>"
    return match["kept"] or "\n\n" * bool(match["gap"])
