"""A learner who moves at random, what they should see, and the checks that they do."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field

from playwright.sync_api import expect

# What the checks read from a tab.
LOOK = """() => {
    const article = document.querySelector("[data-md-component=content] article");
    const all = (node, selector) => [...node.querySelectorAll(selector)];
    const text = (node, selector) => node.querySelector(selector)?.textContent ?? "";
    return {
        cells: all(article, ".fb-cell").map((cell) => ({
            role: cell.dataset.role,
            buttons: all(cell, ".fb-actions > button").map((button) => button.textContent),
            typed: cell.querySelector("textarea")?.value ?? null,
            painted: text(cell, ".fb-paint"),
            listed: text(cell, ".highlight code").trim(),
            status: text(cell, "[role=status]"),
            hasResult: !!cell.querySelector(".fb-own:not([hidden], .fb-old)"),
            slider: [cell.querySelector(".fb-current")?.dataset.value, text(cell, ".fb-control b")],
            isSlider: !!cell.querySelector(".fb-slider"),
        })),
        questions: all(article, ".fb-question").map((form) => ({
            name: form.dataset.name,
            checks: all(form, "button").filter((button) => button.textContent === "Check").length,
            number: text(form, "[data-slot]"),
            given: form.elements.entry?.value ?? text(form, "input:checked + span"),
            status: text(form, "[role=status]"),
        })),
        coveredRows: all(article, ".fb-covered").length,
        solved: all(article, ".fb-solved").map((task) => task.dataset.name),
        tasks: all(article, ".fb-task").map((task) => task.dataset.name),
    };
}"""
NO_CONNECTION = "The download failed. Check your connection, then Run again."
MARK = "-- the block starts here --"


def right_answer(question):
    fixed = {"steps": "3", "rows": "One"}
    return fixed.get(question["name"]) or str(3 * int(question["number"]))


@dataclass
class Tab:
    page: object
    history: list  # the titles of the pages behind Back, and then this one
    # These last only until the tab shows another page, or this one afresh.
    slid: dict = field(default_factory=dict)  # by cell: the first line that its slider set
    ran: dict = field(default_factory=dict)  # by cell: all the code that its last run saw
    entered: dict = field(default_factory=dict)  # by question

    @property
    def title(self):
        return self.history[-1]

    def look(self):
        return self.page.evaluate(LOOK)


class Walker:
    def __init__(self, random, server, course):
        self.random, self.server, self.course = random, server, course
        self.tabs, self.online = [], True
        self.cells = {}  # by page: the role and the original code of each cell
        self.edits = {}  # by page and cell
        self.answers, self.solved = {}, set()

    @property
    def tab(self):
        return self.tabs[-1]

    def arrive(self, title):
        """Take note of a page that the tab has begun to show."""
        tab = self.tab
        expect(tab.page.locator("h1:not(.md-search *)")).to_have_text(title)
        expect(tab.page.locator(".fb-actions").first).to_be_attached()
        tab.slid, tab.ran, tab.entered = {}, {}, {}
        self.cells.setdefault(title, [(c["role"], c["listed"]) for c in tab.look()["cells"]])

    def code(self, tab, index):
        return self.edits.get((tab.title, index), self.cells[tab.title][index][1])

    def set_code(self, index, code):
        self.edits[self.tab.title, index] = code
        for tab in self.tabs:
            if tab.title == self.tab.title:
                tab.slid.pop(index, None)

    def save(self, name, given):
        """Every tab follows a saved answer that changes."""
        if given != self.answers.get(name, ""):
            self.answers[name] = given
            for tab in self.tabs:
                tab.entered.pop(name, None)

    def program(self, tab, index):
        """The blocks above a cell, and then the cell as it is shown."""
        roles = [role for role, _ in self.cells[tab.title]]
        first, end, rest = self.code(tab, index).partition("\n")
        above = [self.code(tab, other) for other in range(index) if roles[other] == "block"]
        return [*above, tab.slid.get(index, first) + end + rest]

    def run_from_the_top(self, program):
        """In a new process of this machine's Python: (where it failed, what the cell printed)."""
        script = "\n".join([*program[:-1], f"print({MARK!r})", program[-1]])
        with tempfile.TemporaryDirectory() as folder:
            for name in ("data", "snippets"):
                shutil.copytree(self.course / name, f"{folder}/page/{name}")
            done = subprocess.run(
                [sys.executable, "-c", script],
                cwd=f"{folder}/page",
                env=os.environ | {"MPLBACKEND": "agg"},
                capture_output=True,
                text=True,
                check=False,
            )
        _, reached, printed = done.stdout.partition(MARK)
        return (done.returncode and ("here" if reached else "above")), printed.strip()

    def check(self):
        """Another tab hears of a change a moment later, so a check has time to come true."""
        deadline = time.monotonic() + 20
        while True:
            try:
                for tab in self.tabs:
                    seen = tab.look()
                    self.check_cells(tab, seen["cells"])
                    self.check_questions(tab, seen)
                    self.check_console(tab.page.errors)
                return
            except AssertionError:
                if time.monotonic() > deadline:
                    raise
                self.tab.page.wait_for_timeout(50)

    def check_console(self, errors):
        errors[:] = [error for error in errors if "ERR_INTERNET_DISCONNECTED" not in error]
        assert errors == []

    def check_cells(self, tab, cells):
        for index, cell in enumerate(cells):
            where = (tab.title, index, cell)
            program = self.program(tab, index)
            assert sum(label.startswith("Run") for label in cell["buttons"]) == 1, where
            assert (cell["listed"] if cell["typed"] is None else cell["typed"]) == program[-1], (
                where
            )
            assert cell["painted"] == (cell["typed"] or ""), where
            if cell["hasResult"] or cell["status"] not in ("", NO_CONNECTION):
                assert tab.ran.get(index) == program, where
            if cell["isSlider"]:
                frame, label = cell["slider"]
                assert frame == label == program[-1].partition("\n")[0].split(" = ")[1], where

    def check_questions(self, tab, seen):
        assert set(seen["solved"]) == self.solved & set(seen["tasks"])
        for question in seen["questions"]:
            name, given = question["name"], question["given"]
            assert question["checks"] == 1, question
            assert given == tab.entered.get(name, self.answers.get(name, "")), question
            if question["status"]:
                is_right = given == right_answer(question)
                assert question["status"].startswith("Right") == is_right, question
