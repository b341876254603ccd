"""Run, Edit and grading, on real Pyodide."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from fitbook.web.assets import PYODIDE_FILES

SLOW = 120_000


@pytest.fixture
def page(open_page, pyodide, sample):
    return open_page(sample.url + "code/")


def cell(page, index):
    return page.locator(".fb-cell").nth(index)


def start(page, index, code=None):
    block = cell(page, index)
    if code is not None:
        if not block.locator("textarea").count():
            block.get_by_role("button", name="Edit").click()
        block.locator("textarea").fill(code)
    block.get_by_role("button", name="Run").click()
    return block


def run(page, index, code=None):
    block = start(page, index, code)
    expect(block.get_by_role("button", name="Stop")).to_have_count(0, timeout=SLOW)
    return block


def own(block):
    return block.locator(".fb-own :is(pre, table)")


def test_the_stated_sizes_are_the_real_ones(pyodide):
    assert {name: Path(pyodide, name).stat().st_size for name in PYODIDE_FILES} == PYODIDE_FILES


def test_run_downloads_only_what_is_needed_and_stays_warm(page):
    def downloads():
        return [path for path in page.requested if "pyodide" in path or "worker." in path]

    assert downloads() == []
    page.evaluate("""() => new MutationObserver(() => window.said += document.body.innerText)
        .observe(document.querySelector("article"), {childList: true, subtree: true})""")
    block = run(page, 1)
    assert "about 12 MB" in page.evaluate("said")
    expect(block.locator(".fb-own")).to_have_text("Your result6")
    assert not [path for path in downloads() if path.endswith(".whl")]

    before = downloads()
    page.get_by_role("article").get_by_role("link", name="More").click()
    expect(page.locator("h1")).to_have_text("More")
    expect(own(run(page, 0))).to_have_text("False")
    assert downloads() == before

    table = run(page, 0, "import pandas as pd\npd.read_csv('data/pairs.csv')")
    expect(table.locator(".fb-own td")).to_have_text(["1", "2"])
    assert not [path for path in downloads() if "scikit" in path or "matplotlib" in path]
    large = [path for path in downloads() if path.endswith((".wasm", ".whl"))]
    assert len(large) == len(set(large))  # Pyodide took the copies that were counted
    figure = run(page, 0, "import pandas as pd\npd.Series([1, 2]).plot();").locator(".fb-own img")
    assert figure.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0


def test_scikit_learn_finds_a_pandas_that_came_later(page):
    run(page, 0, "from sklearn.preprocessing import StandardScaler")
    code = "StandardScaler().set_output(transform='pandas').fit_transform([[0], [2]])"
    expect(run(page, 1, code).locator(".fb-own td")).to_have_text(["-1.0", "1.0"])


def test_a_block_sees_the_blocks_above_it_as_they_now_are(page):
    expect(own(run(page, 5))).to_have_text("3")  # past a block that is meant to raise
    expect(own(run(page, 1))).to_have_text("6")
    run(page, 0, "items = [5, 5, 5]")
    expect(own(run(page, 5))).to_have_text("4")
    cell(page, 0).locator("textarea").fill("items = oops")
    expect(run(page, 5).get_by_role("status")).to_contain_text("An earlier block has an error")
    expect(own(cell(page, 0))).to_contain_text("NameError")


def test_errors_floods_and_markup(page):
    error = own(run(page, 0, "def f():\n    return 1 / 0\nf()"))
    expect(error).to_have_text("Line 2: return 1 / 0\nZeroDivisionError: division by zero")
    hostile = "<img src=x onerror=alert(1)>"
    expect(
        own(run(page, 0, f"print({hostile!r})\nraise ValueError({hostile!r})")).first
    ).to_have_text(hostile)
    expect(page.locator(".fb-own img")).to_have_count(0)
    flood = run(page, 0, "while True: print('x' * 50)")
    expect(flood.locator(".fb-error")).to_contain_text("more than 100 kB")
    expect(own(run(page, 0, "input()"))).to_contain_text("no keyboard")


def test_stop_ends_an_endless_loop(page):
    run(page, 0)
    block = start(page, 1, "while True: pass")
    expect(block.get_by_role("status")).to_have_text("Running…")
    block.get_by_role("button", name="Stop").click()
    expect(block.get_by_role("status")).to_contain_text("Stopped")
    expect(own(run(page, 1, "print(items)"))).to_have_text("[1, 2]")


def test_an_exercise_is_graded_and_counts(page):
    status = cell(page, 2).get_by_role("status")
    run(page, 2)
    expect(status).to_contain_text("mean has no value yet")
    run(page, 2, "items.clear()\nmean = 6")
    expect(status).to_contain_text("mean: expected 2, got 6")
    expect(page.get_by_label("I have finished this chapter")).not_to_be_checked()
    run(page, 2, "import statistics\nmean = statistics.mean(items)")
    expect(status).to_have_text("Right. Well done.")
    expect(page.get_by_label("I have finished this chapter")).to_be_checked()


def test_editing_by_keyboard_alone(page):
    block = cell(page, 0)
    block.get_by_role("button", name="Edit").press("Enter")
    page.keyboard.press("Control+a")
    page.keyboard.type("for n in [1]:\nprint(n)\n")
    page.keyboard.press("Backspace")
    page.keyboard.type("print(")
    for key in "“a”":
        page.keyboard.insert_text(key)
    page.keyboard.type(")")
    page.keyboard.press("Control+]")
    code = 'for n in [1]:\n    print(n)\n    print("a")'
    expect(block.locator("textarea")).to_have_value(code)
    page.keyboard.press("Control+Enter")
    expect(own(block)).to_have_text("1\na", timeout=SLOW)
    page.keyboard.press("Tab")
    expect(block.locator("textarea")).not_to_be_focused()

    page.reload()
    expect(block.locator("textarea")).to_have_value(code)
    block.get_by_role("button", name="Reset").click()
    page.reload()
    expect(block.locator(".highlight")).to_be_visible()
    expect(block.locator("textarea")).to_have_count(0)


@pytest.mark.parametrize(
    ("file", "damage"),
    [
        ("numpy", lambda body: body[:-9] + b"corrupted"),
        ("numpy", lambda body: None),
        (".asm.wasm", lambda body: body[:9999]),
        ("stdlib", lambda body: body[:9999]),
        ("pyodide-lock", lambda body: b"<html>"),
        ("pyodide.asm.js", lambda body: body[:9999]),
    ],
)
def test_a_bad_download_says_so_and_can_be_retried(
    open_page, pyodide, sample_site, servers, file, damage
):
    server = servers(sample_site)
    server.tamper = lambda path, body: damage(body) if file in path else body
    page = open_page(server.url + "more/")
    block = run(page, 0, "import numpy\nprint(numpy.sum([1, 2]))")
    expect(block.get_by_role("status")).to_contain_text("The download failed or was damaged")
    server.tamper = lambda path, body: body
    expect(own(run(page, 0))).to_have_text("3")
    page.errors.clear()  # the browser rightly logs the failure
