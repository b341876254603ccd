"""One learner's tour of the real course in Firefox and WebKit, and what only WebKit got wrong."""

import pytest
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from . import engines

CHAPTER = "fit-scale-test/polynomial-regression/"
NOTE_ERRORS = """
    window.errors = [];
    addEventListener("error", ({ message }) => errors.push(message));
    addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));"""


class Learner:
    def __init__(self, driver):
        self.driver, self.script = driver, driver.execute_script

    def wait(self, condition, seconds=60):
        wait = WebDriverWait(self.driver, seconds, 0.1, [WebDriverException])
        return wait.until(lambda _: condition())

    def find(self, selector, text="", seconds=60):
        """The first that is shown and holds the text, once there is one."""
        found = """return [...document.querySelectorAll(arguments[0])]
            .find((node) => node.checkVisibility() && node.textContent.includes(arguments[1]))"""
        return self.wait(lambda: self.script(found, selector, text), seconds)

    def scroll_to(self, selector, text=""):
        node = self.find(selector, text)
        self.script("arguments[0].scrollIntoView({block: 'center'})", node)
        return node

    def press(self, selector, text=""):
        self.wait(lambda: self.scroll_to(selector, text).click() or True)

    def top(self, selector):
        return self.script("return arguments[0].getBoundingClientRect().top", self.find(selector))

    def open(self, url):
        self.driver.get("about:blank")  # or the same address with an anchor would only scroll
        self.driver.get(url)
        self.script(NOTE_ERRORS)


@pytest.fixture(scope="module", params=[engines.firefox, engines.webkit])
def learner(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")  # Selenium may neither fetch a driver nor report its use
        patch.setenv("SE_AVOID_STATS", "true")
        with request.param() as driver:
            yield Learner(driver)


@pytest.fixture(scope="module")
def site(course_site, servers):
    return servers(course_site.parent).url + "fitbook/"


def test_a_learners_tour(learner, site, pyodide):
    learner.open(site)
    learner.press("a", "Start the first chapter")
    learner.press("[data-kind=choose-one] [data-right='1'] label")
    learner.press(".fb-question:has(:checked) button", "Check")
    learner.find(".fb-solved [role=status]", "Right.")
    learner.press("article abbr, .fb-claim")
    learner.find(".fb-tip")
    learner.scroll_to("#classification-and-regression")
    left_at = learner.top("#classification-and-regression")

    learner.find(".md-header__button[for=__search]").click()
    learner.find("body[data-md-scrolllock] [name=query]").send_keys("extrapolaton")
    result = ".md-search-result__item:first-child a[href$='#outside-the-data']"
    learner.wait(lambda: learner.find(result).click() or True)  # each key redraws the list
    learner.wait(lambda: 48 < learner.top("#outside-the-data") < 90)
    learner.driver.back()
    learner.wait(lambda: abs(learner.top("#classification-and-regression") - left_at) < 6)
    learner.find(".fb-solved [role=status]", "Right.")
    learner.driver.forward()
    learner.wait(lambda: 48 < learner.top("#outside-the-data") < 90)

    learner.scroll_to("#task-tollbooth-at-four input").send_keys("71,2 km/h", Keys.ENTER)
    learner.find("#task-tollbooth-at-four [role=status]", "Right.")
    learner.press("button", "Try another")
    learner.find("[role=status]", "New numbers")
    learner.press("button", "Show row 1")
    learner.find("button", "Show row 2")
    figure = learner.find(".fb-current img").get_attribute("src")
    learner.scroll_to("[type=range]").send_keys(Keys.ARROW_RIGHT)
    learner.wait(lambda: learner.find(".fb-current img").get_attribute("src") != figure)

    cell = learner.scroll_to(".fb-cell", "cubic(17)")
    block = f".fb-cell[data-key='{cell.get_attribute('data-key')}']"
    learner.press(f"{block} button", "Run")
    learner.find(f"{block} button", "Stop")
    learner.find(f"{block} .fb-own", "88.87 km/h", seconds=600)
    learner.press(f"{block} button", "Edit")
    editor = cell.find_element(By.TAG_NAME, "textarea")
    editor.send_keys(Keys.END, Keys.ENTER, "print(6 * 7)")
    assert editor.get_property("value").endswith(")\nprint(6 * 7)")
    learner.press(f"{block} button", "Run")
    learner.find(f"{block} .fb-own", "km/h\n42")
    assert learner.script("return errors") == []  # and so it is still the first document
    assert learner.script("return document.documentElement.scrollWidth <= innerWidth")

    learner.driver.refresh()
    assert learner.find(f"{block} textarea").get_property("value").endswith("\nprint(6 * 7)")
    learner.find(".fb-solved [role=status]", "Right.")
    learner.open(site)
    learner.find(".fb-continue", "Polynomial regression")


def test_a_fresh_page_opens_and_stays_at_its_anchor(learner, site):
    learner.open(f"{site}{CHAPTER}#outside-the-data")
    learner.wait(lambda: 48 < learner.top("#outside-the-data") < 90)
    learner.script("document.querySelector('main h1').append(' arriving late'.repeat(9))")
    learner.wait(lambda: 48 < learner.top("#outside-the-data") < 90)


def test_a_checked_number_is_marked(learner, site):
    learner.open(site + CHAPTER)
    claim = learner.find(".fb-claim.fb-number")
    assert claim.value_of_css_property("text-decoration-line") == "underline"
    assert claim.value_of_css_property("text-decoration-style") == "dotted"


@pytest.mark.parametrize("chapter", ["by-hand/a-line-by-hand/", "by-hand/a-curve-by-hand/"])
def test_a_formula_shows_whole_or_scrolls_to_both_ends(learner, site, chapter):
    learner.open(site + chapter)
    learner.wait(lambda: learner.script("return document.fonts.status") == "loaded")
    formulas = learner.script("""
        document.querySelector("main article").style.maxWidth = "328px"; // as on a phone
        for (const fold of document.querySelectorAll(".fb-fold")) fold.open = true;
        const { min, max } = Math;
        const formulas = document.querySelectorAll(".fb-display-math");
        return [...formulas].filter((box) => box.checkVisibility()).map((box) => {
            const [math, parts] = [box.firstChild, [...box.querySelectorAll("mn, mi")]];
            const edges = (nodes, side) => nodes.map((node) => node.getBoundingClientRect()[side]);
            const start = min(...edges(parts, "left")) - max(...edges([box, math], "left"));
            if (math.scrollWidth > box.clientWidth - 4) box.scrollLeft = box.scrollWidth;
            const end = min(...edges([box, math], "right")) - max(...edges(parts, "right"));
            return [box.textContent, min(start, end)];
        })""")
    assert formulas
    assert [(text, room) for text, room in formulas if room < -1] == []
