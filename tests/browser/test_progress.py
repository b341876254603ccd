import json

import pytest
from playwright.sync_api import expect

# As version 1 stores it. Every later release must still open this whole.
VERSION_1 = {
    "version": 1,
    "answers": {
        "one": {"given": ["1d086001c6"], "right": True},
        "share": {"given": "4/7", "right": True},
        "since-removed": {"given": "1", "right": False},
    },
    "finished": {"code": True},
    "edits": {"code": {"a94c37d1d4-1": "items = [7]", "0000000000-1": "my_old_work = 1"}},
    "last": {"page": "code", "title": "Code"},
}
BLOCKED = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied') }})"


def with_storage(text):
    return f"if (!localStorage.length) localStorage.setItem('fitbook:/', {json.dumps(text)})"


def answer_bean(page):
    page.get_by_role("radio", name="Bean").check()
    page.locator("#task-one").get_by_role("button", name="Check").click()
    expect(page.locator("#task-one").get_by_role("status")).to_contain_text("Right.")


def test_progress_is_remembered_shown_and_reset(open_page, sample):
    page = open_page(sample.url + "widgets/", width=1400)
    answer_bean(page)
    page.get_by_label("I have finished this chapter").check()
    page.reload()
    expect(page.get_by_role("radio", name="Bean")).to_be_checked()
    expect(page.get_by_text("solved 1 of its 4 tasks")).to_be_visible()

    page.goto(sample.url)
    expect(
        page.locator(".md-nav--primary").get_by_role("link", name="Widgets finished")
    ).to_be_visible()
    page.get_by_role("link", name="Continue where you left off: Widgets").click()
    page.once("dialog", lambda dialog: dialog.accept())
    expect(page.locator("h1")).to_have_text("Widgets")
    page.get_by_role("button", name="Reset all progress").click()
    expect(page.get_by_text("solved 0 of its 4 tasks")).to_be_visible()
    expect(page.locator(".fb-tick")).to_have_count(0)


def test_version_1_opens_whole(open_page, sample):
    page = open_page(sample.url, with_storage(json.dumps(VERSION_1)))
    expect(page.get_by_role("link", name="Continue where you left off: Code")).to_be_visible()
    page.goto(sample.url + "widgets/")
    expect(page.get_by_role("radio", name="Bean")).to_be_checked()
    expect(page.locator("#task-share input")).to_have_value("4/7")
    page.goto(sample.url + "code/")
    expect(page.get_by_label("I have finished this chapter")).to_be_checked()
    expect(page.locator("textarea").first).to_have_value("items = [7]")
    expect(page.locator("details", has_text="has since changed")).to_contain_text("my_old_work = 1")
    assert json.loads(page.evaluate("localStorage['fitbook:/']")) == VERSION_1


@pytest.mark.parametrize(
    "stored",
    [
        "{broken",
        "null",
        "[]",
        '{"version": 1, "answers": {"one": null, "many": {"given": 5}}, "last": 3}',
    ],
)
def test_damaged_storage_breaks_nothing(open_page, sample, stored):
    page = open_page(sample.url + "widgets/", with_storage(stored))
    answer_bean(page)
    page.reload()
    expect(page.get_by_role("radio", name="Bean")).to_be_checked()


def test_blocked_storage_breaks_nothing(open_page, sample):
    page = open_page(sample.url + "widgets/", BLOCKED)
    expect(page.get_by_text("solved 0 of its 4 tasks")).to_be_visible()
    expect(page.get_by_role("alert")).to_be_empty()  # only reading, there is nothing to lose
    answer_bean(page)
    expect(page.get_by_text("solved 1 of its 4 tasks")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("not saving your work")
    page.get_by_role("button", name="Close").click()
    page.get_by_label("I have finished this chapter").check()
    expect(page.get_by_role("alert")).to_be_empty()


def test_what_full_storage_refused_is_saved_once_there_is_room(open_page, sample):
    page = open_page(sample.url + "widgets/")
    page.evaluate("""() => {
        for (let size = 2 ** 23; size >= 1; size /= 2) {
            try { localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size) } catch {}
        }
    }""")
    answer_bean(page)
    expect(page.get_by_role("alert")).to_contain_text("not saving your work")
    page.evaluate("localStorage.removeItem('filler')")
    page.get_by_label("I have finished this chapter").check()
    expect(page.get_by_role("alert")).to_be_empty()
    page.reload()
    expect(page.get_by_role("radio", name="Bean")).to_be_checked()


@pytest.mark.parametrize("script", [BLOCKED, "localStorage['/fitbook/.__palette'] = '{broken'"])
def test_the_theme_outlives_bad_storage(open_page, course, script):
    page = open_page(course + "first-model/baselines/", script)
    page.get_by_title("Switch to dark mode").click()
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    expect(page.get_by_role("button", name="Check", exact=True).first).to_be_visible()


def test_a_later_version_is_left_untouched(open_page, sample):
    later = '{"version": 2, "kept": true}'
    page = open_page(sample.url + "widgets/", with_storage(later))
    answer_bean(page)
    assert page.evaluate("localStorage['fitbook:/']") == later


def test_reading_why_another_option_is_wrong_leaves_a_task_solved(open_page, sample):
    page = open_page(sample.url + "widgets/")
    answer_bean(page)
    form = page.locator("#task-one")
    form.get_by_role("radio", name="Apple").check()
    expect(form.get_by_role("status")).to_be_empty()
    form.get_by_role("button", name="Check").click()
    expect(form.get_by_role("status")).to_contain_text("Not quite")
    expect(form).to_contain_class("fb-solved")
    page.reload()
    expect(form).to_contain_class("fb-solved")
    expect(form.get_by_role("radio", name="Bean")).to_be_checked()


def test_a_second_tab_follows_the_first(open_page, sample):
    page = open_page(sample.url)
    home, other = page.context.new_page(), page.context.new_page()
    home.goto(sample.url)
    for tab in (page, other):
        tab.goto(sample.url + "widgets/")
    expect(home.get_by_role("link", name="Continue where you left off")).to_be_visible()
    other.locator("#task-big input").fill("12")
    answer_bean(page)
    expect(other.get_by_role("radio", name="Bean")).to_be_checked()
    expect(other.locator("#task-one").get_by_role("status")).to_contain_text("Right.")
    expect(other.locator("#task-big input")).to_have_value("12")

    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Reset all progress").click()
    for tab in (page, other):
        expect(tab.get_by_role("radio", name="Bean")).not_to_be_checked()
        expect(tab.locator("#task-one").get_by_role("status")).to_be_empty()
        expect(tab.locator(".fb-why:visible, .fb-solved")).to_have_count(0)
    expect(home.locator("[data-fb-progress]")).to_be_empty()
    page.goto(sample.url)
    expect(page.locator("[data-fb-progress]")).to_be_empty()


def test_two_tabs_keep_each_others_answers(open_page, sample):
    page = open_page(sample.url + "widgets/")
    other = page.context.new_page()
    other.goto(sample.url + "widgets/")
    other.locator("#task-big input").fill("1250")
    other.keyboard.press("Enter")
    expect(page.get_by_text("solved 1 of its 4 tasks")).to_be_visible()
    answer_bean(page)
    expect(other.get_by_text("solved 2 of its 4 tasks")).to_be_visible()
