"""Every feature after every other, in a seeded random order.

To add a feature, write a `@step` that uses it and notes in the walker what should now be true, and
add to `Walker.check` whatever must hold after any step. A step that cannot be taken where the
walker stands returns SKIP. FITBOOK_WALKS=100 takes that many walks.
"""

import os
from random import Random

import pytest
from playwright.sync_api import expect

from ..cells import cell, edit, finish, open_tab, own, press, status
from .walker import NO_CONNECTION, Tab, Walker, right_answer

WALKS = int(os.environ.get("FITBOOK_WALKS", "3"))
LENGTH = 40
PAGES = {"Home": "", "State": "state/", "Slides": "slides/", "Tables": "tables/"}
# Lines to add to a block. Most change what the blocks below would print.
ADDITIONS = [
    "print('also', len(dir()) > 0)",
    "import random; random.seed(7); random.random()\npass",
    "size = 9",
    "globals().get('step', int)()\npass",
    "open('note.txt', 'a').write('x'); print(open('note.txt').read())",
    "import time; time.sleep(0.15)",
    "import math; math.pi += 1; print(math.pi)",
    "oops",
]
ATTEMPTS = ["doubled = 2 * (Tally.seen[-1] + 1)", "doubled = -1", "doubled = oops"]
SKIP = "skip"
STEPS = []


def step(weight, needs_network=False):
    def add(function):
        STEPS.extend([(function, needs_network)] * weight)
        return function

    return add


def another_page(walker):
    return walker.random.choice([title for title in PAGES if title != walker.tab.title])


def some_cell(walker, wanted=lambda index, role: True):
    """One that is wanted, with its code in view, or (None, None)."""
    cells = walker.cells[walker.tab.title]
    choices = [index for index, (role, _) in enumerate(cells) if wanted(index, role)]
    if not choices:
        return None, None
    index = walker.random.choice(choices)
    block = cell(walker.tab.page, index)
    fold = walker.tab.page.locator(".fb-solution:not([open]) > summary")
    if cells[index][0] == "solution" and fold.count():
        fold.click()
    open_tab(block, "Code")
    return index, block


@step(3, needs_network=True)
def follow_a_link(walker):
    title = another_page(walker)
    walker.tab.page.locator(".md-content").get_by_role("link", name=title, exact=True).click()
    walker.tab.history.append(title)
    walker.arrive(title)


@step(2, needs_network=True)
def search(walker):
    page, title = walker.tab.page, another_page(walker)
    # The theme closes the search 125 ms after a page arrives. Timers fire in order.
    page.evaluate("new Promise((done) => setTimeout(done, 200))")
    page.locator(".md-header__button[for=__search]").click()
    box = page.get_by_role("textbox", name="Search")
    box.clear()
    box.press_sequentially(title)
    page.locator(".md-search-result__link", has=page.locator("h1", has_text=title)).click()
    walker.tab.history.append(title)
    walker.arrive(title)


@step(2, needs_network=True)
def go_back(walker):
    if len(walker.tab.history) < 2:
        return SKIP
    walker.tab.page.go_back()
    walker.tab.history.pop()
    return walker.arrive(walker.tab.title)


@step(1, needs_network=True)
def reload(walker):
    walker.tab.page.reload()
    walker.arrive(walker.tab.title)


@step(2, needs_network=True)
def use_a_second_tab(walker):
    if len(walker.tabs) == 2:
        walker.tabs.reverse()
        return walker.tab.page.bring_to_front()
    first, title = walker.tab.page, walker.tab.title
    page = first.context.new_page()
    page.errors = first.errors
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("console", lambda entry: entry.type == "error" and page.errors.append(entry.text))
    page.goto(walker.server.url + PAGES[title])
    walker.tabs.append(Tab(page, [title]))
    return walker.arrive(title)


@step(1)
def lose_the_network_for_a_while(walker):
    if not walker.online:
        return SKIP
    page = walker.tab.page
    page.context.set_offline(True)
    walker.online = False
    for _ in range(3):
        take_a_step(walker)
    page.context.set_offline(False)
    walker.online = True
    return expect(page.locator("[data-notice]")).to_have_count(0)


@step(3)
def answer(walker):
    tab = walker.tab
    if not (questions := tab.look()["questions"]):
        return SKIP
    question = walker.random.choice(questions)
    name, right = question["name"], right_answer(question)
    form = tab.page.locator(f"#task-{name}")
    if name == "rows":
        form.get_by_label(given := walker.random.choice(["One", "Two"])).check()
    else:
        form.get_by_role("textbox").fill(given := walker.random.choice([right, "4", "5"]))
    tab.entered[name] = given
    if walker.random.random() < 0.3:
        return None  # and never presses Check
    press(form, "Check")
    is_right, is_solved = given == right, name in walker.solved
    if question["number"] in ("", "2"):
        walker.save(name, given if is_right or not is_solved else walker.answers.get(name, ""))
    elif is_right and not is_solved:
        walker.save(name, "")  # an answer to fresh numbers earns the tick, and is not kept
        tab.entered[name] = given
    walker.solved |= {name} if is_right else set()
    return expect(status(form)).to_contain_text("Right" if is_right else "Not")


@step(3, needs_network=True)
def try_another(walker):
    form = walker.tab.page.locator("#task-triple")
    if not form.count():
        return SKIP
    number = form.locator("strong").inner_text()
    press(form, "Try another")
    walker.tab.entered["triple"] = ""
    return expect(form.locator("strong")).not_to_have_text(number)


@step(2)
def fill_in_a_worked_row(walker):
    if not (covered := walker.tab.look()["coveredRows"]):
        return SKIP
    row, entry = 3 - covered, walker.random.choice([2, 4])
    blank = walker.tab.page.get_by_label(f"Double, row {row}")
    blank.fill(str(entry))
    blank.press("Enter")
    return expect(walker.tab.page.locator(".fb-covered")).to_have_count(
        covered - (entry == 2 * row)
    )


@step(3)
def slide(walker):
    tab = walker.tab
    seen = tab.look()["cells"]
    index, block = some_cell(walker, lambda index, _: seen[index]["isSlider"])
    if block is None:
        return SKIP
    open_tab(block, "Result")
    value = walker.random.randint(1, 3)
    block.get_by_role("slider").fill(str(value - 1))
    first, _, rest = walker.code(tab, index).partition("\n")
    line = f"{first.partition(' = ')[0]} = {value}"
    if seen[index]["typed"] is None:
        tab.slid[index] = line
    elif line != first:
        walker.set_code(index, f"{line}\n{rest}")
    return None


@step(5)
def type_code(walker):
    index, block = some_cell(walker)
    if walker.cells[walker.tab.title][index][0] == "starter":
        code = walker.random.choice(ATTEMPTS)
    else:
        code = f"{walker.program(walker.tab, index)[-1]}\n{walker.random.choice(ADDITIONS)}"
    edit(block, code)
    walker.set_code(index, code)


@step(3)
def reset_and_perhaps_undo(walker):
    tab, originals = walker.tab, walker.cells[walker.tab.title]
    index, block = some_cell(walker, lambda at, _: walker.code(tab, at) != originals[at][1])
    if block is None:
        return SKIP
    code = walker.code(tab, index)
    press(block, "Reset")
    walker.set_code(index, originals[index][1])
    if walker.random.random() < 0.3:
        walker.check()
        press(block, "Undo reset")
        walker.set_code(index, code)
    return None


@step(8)
def run(walker):
    tab = walker.tab
    index, block = some_cell(walker)
    role = walker.cells[tab.title][index][0]
    tab.ran[index] = program = walker.program(tab, index)
    press(block, "Run")
    failed, printed = walker.run_from_the_top(program)
    said = status(finish(block)).text_content()
    if not walker.online and said == NO_CONNECTION:
        return
    if failed == "above":
        assert "error in an earlier block" in said
        culprit = int(said.rstrip(".").rpartition(" ")[2]) - 1
        tab.ran[culprit] = walker.program(tab, culprit)
        assert walker.run_from_the_top(tab.ran[culprit])[0] == "here"
    elif failed:
        assert said.startswith("The code stopped with an error")
    elif role == "starter":
        is_right = program[-1] == ATTEMPTS[0]
        assert said.startswith("Right" if is_right else "Not yet")
        walker.solved |= {"secret"} if is_right else set()
    else:
        assert "\n".join(own(block).all_text_contents()) == printed


@step(1)
def stop_an_endless_loop(walker):
    if not walker.online:
        return SKIP
    index, block = some_cell(walker, lambda index, _: index == 0)
    code = walker.program(walker.tab, index)[-1]
    press(edit(block, f"{code}\nwhile True: pass".replace("oops", "")), "Run")
    press(block, "Stop")
    expect(status(block)).to_have_text("Stopped.")
    edit(block, code)
    return walker.set_code(index, code)


def take_a_step(walker):
    while True:
        function, needs_network = walker.random.choice(STEPS)
        if (walker.online or not needs_network) and function(walker) != SKIP:
            break
    print(function.__name__, "->", walker.tab.title)  # pytest shows the trail of a failed walk
    walker.check()


@pytest.mark.parametrize("seed", range(WALKS))
def test_a_random_walk(open_page, server, code_site, seed):
    walker = Walker(Random(seed), server, code_site.parent)
    walker.tabs.append(Tab(open_page(server.url + PAGES["State"]), ["State"]))
    walker.arrive("State")
    for _ in range(LENGTH):
        take_a_step(walker)
