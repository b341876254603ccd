"""The real course as a phone, a screen reader, a printer and a teacher's USB stick meet it."""

import os
import statistics
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import CHAPTERS, ROOT, address, unavailable

LESSONS = [name for name, c in CHAPTERS.items() if c.exercises or len(c.questions) > 3]
PAGES = [*CHAPTERS, *(f"{name}-workbook" for name, c in CHAPTERS.items() if c.settings.lab)]
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
SHOW_FEEDBACK = """() => {
    for (const form of document.querySelectorAll(".fb-question")) {
        const input = form.querySelector("input");
        input.type === "text" ? (input.value = "-123") : (input.checked = true);
        form.requestSubmit();
    }
    for (const fold of document.querySelectorAll(".fb-fold")) fold.open = true;
    return new Promise((done) => setTimeout(done, 300));
}"""


@pytest.fixture(scope="session")
def axe():
    file = os.environ.get("FITBOOK_AXE") or unavailable(
        "FITBOOK_AXE does not name axe-core's axe.min.js"
    )
    return Path(file).read_text(encoding="utf-8")


def violations(page, axe):
    page.evaluate(axe)
    found = page.evaluate(
        "tags => axe.run({runOnly: tags, resultTypes: ['violations']}).then((r) => r.violations)",
        WCAG,
    )
    return [
        f"{rule['id']}: {node['html'][:120]} {node['failureSummary']}"
        for rule in found
        for node in rule["nodes"][:2]
    ]


@pytest.mark.parametrize("name", PAGES)
@pytest.mark.parametrize(("scheme", "width"), [("light", 360), ("dark", 1400)])
def test_accessible_and_no_wider_than_the_screen(open_page, course, axe, name, scheme, width):
    page = open_page(course + address(name), width=width, color_scheme=scheme)
    page.evaluate(SHOW_FEEDBACK)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert violations(page, axe) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_readers_own_results_are_accessible(open_page, course, axe, pyodide, scheme):
    page = open_page(course + "fit-scale-test/polynomial-regression/", color_scheme=scheme)
    for cell, code in zip(
        page.locator("[data-role=starter]").all(), ["print(1)", "1 / 0"], strict=True
    ):
        cell.locator("textarea").fill(code)
        cell.get_by_role("button", name="Run").click()
        expect(cell.locator(".fb-own pre")).to_be_visible(timeout=120_000)
    page.evaluate(SHOW_FEEDBACK)
    assert violations(page, axe) == []


def test_weight_on_a_phone(open_page, course_site, servers, record_property):
    server = servers(course_site.parent)

    def sent(page):
        page.wait_for_load_state("networkidle")
        page.wait_for_timeout(200)
        total = sum(size for _, size in server.sent)
        server.sent.clear()
        return total / 1000

    first, following = [], []
    for name in LESSONS:
        page = open_page(f"{server.url}fitbook/{address(name)}")
        first.append(sent(page))
        with page.expect_response(lambda response: response.url.endswith("/")):
            page.locator(".md-footer__link--next").dispatch_event("click")
        following.append(sent(page))
        page.close()
    figures = statistics.median(first), max(first), max(following)
    print(
        "kB: median first view {:.0f}, heaviest {:.0f}, heaviest next chapter {:.0f}".format(
            *figures
        )
    )
    assert figures[0] <= 200
    assert figures[1] <= 300
    assert figures[2] <= 60


def test_a_lessons_tables_fit_a_phone(open_page, course):
    page = open_page(course + "first-model/prediction-problems/")
    hidden = page.locator(".fb-table, .md-typeset__scrollwrap").evaluate_all(
        "boxes => boxes.map((box) => box.scrollWidth - box.clientWidth)"
    )
    assert set(hidden) == {0}


def test_a_terms_meaning_opens_by_keyboard_and_by_tap_within_the_screen(open_page, course):
    page = open_page(course + "regression/wrap-up/", is_mobile=True, has_touch=True)
    expect(page.locator(".fb-option label abbr")).to_have_count(0)  # a tap would choose the option
    terms, tip = page.locator("article abbr:visible").all(), page.locator(".fb-tip")
    assert len(terms) > 5
    for term in terms:
        term.evaluate("term => term.scrollIntoView({block: 'end'})")
        term.tap()
        expect(tip).to_have_text(term.get_attribute("title"))
        expect(tip).to_be_in_viewport(ratio=1)
        page.keyboard.press("Escape")
        expect(tip).to_be_hidden()
    terms[0].focus()
    page.keyboard.press("Shift+Tab")
    expect(tip).to_be_hidden()
    page.keyboard.press("Tab")
    expect(tip).to_be_in_viewport(ratio=1)
    expect(tip).to_have_text(terms[0].get_attribute("title"))


def test_the_404_page_works_under_the_sub_path(open_page, course):
    page = open_page(course + "404.html")
    page.get_by_role("link", name="the home page").click()
    expect(page.get_by_role("link", name="Start the first chapter")).to_be_visible()


@pytest.fixture(scope="module")
def offline(chromium, tmp_path_factory):
    folder = tmp_path_factory.mktemp("offline") / "hand out"
    subprocess.run(
        [sys.executable, "-m", "fitbook", "build", "--offline", "-d", folder], cwd=ROOT, check=True
    )
    return folder


def test_the_offline_folder_works_from_disk(open_page, offline):
    page = open_page((offline / "index.html").as_uri())
    before = page.locator(".fb-slider img:visible").get_attribute("src")
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator(".fb-slider img:visible")).not_to_have_attribute("src", before)
    page.get_by_role("link", name="Start the first chapter").click()
    form = page.locator(".fb-question[data-kind=choose-one]").first
    form.locator("[data-right='1'] input").check()
    form.get_by_role("button", name="Check").click()
    expect(form.get_by_role("status")).to_contain_text("Right.")
    page.get_by_role("button", name="Run").first.click()
    expect(page.get_by_text("python -m http.server")).to_be_visible()


def test_the_offline_folder_has_search_and_run_when_served(open_page, offline, servers, pyodide):
    page = open_page(servers(offline).url + "fit-scale-test/polynomial-regression.html", width=1400)
    cell = page.locator(".fb-cell", has_text="cubic(17)").first
    cell.get_by_role("button", name="Run").click()
    expect(cell.locator(".fb-own pre")).to_have_text("88.87 km/h", timeout=120_000)
    page.get_by_role("textbox", name="Search").press_sequentially("gini")
    expect(page.locator(".md-search-result__item").first).to_be_visible()
