"""Turn a checked chapter into the Markdown that MkDocs renders."""

import base64
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from fitbook.chapter.lists import Respacing, respace_lists
from fitbook.chapter.model import Block, Claim, Formula
from fitbook.chapter.source import Span
from fitbook.check.verdict import Verdict
from fitbook.kernel.records import Figure
from fitbook.render.cells import Role, cell_html, with_own_tabs
from fitbook.render.macros import macros
from fitbook.render.rewrite import Edit, rewrite, without_comment
from fitbook.render.stash import Stash
from fitbook.render.variants import slots, variant_script
from fitbook.render.widgets import widget_edits
from fitbook.run.cache import Cache, digest, tooling_digest


@dataclass(frozen=True)
class PreparedPage:
    markdown: str
    stash: Stash


def figure_path(figure: Figure) -> str:
    return f"assets/figures/{digest(figure.base64)[:16]}.{figure.format}"


def page_files(verdict: Verdict) -> dict[str, bytes]:
    """Its figures, and its questions' fresh numbers."""
    shown = [
        frame for outcome in verdict.outcomes.values() for frame in outcome.frames or [outcome]
    ]
    figures = {figure_path(f): base64.b64decode(f.base64) for frame in shown for f in frame.figures}
    return figures | dict(variant_script(verdict, q) for q in verdict.chapter.questions if q.varied)


def prepare(verdict: Verdict, site_root: str, cache: Cache) -> PreparedPage:
    """`site_root` leads from the page's address to the top of the site."""
    chapter, stash = verdict.chapter, Stash()
    text = chapter.source.text
    lists = respace_lists(chapter.source)
    edits = [
        *lists.edits,
        *_cells(verdict, stash, lists, site_root, cache),
        *_claims(verdict, stash),
        *widget_edits(verdict, stash, lists, site_root),
        *(_formula(formula, text, stash) for formula in chapter.formulas),
        *((link.span, "") for link in chapter.links if link.is_malformed),  # MkDocs would crash
        *(without_comment(text, span) for span in chapter.givens),
    ]
    return PreparedPage(rewrite(text, edits, chapter.body_start), stash)


def formula_html(formula: Formula) -> str:
    return str(macros().maths(formula))


def _formula(formula: Formula, text: str, stash: Stash) -> Edit:
    start, end = formula.span
    # Punctuation after a formula could otherwise wrap to a line of its own.
    punctuation = text[end] if not formula.display and text[end] in ".,:;?)" else ""
    return (start, end + len(punctuation)), stash.inline(macros().maths(formula, punctuation))


def _cells(
    verdict: Verdict, stash: Stash, lists: Respacing, site_root: str, cache: Cache
) -> Iterator[Edit]:
    chapter = verdict.chapter
    roles: dict[Block, Role] = {exercise.starter: "starter" for exercise in chapter.exercises}
    roles |= {block: "solution" for exercise in chapter.exercises for block in exercise.solutions}
    unseen = {mistake.block for exercise in chapter.exercises for mistake in exercise.mistakes}
    # Highlighting is the slowest part of a page, and an edit leaves most blocks as they were.
    key = digest(tooling_digest("kernel", "render"), site_root)
    known: dict[str, str] = cache.get(chapter.path, "cells", key) or {}
    used = {}
    for number, block in enumerate(chapter.blocks):
        if block in unseen or block.vary:
            yield block.whole_span, ""
            continue
        outcome, role = verdict.outcomes.get(block), roles.get(block, "block")
        role = role if chapter.settings.browser else "listing"
        name = digest(_appearance(block), outcome, role)
        used[name] = known.get(name) or cell_html(
            block, outcome, role, lambda figure: site_root + figure_path(figure)
        )
        opens_item = bool(chapter.source.prefix_at(block.span[0]).strip(" \t>"))
        prefix = block.prefix + lists.shift_at(block.span[0])
        if opens_item:
            prefix += " " * (-len(prefix.rpartition("> ")[2]) % 4)
        html = used[name] if block.look.source == "above" else with_own_tabs(used[name], number)
        yield block.whole_span, stash.block(html, prefix, first=opens_item)
    if used != known:
        cache.put(chapter.path, "cells", key, used)


def _appearance(block: Block) -> object:
    return {k: v for k, v in vars(block).items() if k not in ("span", "place", "origins", "output")}


def _claims(verdict: Verdict, stash: Stash) -> Iterator[Edit]:
    text = verdict.chapter.source.text
    # A mark would break an image's alt text, and would give away the right option of a question.
    unmarked = [link.label for link in verdict.chapter.links if text[link.span[0] - 1] == "!"]
    unmarked += [
        option.label for question in verdict.chapter.questions for option in question.options
    ]
    varied = (question for question in verdict.chapter.questions if question.varied)
    slot_of = {claim: slot for question in varied for slot, claim in enumerate(slots(question))}
    for claim in verdict.chapter.claims:
        removed, _ = without_comment(text, claim.span)
        is_unmarked = any(start < claim.span[0] < end for start, end in unmarked)
        if claim.kind == "key" or (is_unmarked and claim not in slot_of):
            yield removed, ""
        elif claim.kind == "statement":
            yield removed, stash.inline(macros().proof(claim))
        else:
            mark = partial(
                macros().checked_value, None if is_unmarked else claim, slot_of.get(claim)
            )
            boundary = stash.boundary(mark)
            yield from (((at, at), stash.inline(boundary)) for at in _marked_span(text, claim))
            yield removed, ""


def _marked_span(text: str, claim: Claim) -> Span:
    """The claimed value, cut so that the mark crosses no emphasis or backtick."""
    start, end = claim.subject
    if claim.kind == "number" and claim.numbers[0].percent[:1] in ("*", "_"):
        return start, end - len(claim.numbers[0].percent)
    while text[start - 1] == text[end] == "`":
        start, end = start - 1, end + 1
    return start, end
