"""Run, Edit and grading, on real Pyodide."""

import pytest
from playwright.sync_api import expect

from .cells import SLOW, cell, edit, finish, own, press, run, start, status


@pytest.fixture
def page(open_page, pyodide, sample):
    return open_page(sample.url + "code/")


def test_a_block_sees_the_blocks_above_it_as_they_now_are(page):
    expect(own(run(page, 5))).to_have_text("3")  # past a block that is meant to raise
    expect(own(run(page, 1))).to_have_text("6")
    run(page, 0, "items = [5, 5, 5]")
    expect(own(run(page, 5))).to_have_text("4")
    cell(page, 0).locator("textarea").fill("items = oops")
    expect(run(page, 5).get_by_role("status")).to_contain_text("error in an earlier block: block 1")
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
    block.get_by_role("button", name="Stop").click()
    expect(block.get_by_role("status")).to_contain_text("Stopped")
    expect(own(run(page, 1, "print(items)"))).to_have_text("[1, 2]")


def test_an_exercise_is_graded_and_counts(page):
    verdict = status(cell(page, 2))
    run(page, 2)
    expect(verdict).to_contain_text("mean has no value yet")
    run(page, 2, "items.clear()\nmean = 6")
    expect(verdict).to_contain_text("mean: expected 2, got 6")
    expect(page.get_by_label("I have finished this chapter")).not_to_be_checked()
    run(page, 2, "import statistics\nmean = statistics.mean(items)")
    expect(verdict).to_have_text("Right. Well done.")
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


def test_an_endless_loop_in_an_earlier_block_is_named(page):
    edit(cell(page, 1), "while True: pass")
    block = start(page, 5)
    expect(status(block)).to_have_text("First running an earlier block: block 2.", timeout=SLOW)
    press(block, "Stop")
    expect(status(block)).to_have_text("Stopped. Python was still in an earlier block: block 2.")
    press(block, "block 2")
    expect(cell(page, 1).get_by_role("button", name="Run")).to_be_focused()
    press(cell(page, 1), "Reset")
    expect(status(block)).to_be_empty()


def test_a_double_tap_runs_once_and_stops_once(page):
    block = edit(cell(page, 0), "while True: pass")
    twice = "button => { button.click(); button.click(); return button.textContent; }"
    assert block.get_by_role("button", name="Run").evaluate(twice) == "Stop"
    stop = block.get_by_role("button", name="Stop")
    expect(stop).to_be_enabled()
    stop.evaluate("async b => { b.click(); await new Promise((go) => setTimeout(go)); b.click(); }")
    expect(status(block)).to_have_text("Stopped.")
    expect(stop).to_have_count(0)


def test_a_long_error_shows_its_last_line(page):
    error = run(page, 0, "raise ValueError('so\\n' * 60 + 'the cause')").locator(".fb-error")
    expect(error).to_contain_text("the cause")
    assert error.evaluate("box => box.scrollHeight <= box.clientHeight")
    expect(status(cell(page, 0))).to_contain_text("the cause")


def test_a_crash_is_told_plainly_and_the_next_run_works(page):
    block = run(page, 0, "import os\nos.abort()")
    expect(status(block)).to_have_text(
        "Python crashed, perhaps for lack of memory. Run starts it again."
    )
    expect(own(run(page, 0, "print(1)"))).to_have_text("1")
    page.errors.clear()  # Pyodide rightly logs the crash


def test_reset_can_be_undone(page):
    for index in (0, 2):
        block = edit(cell(page, index), "mean = 'an hour of work'")
        press(block, "Reset")
        run(page, index)
        press(block, "Undo reset")
        expect(block.locator("textarea")).to_have_value("mean = 'an hour of work'")
        expect(block.get_by_role("button", name="Undo reset")).to_be_hidden()
    page.reload()
    expect(cell(page, 2).locator("textarea")).to_have_value("mean = 'an hour of work'")


def test_nothing_said_of_old_code_stays_as_if_it_were_true(page):
    exercise, last = run(page, 2, "mean = 2"), run(page, 5)
    expect(status(exercise)).to_have_text("Right. Well done.")
    edit(exercise, "mean = 3")
    expect(status(exercise)).to_be_empty()
    expect(own(last)).to_have_text("3")  # no block sees an exercise

    block = run(page, 1, "oops")
    expect(own(last)).to_have_count(0)
    expect(status(last)).to_be_empty()
    edit(block, "oop")
    expect(status(block)).to_be_empty()
    expect(block.locator("figcaption")).to_contain_text("Out of date")

    # Code that changes while it runs gets no verdict.
    press(block, "Reset")
    edit(exercise, "mean = 2").evaluate("""cell => {
        cell.querySelector("button.fb-primary").click();
        cell.querySelector("textarea").value = "mean = 9";
        cell.querySelector("textarea").dispatchEvent(new Event("input"));
    }""")
    expect(status(finish(exercise))).to_be_empty()


def test_a_print_has_the_pages_result_and_not_the_learners(page):
    block = run(page, 1, "print('mine')")
    expect(block.locator(".fb-result:visible pre")).to_have_text("mine")
    page.emulate_media(media="print")
    expect(block.locator(".fb-result:visible")).to_have_text("6")


def test_a_second_tab_follows_edits_and_resets(page):
    other = page.context.new_page()
    other.goto(page.url)
    expect(own(run(other, 1))).to_have_text("6")
    edit(cell(page, 0), "items = [7]")
    expect(cell(other, 0).locator("textarea")).to_have_value("items = [7]")
    expect(own(cell(other, 1))).to_have_count(0)
    expect(own(run(other, 1))).to_have_text("10")
    press(cell(other, 0), "Reset")
    expect(cell(page, 0).locator("textarea")).to_have_count(0)


def test_the_caret_stays_in_sight_after_enter_on_a_long_line(page):
    area = edit(cell(page, 0), "total = " + "1 + " * 60 + "1").locator("textarea")
    area.press("Home")
    area.press("End")
    assert area.evaluate("area => area.scrollLeft") > 500
    # The colours must have moved with the letters.
    shift = "area => area.nextSibling.firstChild.getBoundingClientRect().x + area.scrollLeft"
    page.wait_for_function(f"({shift})(document.activeElement) < 30")
    for _ in range(60):
        area.press("Enter")
    assert area.evaluate("area => area.scrollLeft") == 0
    assert area.evaluate("area => area.getBoundingClientRect().bottom - innerHeight") < 40
