"""What a learner does to a block of code."""

from playwright.sync_api import expect

SLOW = 180_000


def cell(page, index):
    return page.locator(".fb-cell").nth(index)


def press(block, name):
    block.get_by_role("button", name=name, exact=name != "Run").click()


def open_tab(block, title):
    if block.locator(".tabbed-set").count():
        block.locator(".tabbed-labels").get_by_text(title).click()


def edit(block, code):
    if not block.locator("textarea").count():
        press(block, "Edit")
    block.locator("textarea").fill(code)
    return block


def start(page, index, code=None):
    block = cell(page, index)
    if code is not None:
        edit(block, code)
    press(block, "Run")
    return block


def finish(block):
    expect(block.get_by_role("button", name="Stop")).to_have_count(0, timeout=SLOW)
    return block


def run(page, index, code=None):
    return finish(start(page, index, code))


def own(block):
    return block.locator(".fb-own:visible :is(pre, table)")


def status(block):
    return block.get_by_role("status")


def follow(page, title):
    page.get_by_role("article").get_by_role("link", name=title, exact=True).first.click()
    expect(page.locator("h1")).to_have_text(title)


def pythons(page):
    """The theme's search has a worker too."""
    return [worker for worker in page.workers if worker.url.startswith("blob:")]
