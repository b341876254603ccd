"""Sliders with the code above them, and blocks whose code stands below or in a tab."""

import threading

import pytest
from playwright.sync_api import expect

from ..cells import cell, edit, open_tab, own, press, run, status
from .code_course import LAYOUTS


def slide(block, position):
    open_tab(block, "Result")
    block.get_by_role("slider").fill(str(position))


def test_a_block_in_any_layout_slides_runs_and_is_edited(open_page, server):
    page = open_page(server.url + "slides/")
    for index, layout in enumerate(LAYOUTS):
        block = cell(page, index)
        frame = block.locator(".fb-frame:visible")
        slide(block, 2)
        expect(frame).to_have_text(f"30 {layout}")
        open_tab(block, "Code")
        expect(block.locator("code")).to_contain_text("size = 3\nprint(size")
        expect(own(run(page, index))).to_have_text(f"30 {layout}")
        expect(own(run(page, 4))).to_have_text("later 2")  # to slide is not to edit

        slide(block, 0)
        expect(frame).to_have_text(f"10 {layout}")
        open_tab(block, "Code")
        expect(own(block)).to_have_count(0)
        expect(status(block)).to_be_empty()

        edit(block, "size = 3\nprint(-size)")
        expect(block.locator(".fb-control b")).to_have_text("3")
        slide(block, 0)
        open_tab(block, "Code")
        expect(block.locator("textarea")).to_have_value("size = 1\nprint(-size)")
        expect(own(run(page, index))).to_have_text("-1")
        expect(own(block)).to_be_in_viewport()

        press(block, "Reset")
        expect(block.locator("code")).to_contain_text("size = 2\nprint(size")
        open_tab(block, "Result")
        expect(frame).to_have_text(f"20 {layout}")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_an_error_in_a_closed_tab_is_brought_into_view(open_page, server):
    page = open_page(server.url + "slides/")
    block = edit(cell(page, 2), "oops")
    open_tab(block, "Result")
    run(page, 4)
    expect(own(block)).to_contain_text("NameError")


@pytest.fixture
def drawn(open_page, server):
    page = open_page(server.url)
    page.wait_for_function("document.querySelector('.fb-current img').naturalWidth > 0")
    return page


def test_a_late_figure_is_not_stood_in_for_by_the_last_one(drawn, server):
    release = threading.Event()
    server.tamper = lambda path, body: release.wait(300) and body
    block = cell(drawn, 0)
    slide(block, 2)
    expect(block.locator(".fb-frame:visible")).to_have_text("square 9")
    expect(block.locator("img:visible")).to_have_count(0)
    expect(block.locator(".fb-figure:visible")).to_have_attribute(
        "data-notice", "Loading the figure…"
    )
    release.set()
    expect(block.locator("img:visible")).to_have_attribute("alt", "A line (shown for k = 3)")


@pytest.mark.parametrize("browser_knows", [True, False])
def test_a_slider_outlives_a_cut(drawn, server, browser_knows):
    block = cell(drawn, 0)
    server.tamper = lambda path, body: None
    drawn.context.set_offline(browser_knows)
    slide(block, 2)
    expect(block.locator("[data-notice*='did not load']")).to_have_count(2)
    server.tamper = lambda path, body: body
    drawn.context.set_offline(False)
    if not browser_knows:
        slide(block, 0)
    expect(block.locator("[data-notice]")).to_have_count(0)
    assert block.locator("img:visible").evaluate("image => image.naturalWidth") > 0
    drawn.errors.clear()  # the browser rightly logs the failure
