import pytest
from playwright.sync_api import expect


@pytest.fixture(params=["opened directly", "reached in-site", "found by search"])
def page(request, open_page, sample):
    if request.param == "opened directly":
        return open_page(sample.url + "widgets/")
    page = open_page(sample.url, width=1000)
    page.wait_for_load_state("networkidle")
    page.evaluate("window.sameDocument = true")
    if request.param == "found by search":
        page.get_by_role("textbox", name="Search").press_sequentially("widgets")
        page.locator(".md-search-result__link").first.click()
    else:
        page.get_by_role("link", name="Start").click()
    expect(page.locator("main h1")).to_have_text("Widgets")
    assert page.evaluate("window.sameDocument")
    return page


def test_choose_one_by_mouse(page):
    form = page.locator("#task-one")
    form.get_by_role("button", name="Check").click()
    expect(form.get_by_role("status")).to_contain_text("Choose an answer first")
    form.get_by_text("Apple", exact=True).click()
    form.get_by_role("button", name="Check").click()
    expect(form.get_by_role("status")).to_contain_text("Not quite")
    expect(form.get_by_role("status")).to_contain_text("Not apple.")
    expect(form.locator(".fb-why:visible")).to_have_count(1)
    form.get_by_text("Bean", exact=True).click()
    form.get_by_role("button", name="Check").click()
    expect(form.get_by_role("status")).to_contain_text("Right.")
    expect(form.locator(".fb-why:visible")).to_have_count(3)


def test_arrow_keys_choose_and_do_not_submit(page):
    form = page.locator("#task-one")
    form.get_by_role("radio").first.focus()
    page.keyboard.press("ArrowDown")
    expect(form.get_by_role("radio", name="Bean")).to_be_checked()
    expect(form.get_by_role("status")).to_be_empty()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(form.get_by_role("status")).to_contain_text("Right.")


def test_select_all_reports_what_was_missed(page):
    form = page.locator("#task-many")
    for name in ("Ant", "Bat"):
        form.get_by_role("checkbox", name=name).press("Space")
    form.get_by_role("button", name="Check").click()
    expect(form.get_by_role("status")).to_contain_text(
        "1 wrong option and you missed 1 right option"
    )
    expect(form.locator("[data-state=missed]")).to_contain_text("Cat is.")


ENTRIES = [
    ("share", "Right", ["57.1", " 57 % ", "57,1", "0.571", "4/7", "0,571", "৫৭"]),
    ("share", "Not quite", ["58", "0.571%", "3/7"]),
    ("share", "Look at the sign", ["−57.1", "-57.1"]),
    (
        "big",
        "Right",
        ["1250", "1 250", "1,250.0", "1.250,0", "1250 km", "2500/2", "1.25e3", "+1250"],
    ),
    ("big", "Right", ["1,250", "$1,250", "1,250km", "about 1250 Kilometres.", "d = 1250"]),
    ("big", "Give one number, in km", ["1250 m", "1250 km/h", "1.25 thousand km"]),
    ("share", "Right", ["57 percent", "57.1 per cent", "57% of them"]),
    ("share", "Right", ["56.9", "57.34"]),  # near the answer as shown, and near the exact one
    ("share", "Not quite", ["56.89", "57.35"]),
    ("share", "Type one number", ["57 thousand", "57 or 58", "57 or 3", "57-58"]),
    ("share", "could mean 57100 or 57.100", ["57,100"]),
    ("big", "could mean 1250 or 1.250", ["1.250"]),
    ("big", "Type one number", ["", "far", "1/0", "12 50", "1..2", "<b>1</b>"]),
]


def test_numbers_as_people_type_them(page):
    for name, verdict, entries in ENTRIES:
        form = page.locator(f"#task-{name}")
        for entry in entries:
            form.get_by_role("textbox").fill(entry)
            form.get_by_role("textbox").press("Enter")
            assert verdict in form.get_by_role("status").inner_text(), entry


def test_a_unit_as_people_type_it(open_page, course):
    page = open_page(course + "by-hand/a-line-by-hand/")
    form = page.locator("#task-rickshaw-second-town-slope")
    for entry in ("10.7 taka/km", "10.6", "৳10.7 a kilometre", "10.7 Tk", "10.7 taka per km"):
        form.get_by_role("textbox").fill(entry)
        form.get_by_role("textbox").press("Enter")
        assert "Right." in form.get_by_role("status").inner_text(), entry


def test_typing_after_check_does_not_turn_the_page(open_page, course):
    page = open_page(course + "practice/on-paper/", width=1400)
    page.get_by_role("button", name="Check", exact=True).first.click()
    page.evaluate("addEventListener('keydown', ({key}) => window.heard = key)")
    page.keyboard.type("1.2,5/4 nps")
    assert page.evaluate("[location.href, window.heard]") == [course + "practice/on-paper/", None]
    page.locator("h1").click()
    page.keyboard.type("/n.")
    expect(page.get_by_role("textbox", name="Search")).to_have_value("n.")


def test_a_slider_moves_figure_and_text_together(page):
    slider = page.locator(".fb-slider")
    slider.scroll_into_view_if_needed()
    page.wait_for_function("document.querySelector('.fb-current img').naturalWidth > 0")
    assert len([path for path in page.requested if "/figures/" in path]) == 1
    box, first = slider.bounding_box(), slider.locator("img:visible").get_attribute("src")
    slider.get_by_role("slider").press("ArrowRight")
    expect(slider.locator(".fb-printed:visible")).to_have_text("square 9")
    assert slider.locator("img:visible").get_attribute("src") != first
    assert slider.bounding_box()["height"] == box["height"]
    slider.get_by_role("slider").click(position={"x": 2, "y": 20})
    expect(slider.locator(".fb-printed:visible")).to_have_text("square 1")


def test_a_worked_table_opens_row_by_row(page):
    first, second = (page.locator("td span").get_by_text(word) for word in ("first", "second"))
    expect(first).to_be_hidden()
    page.get_by_role("button", name="Show row 1").click()
    expect(first).to_be_visible()
    expect(second).to_be_hidden()
    page.keyboard.press("Enter")
    expect(second).to_be_visible()


def test_a_checked_value_shows_its_expression(page):
    page.locator(".fb-claim").first.click()
    expect(page.locator(".fb-tip")).to_have_text("Checked against share")


def test_the_copy_button_copies_the_code(open_page, sample):
    page = open_page(sample.url + "widgets/", permissions=["clipboard-read", "clipboard-write"])
    page.get_by_title("Copy to clipboard").first.click()
    assert page.evaluate("navigator.clipboard.readText()") == "share, big = 4 / 7, 1250"


def test_complete_without_javascript(open_page, sample):
    page = open_page(sample.url + "widgets/", java_script_enabled=False)
    expect(page.get_by_text("second")).to_be_visible()
    expect(page.locator(".fb-printed:visible")).to_have_text("square 4")
    expect(page.locator(".fb-slider img:visible")).to_have_count(1)
    for summary, text in (
        (".fb-why summary", "Not apple."),
        (".fb-answer summary", "Four of seven."),
    ):
        expect(page.get_by_text(text)).to_be_hidden()
        page.locator(summary).first.click()
        expect(page.get_by_text(text)).to_be_visible()
