"""A Run gives what running the page from the top gives, whatever ran before it."""

from textwrap import dedent

import pytest
from playwright.sync_api import expect

from ..cells import cell, edit, follow, own, press, pythons, run, status
from .code_course import STATE_SET_UP

# Slow enough to be kept in a snapshot, and leaves a mark of the moment at which it ran.
SLOW_END = "\nimport time\ntime.sleep(1.1)\nmoment = time.time()"


@pytest.fixture
def page(open_page, server):
    return open_page(server.url + "state/")


def built(block):
    return block.locator(".fb-result:not(.fb-own) pre").text_content()


@pytest.mark.parametrize("ending", ["", SLOW_END], ids=["replayed", "from a snapshot"])
def test_blocks_give_the_pages_output_in_any_order(page, ending):
    edit(cell(page, 0), dedent(STATE_SET_UP) + ending)
    for index in (1, 1, 4, 4, 1, 4):
        assert own(run(page, index)).text_content() == built(cell(page, index))
    assert len(pythons(page)) == 1


def test_reset_takes_back_what_the_edit_did(page):
    spoil = "step(), Tally.seen.append(0)\nimport builtins\nbuiltins.sorted = np.ones = None"
    for failure in ("", "\n1 / 0"):
        press(run(page, 1, spoil + failure), "Reset")
        for index in (1, 4):
            assert own(run(page, index)).text_content() == built(cell(page, index))


def test_a_slow_block_is_not_run_again_until_it_changes(page):
    edit(cell(page, 0), dedent(STATE_SET_UP) + SLOW_END)
    first = own(run(page, 4, "print(moment)")).text_content()
    run(page, 2, "doubled = 4")
    run(page, 1)
    expect(own(run(page, 4))).to_have_text(first)
    edit(cell(page, 0), dedent(STATE_SET_UP) + SLOW_END + " + 0")
    expect(own(run(page, 4))).not_to_have_text(first)


def test_unseeded_draws_differ_from_run_to_run(page):
    edit(cell(page, 0), "import random\nimport numpy as np" + SLOW_END)
    edit(
        cell(page, 1), "print(random.random(), np.random.rand(), np.random.default_rng().random())"
    )
    draws = [draw for _ in range(3) for draw in own(run(page, 1)).text_content().split()]
    assert len(set(draws)) == 9


def test_an_attempt_and_the_solution_see_nothing_of_each_other(page):
    exercise = run(page, 2, "doubled = 2 * step()")
    expect(status(exercise)).to_have_text("Right. Well done.")
    page.get_by_text("Solution", exact=True).click()
    run(page, 3)
    run(page, 2, "doubled = int(Path('../answer.txt').read_text())")
    expect(own(exercise)).to_contain_text("FileNotFoundError")
    run(page, 2, "Path.write_text = None\ndoubled = 4")
    expect(status(exercise)).to_have_text("Right. Well done.")
    assert own(run(page, 4)).text_content() == built(cell(page, 4))


def test_the_next_chapter_sees_nothing_of_this_one(page):
    run(page, 1, "import sys\nnp.pi = sys.mark = 3\nPath('/tmp/mark').touch()")
    (python,) = pythons(page)
    follow(page, "Tables")
    code = "import os, sys, numpy\nprint(numpy.pi > 3, 'mark' in dir(sys) + os.listdir('/tmp'))"
    expect(own(run(page, 0, code))).to_have_text("True False")
    assert pythons(page) == [python]


@pytest.mark.parametrize(
    "code", ["import js\nheld = js.Object.new()", "held = __import__('js').Object.new()"]
)
def test_code_that_a_snapshot_cannot_hold_gets_a_new_python(page, code):
    run(page, 0)
    (python,) = pythons(page)
    with python.expect_event("close"):
        expect(status(run(page, 4, code))).to_contain_text("Done")
    assert own(run(page, 1)).text_content() == built(cell(page, 1))


def test_a_device_with_no_room_for_a_snapshot_runs_from_the_top(open_page, server):
    refuse = b"Int32Array.prototype.slice = () => { throw new RangeError('no memory'); };"
    server.tamper = lambda path, body: body + refuse if "/worker." in path else body
    page = open_page(server.url + "state/")
    started = []
    page.on("worker", lambda worker: started.append(worker))
    for _ in range(2):
        assert own(run(page, 1)).text_content() == built(cell(page, 1))
    assert len([worker for worker in started if worker.url.startswith("blob:")]) >= 2
