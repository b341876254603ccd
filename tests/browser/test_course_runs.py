"""The real course on Pyodide's older, 32-bit libraries."""

import json
import tomllib
from dataclasses import asdict
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect
from support import CHAPTERS, ROOT, address

from fitbook.chapter.code import imported_modules
from fitbook.check.verdict import judge
from fitbook.kernel.records import Outcome
from fitbook.run.files import zipped
from fitbook.run.plan import plan

WITH_CODE = [
    page for page, chapter in CHAPTERS.items() if any(not b.notest for b in chapter.blocks)
]
# For each exercise, a right answer that is not the solution, and a typical mistake. Model-written.
ATTEMPTS = {
    name: attempts
    for file in (ROOT / "tests/course/attempts").glob("*.toml")
    for name, attempts in tomllib.loads(file.read_text(encoding="utf-8")).items()
}
LIBRARIES = ["pandas", "matplotlib", "sklearn"]
# Runs as a reader's block would, in the site's own worker, and performs the page's whole plan.
PERFORM = """
import dataclasses, json
from fitbook.kernel.records import Step
from fitbook.kernel.session import Session
from fitbook.kernel.steps import perform

outcomes = []
for outcome in perform(Session(), [Step(**step) for step in json.loads({steps!r})]):
    outcomes.append(dataclasses.asdict(outcome))
outcomes = json.dumps(outcomes)
"""


@pytest.fixture(scope="module")
def reader(chromium, pyodide, course):
    """One page for all chapters, as a learner has: Python stays warm between them."""
    context = chromium.new_context(viewport={"width": 1400, "height": 900})
    page = context.new_page()
    page.goto(course)
    yield page
    context.close()


@pytest.fixture(scope="module")
def all_files(course_site, course):
    """A hidden block may read a file that the site does not send to the browser."""
    files = [
        file for name in ("data", "snippets") for file in (ROOT / name).rglob("*") if file.is_file()
    ]
    content = zipped({file.relative_to(ROOT).as_posix(): file.read_bytes() for file in files})
    (course_site.parent / "all-files.zip").write_bytes(content)
    return {"url": urljoin(course, "../all-files.zip"), "bytes": len(content)}


def go_to(page, url):
    page.evaluate(
        """url => {
            document.querySelector("article").dataset.left = true;
            [...document.querySelectorAll(".md-nav a")].find((a) => a.href === url).click();
        }""",
        url,
    )
    expect(page.locator("article[data-left]")).to_have_count(0)


def press_run(cell, code=None):
    if code is not None:
        cell.locator("textarea").fill(code)
    cell.get_by_role("button", name="Run").click()
    expect(cell.get_by_role("button", name="Stop")).to_have_count(0, timeout=300_000)
    return cell.get_by_role("status").inner_text()


@pytest.mark.parametrize("name", WITH_CODE)
def test_every_output_and_claim_holds(reader, all_files, name):
    chapter = CHAPTERS[name]
    steps = plan(chapter)
    # A slider's frames come from the build, so only its written value runs here.
    listed = json.dumps([asdict(step) | {"slider": None} for step in steps.values()])
    imports = [module for block in chapter.blocks for module in imported_modules(block.code)]
    result = reader.evaluate(
        """([needs, code]) => Fitbook.python.run(needs, [], { code, checks: ["outcomes"] }, {
            signal: new AbortController().signal,
            onStage() {},
        })""",
        [{"modules": [*LIBRARIES, *imports], "files": [all_files]}, PERFORM.format(steps=listed)],
    )
    assert result["error"] == ""
    outcomes = map(Outcome.from_json, json.loads(json.loads(result["answers"])["outcomes"]))
    problems = judge(chapter, dict(zip(steps, outcomes, strict=True))).problems
    # These libraries warn each other of their futures. A reader is not shown that.
    assert [str(p) for p in problems if "DeprecationWarning" not in p.message] == []


@pytest.mark.parametrize(
    "name", [name for name, c in CHAPTERS.items() if c.questions or c.exercises]
)
def test_a_learner_can_run_and_solve_the_chapter(reader, course, name):
    go_to(reader, course + address(name))
    for exercise in CHAPTERS[name].exercises:
        title = exercise.panel.title
        cell = reader.locator(f"#task-{title} [data-role=starter]")
        assert press_run(cell).startswith(("Not yet", "The code stopped")), title
        assert press_run(cell, ATTEMPTS[title]["wrong"]).startswith(
            ("Not yet", "The code stopped")
        ), title
        assert press_run(cell, ATTEMPTS[title]["right"]) == "Right. Well done.", title
        assert press_run(cell, exercise.solution.code) == "Right. Well done.", title

    reader.evaluate(
        "document.querySelectorAll('.fb-solution').forEach((fold) => (fold.open = true))"
    )
    blocks = reader.locator("[data-role=block]")
    if blocks.count():
        assert press_run(blocks.last).startswith("Done")  # and so did all those before it

    for question in CHAPTERS[name].questions:
        form = reader.locator(f"#task-{question.panel.title}")
        for option, control in zip(
            question.options, form.locator(".fb-option input").all(), strict=True
        ):
            if option.right:
                control.check()
        if question.answer:
            form.get_by_role("textbox").fill(str(question.answer.claim.numbers[0].value))
        form.get_by_role("button", name="Check").click()
        assert form.get_by_role("status").inner_text().startswith("Right."), question.panel.title
    expect(reader.get_by_label("I have finished this chapter")).to_be_checked()
