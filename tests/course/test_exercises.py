"""Every exercise of the course has its test cases, and refuses its solution when that is spoilt."""

import re
import threading
import tomllib

import pytest
from bs4 import BeautifulSoup
from spoiling import spoilt_versions
from support import CHAPTERS, ROOT

from fitbook.chapter.code import names_in
from fitbook.kernel.advice import ADVICE, advice_on
from fitbook.kernel.grading import STOPPED, leaves, review
from fitbook.kernel.records import Step
from fitbook.run.inputs import take_snapshot
from fitbook.run.plan import plan, task_of
from fitbook.run.supervisor import run_steps

WITH_EXERCISES = [name for name, chapter in CHAPTERS.items() if chapter.exercises]
# For each exercise, the changes that do no harm, and why. Model-labelled.
HARMLESS = {
    name: changes
    for file in (ROOT / "tests/course/harmless").glob("*.toml")
    for name, changes in tomllib.loads(file.read_text(encoding="utf-8")).items()
}


@pytest.mark.parametrize("page", WITH_EXERCISES)
def test_an_exercise_has_another_way_and_two_mistakes(page):
    exercises = CHAPTERS[page].exercises
    assert [e.panel.title for e in exercises if len(e.solutions) < 2 or len(e.mistakes) < 2] == []


def attempts_at(chapter, exercise):
    task = task_of(exercise)
    checked = set().union(*map(names_in, [*task["checks"], *task["requires"]]))
    return {"starter": task["starter"], **spoilt_versions(exercise.solution.code, checked)}


@pytest.fixture(scope="module", params=WITH_EXERCISES)
def reviews(request, tmp_path_factory):
    """For each exercise of a page, the results of each attempt and what the grader says."""
    chapter, steps, labels = CHAPTERS[request.param], [], []
    for part, step in plan(chapter).items():
        if step.kind == "block":
            steps.append(Step("block", step.code, step.raises))
            labels.append(None)
        elif step.kind == "exercise":
            (exercise,) = (e for e in chapter.exercises if e.solution is part)
            attempts = attempts_at(chapter, exercise)
            steps += [step, *(Step("mistake", code, task=step.task) for code in attempts.values())]
            steps.append(Step("leave"))
            labels += [(exercise, "solution"), *((exercise, name) for name in attempts), None]
    snapshot = take_snapshot(ROOT, tmp_path_factory.mktemp("spoilt") / "inputs")
    outcomes = run_steps(steps, snapshot, 600, threading.Event())
    results = {label: o.answers for label, o in zip(labels, outcomes, strict=True) if label}
    return {
        exercise: {
            name: (answers, review(answers, task_of(exercise), results[exercise, "solution"], []))
            for (owner, name), answers in results.items()
            if owner is exercise
        }
        for exercise in chapter.exercises
    }


def test_a_spoilt_solution_is_refused(reviews):
    passing, listed = {}, {}
    for exercise, attempts in reviews.items():
        name = exercise.panel.title
        passing[name] = {change for change, (_, said) in attempts.items() if not said} - {
            "solution"
        }
        listed[name] = {change for change, why in HARMLESS.get(name, {}).items() if why.strip()}
    wrong = [f"{n}: passes: {change}" for n in passing for change in passing[n] - listed[n]]
    wrong += [f"{n}: listed in vain: {change}" for n in listed for change in listed[n] - passing[n]]
    assert not wrong, "\n".join(wrong)


def test_no_message_shows_the_checkers_insides(reviews):
    for exercise, attempts in reviews.items():
        (expected, _), (begun, said) = attempts["solution"], attempts["starter"]
        assert "error" not in begun.get(STOPPED, {}), f"{exercise.panel.title}: the starter fails"
        assert not re.search(r"(?i:ellipsis)|Error|got \.\.\.", repr(said)), exercise.panel.title
        for check in exercise.starter.checks:
            is_their_own = re.fullmatch(r"\w+(\.shape|\.coef_|\.intercept_|\(.*\))?", check)
            is_a_rule = not check.isidentifier() and isinstance(leaves(expected[check])[0], bool)
            assert is_their_own and not is_a_rule, f"{check} needs a `require`, with its sentence"


def test_the_list_of_harmless_changes_names_real_exercises():
    assert HARMLESS.keys() <= {e.panel.title for c in CHAPTERS.values() for e in c.exercises}


def test_each_line_of_advice_leads_to_the_section_that_shows_its_error(course_site):
    page = BeautifulSoup((course_site / "set-up/index.html").read_bytes(), "html.parser")
    for _, anchor, _ in ADVICE:
        shown = page.find(id=anchor).find_next(class_="fb-result").get_text()
        assert advice_on(shown.strip())[0] == anchor, shown
