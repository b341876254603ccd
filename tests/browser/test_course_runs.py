"""The real course on Pyodide's older, 32-bit libraries."""

import json
import re
from dataclasses import asdict, replace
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
    unslid = (replace(s, settings=None) if s.kind == "block" else s for s in steps.values())
    listed = json.dumps([asdict(step) for step in unslid])
    imports = [module for block in chapter.blocks for module in imported_modules(block.code)]
    task = {"starter": "", "checks": ["outcomes"], "requires": [], "closed": [], "tolerance": 0}
    result = reader.evaluate(
        """([needs, code, task]) => Fitbook.python.run(needs, [], { code, task }, {
            signal: new AbortController().signal,
            onStage() {},
        })""",
        [
            {"modules": [*LIBRARIES, *imports], "files": [all_files]},
            PERFORM.format(steps=listed),
            task,
        ],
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
        assert press_run(cell).startswith("Not yet"), title
        notes = reader.locator(f"#task-{title} .fb-mistake").all_text_contents()
        for mistake, words in zip(exercise.mistakes, notes, strict=True):
            said = press_run(cell, mistake.block.code)
            assert said.startswith(("Not yet", "The code stopped")), mistake.block.place
            # A mistake is known by its results at the build, and these models' differ here.
            if not re.search("Forest|Boosting", "".join(b.code for b in CHAPTERS[name].blocks)):
                assert cell.locator(".fb-words").all_text_contents() == [words], mistake.block.place
        assert press_run(cell, exercise.solutions[-1].code) == "Right. Well done.", title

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
