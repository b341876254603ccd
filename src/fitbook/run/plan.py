"""Put a chapter's blocks, claims and exercises in the order in which they run."""

from functools import lru_cache

from fitbook.chapter.model import Chapter, Exercise, Panel, Part
from fitbook.kernel.grading import Task
from fitbook.kernel.records import Step


@lru_cache(maxsize=512)
def plan(chapter: Chapter) -> dict[Part, Step]:
    steps: dict[Part, Step] = {claim: Step("claim", claim.expression) for claim in chapter.claims}
    mistakes = [panel for panel in chapter.panels if panel.kind == "mistake"]
    for b in chapter.blocks:
        if not (b.notest or b.checks or any(panel.holds(b.span[0]) for panel in mistakes)):
            steps[b] = Step("block", b.code, b.raises, b.warns, b.hide, b.slider)
    for exercise in chapter.exercises:
        task = task_of(exercise)
        for b in exercise.solutions:
            steps[b] = Step(
                "exercise" if b is exercise.solution else "solution",
                b.code,
                warns=b.warns,
                task=task,
            )
        steps |= {m.block: Step("mistake", m.block.code, task=task) for m in exercise.mistakes}
        steps[exercise.panel] = Step("leave")
    for question in chapter.questions:
        if varied := question.varied:
            claims = tuple(claim.expression for claim in question.claims)
            steps[varied] = Step("vary", varied.code, settings=varied.vary, claims=claims)
            steps[question.panel] = Step("leave")
    return {part: steps[part] for part in sorted(steps, key=_position)}


def task_of(exercise: Exercise) -> Task:
    starter = exercise.starter
    return Task(
        starter=starter.code,
        checks=list(starter.checks),
        requires=[panel.title for panel in exercise.requirements],
        closed=list(starter.closed),
        tolerance=starter.tolerance,
    )


def _position(part: Part) -> int:
    return part.closing[0] if isinstance(part, Panel) else part.span[0]
