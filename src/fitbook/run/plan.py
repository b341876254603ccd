"""Put a chapter's blocks, claims and exercises in the order in which they run."""

from functools import lru_cache

from fitbook.chapter.model import Chapter
from fitbook.kernel.records import Step


@lru_cache(maxsize=512)
def plan(chapter: Chapter) -> dict[int, Step]:
    """Each step by the offset of the text that it comes from."""
    steps = {claim.span[0]: Step("claim", claim.expression) for claim in chapter.claims}
    for block in chapter.blocks:
        if not (block.notest or block.checks):
            steps[block.span[0]] = Step("block", block.code, block.raises, block.hide, block.slider)
    for exercise in chapter.exercises:
        starter = exercise.starter
        steps[exercise.solution.span[0]] = Step(
            "exercise",
            exercise.solution.code,
            starter=starter.code,
            checks=starter.checks,
            tolerance=starter.tolerance,
        )
        steps[exercise.panel.closing[0]] = Step("leave")
    return dict(sorted(steps.items()))
