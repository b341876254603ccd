"""Put a chapter's blocks, claims and exercises in the order in which they run."""

from functools import lru_cache

from fitbook.chapter.model import Chapter, Exercise, Part
from fitbook.kernel.records import Step


@lru_cache(maxsize=512)
def plan(chapter: Chapter) -> dict[Part, Step]:
    """An exercise's solution has the step that enters it, and the exercise the one that leaves."""
    steps: dict[Part, Step] = {claim: Step("claim", claim.expression) for claim in chapter.claims}
    for block in chapter.blocks:
        if not (block.notest or block.checks):
            steps[block] = Step(
                "block", block.code, block.raises, block.hide, block.slider, warns=block.warns
            )
    for exercise in chapter.exercises:
        starter = exercise.starter
        steps[exercise.solution] = Step(
            "exercise",
            exercise.solution.code,
            starter=starter.code,
            checks=starter.checks,
            tolerance=starter.tolerance,
            warns=exercise.solution.warns,
        )
        steps[exercise] = Step("leave")
    return {part: steps[part] for part in sorted(steps, key=_position)}


def _position(part: Part) -> int:
    return part.panel.closing[0] if isinstance(part, Exercise) else part.span[0]
