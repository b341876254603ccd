"""Links, Back, Forward, reloads and search results land in the right place on a phone."""

import threading

import pytest
from playwright.sync_api import expect

PHONE = {"is_mobile": True, "has_touch": True}
CHAPTER = "fit-scale-test/polynomial-regression/"


@pytest.fixture
def page(open_page, course):
    page = open_page(course + CHAPTER, **PHONE)
    page.evaluate("window.sameDocument = true")
    return page


def expect_at(page, selector, top):
    """It gets there, and is still there once the theme's own timers have run."""
    placed = """([selector, top]) =>
        Math.abs(document.querySelector(selector)?.getBoundingClientRect().top - top) < 6"""
    page.wait_for_function(placed, arg=[selector, top])
    page.wait_for_timeout(500)
    assert page.evaluate(placed, [selector, top])


def expect_under_the_header(page, selector):
    expect_at(page, selector, 70)


def read_at(page, selector, top=150):
    page.evaluate(
        """([selector, top]) => {
            history.replaceState(null, "");
            scrollBy(0, document.querySelector(selector).getBoundingClientRect().top - top);
        }""",
        [selector, top],
    )
    page.wait_for_function("history.state?.place")


def follow(page, href):
    """As a link in the text, wherever the reader is."""
    page.evaluate(
        """href => {
            const link = Object.assign(document.createElement("a"), {href});
            document.body.appendChild(link).click();
            link.remove();
        }""",
        href,
    )


def search(page, words):
    page.locator(".md-header__button[for=__search]").click()
    expect(page.locator("body")).to_have_attribute("data-md-scrolllock", "")
    page.get_by_role("textbox", name="Search").fill(words)
    return page.locator(".md-search-result__link").first


def test_a_fresh_page_opens_at_its_anchor(open_page, course):
    page = open_page(f"{course}{CHAPTER}#outside-the-data", **PHONE)
    expect_under_the_header(page, "#outside-the-data")


def test_back_forward_and_reload_return_to_the_same_text(page):
    solution = page.locator(".fb-solution").first
    solution.locator("summary").click()
    page.get_by_role("button", name="Edit").first.click()  # so the page will come back shorter
    read_at(page, "#take-aways")
    follow(page, "../reading-a-tree/#gini-impurity-by-hand")
    expect_under_the_header(page, "#gini-impurity-by-hand")
    expect(page).to_have_title("Reading a tree - Fitbook")
    read_at(page, "#why-the-root-asks-about-rank")

    page.go_back()
    expect_at(page, "#outside-the-data ~ #take-aways", 150)
    expect(solution).to_have_attribute("open", "")
    page.go_forward()
    expect_at(page, "#why-the-root-asks-about-rank", 150)
    assert page.evaluate("window.sameDocument")
    page.reload()
    expect_at(page, "#why-the-root-asks-about-rank", 150)
    page.go_back()
    expect_at(page, "#outside-the-data ~ #take-aways", 150)


def test_an_anchor_on_the_page_keeps_the_page(page):
    page.get_by_role("button", name="Show row 1").first.click()
    read_at(page, "#take-aways")
    for _ in range(2):
        follow(page, "#outside-the-data")
        expect_under_the_header(page, "#outside-the-data")
        read_at(page, "#degree-and-bends")
    page.go_back()
    expect_at(page, "#take-aways", 150)
    expect(page.get_by_role("button", name="Show row 2")).to_have_count(1)


@pytest.mark.parametrize(
    ("words", "anchor"), [("gini", "#gini-impurity-by-hand"), ("bend", "#degree-and-bends")]
)
def test_a_search_result_opens_at_its_section(page, words, anchor):
    read_at(page, "#take-aways")
    search(page, words).click()
    expect_under_the_header(page, anchor)
    page.go_back()
    expect_at(page, "#outside-the-data ~ #take-aways", 150)


def test_back_with_the_search_open(page):
    read_at(page, "#take-aways")
    follow(page, "../reading-a-tree/#gini-impurity-by-hand")
    expect_under_the_header(page, "#gini-impurity-by-hand")
    search(page, "tree")
    page.go_back()
    expect_at(page, "#outside-the-data ~ #take-aways", 150)
    expect(page.locator("#__search")).not_to_be_checked()


def test_a_slow_page_leaves_this_one_working_until_it_arrives(open_page, course_site, servers):
    server, release = servers(course_site.parent), threading.Event()
    server.tamper = lambda path, body: body if "a-tree" not in path or release.wait(60) else None
    page = open_page(f"{server.url}fitbook/{CHAPTER}", **PHONE)
    read_at(page, "#take-aways")
    follow(page, "../reading-a-tree/#gini-impurity-by-hand")
    expect(page.locator(".fb-loading")).to_have_count(1)
    expect_at(page, "#take-aways", 150)
    page.get_by_label("I have finished this chapter").check()
    release.set()
    expect_under_the_header(page, "#gini-impurity-by-hand")
    expect(page.locator(".fb-loading")).to_have_count(0)
    expect(page.get_by_label("I have finished this chapter")).not_to_be_checked()


def test_a_page_of_a_newer_edition_loads_with_its_own_scripts(open_page, sample_site, servers):
    server = servers(sample_site)
    page = open_page(server.url)
    page.evaluate("window.sameDocument = true")
    server.tamper = lambda path, body: body.replace(b'.js"></script>', b'.js?2"></script>')
    page.get_by_role("link", name="Start").click()
    expect(page.get_by_role("button", name="Show row 1")).to_be_visible()
    assert not page.evaluate("window.sameDocument")


def test_the_next_page_runs_its_scripts_and_gets_the_themes_own_aids(open_page, sample):
    page = open_page(sample.url + "code/", **PHONE)
    page.locator(".md-header__button[for=__drawer]").click()
    page.locator(".md-nav--primary").get_by_role("link", name="More").click()
    expect(page.locator("body")).to_have_attribute("data-greeted", "yes")
    expect(page.get_by_title("Copy to clipboard").first).to_be_visible()
    expect(page.locator("#__drawer")).not_to_be_checked()
    assert page.requested.count("/more/") == 1  # the theme did not fetch it too
