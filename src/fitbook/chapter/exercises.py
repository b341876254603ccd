"""Read an exercise: its starter, its solutions, its mistakes and what it requires."""

from collections.abc import Sequence

from fitbook.chapter.code import expression_fault
from fitbook.chapter.model import Block, Exercise, Mistake, Panel
from fitbook.chapter.panels import FOLDS, within
from fitbook.chapter.source import Source, SourceError


def read_exercise(
    source: Source, panel: Panel, inner: Sequence[Panel], blocks: Sequence[Block]
) -> Exercise:
    """`inner` holds the panels inside this one."""
    place = source.place(panel.opening[0])
    if missing := [kind for kind in FOLDS if all(fold.kind != kind for fold in inner)]:
        raise SourceError(place, f"this exercise needs a `//// {missing[0]}` block")

    def running(holder: Panel) -> list[Block]:
        return [b for b in within(blocks, holder.opening[0], holder.closing[0]) if not b.notest]

    holders = [fold for fold in inner if fold.kind in ("solution", "mistake") and running(fold)]
    own = running(panel)
    if (
        not (holders and holders[0].kind == "solution")
        or [running(holder) for holder in holders] != [[block] for block in own[1:]]
        or [block for block in own if block.checks] != own[:1]
        or any(block.hide or block.slider or block.raises for block in own)
    ):
        raise SourceError(
            place,
            'an exercise has a starter with { check="names" }, then one plain Python block inside '
            "each `//// solution` and each `//// mistake`",
        )
    mistakes = [_mistake(source, fold, running(fold)) for fold in inner if fold.kind == "mistake"]
    requirements = [_requirement(source, fold) for fold in inner if fold.kind == "require"]
    solutions = [running(holder)[0] for holder in holders if holder.kind == "solution"]
    return Exercise(panel, own[0], tuple(solutions), tuple(mistakes), tuple(requirements))


def _mistake(source: Source, panel: Panel, blocks: Sequence[Block]) -> Mistake:
    if (
        not blocks
        or blocks[0].output
        or not source.text[blocks[0].span[1] : panel.closing[0]].strip()
    ):
        message = "a mistake has a Python block, with no output, and then words that explain it"
        raise SourceError(source.place(panel.opening[0]), message)
    return Mistake(panel, blocks[0])


def _requirement(source: Source, panel: Panel) -> Panel:
    has_words = source.text[panel.opening[1] : panel.closing[0]].strip()
    fault = expression_fault(panel.title) if has_words else "say what is required, in a sentence"
    if fault:
        raise SourceError(source.place(panel.opening[0]), f"`//// require | expression`: {fault}")
    return panel
