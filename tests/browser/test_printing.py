import pytest
from playwright.sync_api import expect


@pytest.fixture
def page(open_page, course):
    """On paper, with a right answer to each kind of question, and a hint and a solution open."""
    page = open_page(course + "practice/on-paper/", width=700, color_scheme="dark")
    page.locator("#task-paper-bus-mae input").fill("1.25")
    page.keyboard.press("Enter")
    page.locator("[data-right='1'] input").first.check()
    page.keyboard.press("Enter")
    expect(page.locator(".fb-solved")).to_have_count(2)
    page.get_by_role("button", name="Show all").first.click()
    for fold in (".fb-hint", ".fb-solution"):
        page.locator(f"{fold} summary").first.click()
    return page


def print_out(page):
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")


def test_a_print_is_a_task_sheet(page):
    page.locator("[data-right='1'] input").first.press("Space")
    print_out(page)
    opened = ["Hint", "Solution to A1"]
    expect(page.locator("article summary:visible")).to_have_text(opened)
    expect(page.locator(".fb-work:visible")).to_have_count(0)
    expect(page.locator("#task-paper-bus-mae input")).to_have_css("font-size", "0px")
    expect(page.locator("article :is(button, textarea, [type=range]):visible")).to_have_count(0)
    expect(page.locator("[data-role=starter] .highlight").first).to_be_visible()
    for parts in (".fb-task", ".fb-option", ".fb-option [type=radio]"):
        looks = page.locator(parts).evaluate_all("""parts => parts.map((part) => {
            const { borderTop, background, outlineStyle } = getComputedStyle(part);
            return borderTop + background + outlineStyle;
        })""")
        assert len(set(looks)) == 1, parts
    expect(page.locator(".fb-option input:checked")).to_have_css("appearance", "none")


def test_a_print_has_the_answers_when_they_are_asked_for(page):
    page.get_by_label("with the answers").check()
    print_out(page)
    for part in (".fb-work", ".fb-solution .fb-cell", ".fb-answer b", ".fb-why"):
        expect(page.locator(f"{part}:visible")).to_have_count(page.locator(part).count())
    right, wrong = (page.locator(f"[data-right='{n}'] input").last for n in (1, 0))
    expect(wrong).to_have_css("border-top-width", "1px")
    expect(right).not_to_have_css("border-top-width", "1px")
    expect(page.locator(".fb-figure img").first).to_have_css("filter", "none")
    expect(page.locator(".fb-claim.fb-number").first).to_have_css("text-decoration-line", "none")
    marks = page.locator(".fb-formula, .fb-formula *").evaluate_all(
        "parts => parts.map((part) => getComputedStyle(part).backgroundImage)"
    )
    assert set(marks) == {"none"}
