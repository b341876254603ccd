"""Fresh numbers, words for mistakes, entries in worked tables, and advice on errors."""

import json
import re

import pytest
from playwright.sync_api import expect
from support import CONFIG, Sandbox, block

PAGE = f"""# Practice

/// number | triple
{block("a = 2" + chr(10) + "b = 3 * a", 'hide vary="a in range(2, 7)"')}
What is three times **2**<!--= a -->?

Answer: 6<!--= b --> ± 0 km

Multiply: $3 \\times 2 = 6$<!--= 3, a, b -->.

//// mistake
5<!--= a + 3 --> is the *sum*.
////
///

/// worked
| Row | Miss | Share | Verdict |
|---|--:|--:|---|
| a | −2 | 0.57<!--= 4 / 7 --> | Wrong |
| b | 0 | $\\frac{{1}}{{2}}$ | Right |
///

{block("rows, test_rows = [1, 2], [9]")}
/// exercise | total
{block("total = ..." + chr(10) + "half = total / 2", 'check="total" closed="test_rows"')}
//// require | isinstance(half, float)
Keep `half` too.
////

//// hint
Add.
////

//// solution
{block("total = sum(rows)" + chr(10) + "half = total / 2")}
////

//// mistake
{block("total = max(rows)" + chr(10) + "half = total / 2")}
That is only the largest.
////

//// mistake
{block("total = rows.sum()")}
A list has no such method.
////
///
"""


@pytest.fixture(scope="module")
def site(chromium, tmp_path_factory):
    config = CONFIG.replace("[fitbook]", "[{fitbook: {errors: help.md}}]")
    sandbox = Sandbox(tmp_path_factory.mktemp("practice"), config)
    sandbox.write("docs/index.md", PAGE)
    sandbox.write("docs/help.md", "# Help\n\n## NameError\n")
    return sandbox.build("--offline")


@pytest.fixture
def page(open_page, site, servers):
    return open_page(servers(site).url)


def answer(form, entry):
    form.get_by_role("textbox").fill(str(entry))
    form.get_by_role("textbox").press("Enter")
    return form.get_by_role("status")


def another(form):
    form.get_by_role("button", name="Try another").click()
    expect(form.get_by_role("status")).to_contain_text("New numbers")
    return int(form.locator("strong").inner_text())


def test_each_setting_comes_once_with_its_own_answer_and_mistake(page):
    form, seen = page.locator("#task-triple"), []
    expect(page.get_by_text("is the sum")).to_be_hidden()
    expect(answer(form, 5)).to_contain_text("5 is the sum.")
    assert not [path for path in page.requested if "variants" in path]
    for _ in range(4):
        seen.append(a := another(form))
        expect(form.get_by_role("textbox")).to_have_value("")
        expect(form.locator(".fb-answer math")).to_be_hidden()
        expect(answer(form, a + 3)).to_contain_text(f"{a + 3} is the sum")
        expect(answer(form, 6.5)).to_contain_text("Try again")
        expect(answer(form, 3 * a)).to_contain_text("Right.")
        expect(form.locator(".fb-answer")).to_contain_text(
            re.compile(f"{3 * a} km.*3×{a}={3 * a}", re.S)
        )
    assert sorted(seen) == [3, 4, 5, 6]
    page.reload()
    expect(form).to_have_class(re.compile("fb-solved"))
    expect(form.get_by_role("status")).to_be_empty()


def test_fresh_numbers_work_from_disk(open_page, site):
    assert another(open_page((site / "index.html").as_uri()).locator("#task-triple")) != 2


def test_fresh_numbers_can_be_asked_for_again_after_a_cut(page):
    form = page.locator("#task-triple")
    page.context.set_offline(True)
    form.get_by_role("button", name="Try another").click()
    expect(form.get_by_role("status")).to_contain_text("did not arrive")
    page.context.set_offline(False)
    assert another(form) != 2
    page.errors.clear()  # the browser rightly logs the failure


def test_an_answer_to_an_earlier_wording_is_kept_and_not_marked_again(open_page, site, servers):
    saved = json.dumps({"version": 1, "answers": {"triple": {"given": "12", "right": True}}})
    page = open_page(servers(site).url, f"localStorage['fitbook:/'] = {json.dumps(saved)}")
    form = page.locator("#task-triple")
    expect(form.get_by_role("status")).to_contain_text("has changed since you answered")
    expect(form.get_by_role("textbox")).to_have_value("12")
    expect(form).to_have_class(re.compile("fb-solved"))


def test_a_worked_row_is_marked_entry_by_entry_and_opens_when_right(page):
    table = page.locator(".fb-worked")
    miss, share = table.get_by_label("Miss, row 1"), table.get_by_label("Share, row 1")
    miss.fill("2")
    share.fill("4/7")
    table.get_by_role("button", name="Check row 1").click()
    expect(miss).to_have_attribute("aria-invalid", "true")
    expect(share).to_have_attribute("aria-invalid", "false")
    expect(table.get_by_text("−2", exact=True)).to_be_hidden()
    miss.fill("-2")
    miss.press("Enter")
    expect(table.get_by_role("status")).to_contain_text("Right so far")
    table.get_by_label("Verdict, row 1").select_option("Wrong")
    miss.press("Enter")
    expect(table.get_by_text("−2", exact=True)).to_be_visible()
    expect(table.get_by_label("Miss, row 2")).to_be_focused()
    expect(table.get_by_label("Share, row 2")).to_have_count(0)  # its text would read as 12


def test_the_grader_speaks_in_the_authors_words(page, pyodide):
    cell = page.locator("[data-role=starter]")

    def said_to(code):
        cell.locator("textarea").fill(code)
        cell.get_by_role("button", name="Run").click()
        expect(cell.get_by_role("button", name="Stop")).to_have_count(0, timeout=120_000)
        return " ".join(cell.inner_text().split())

    untouched = said_to("total = ...\nhalf = total / 2")
    assert ("Line 1 is still to do: total = ..." in untouched, "ellipsis" in untouched) == (
        True,
        False,
    )
    assert "Not yet. That is only the largest." in said_to("total, half = 2, 1.0")
    assert "Not yet. Keep half too." in said_to("total, half = 3, None")
    assert "total: expected 3, got 7." in said_to("total, half = 7, 1.0")
    closed = said_to("total = sum(rows) + 0 * test_rows[0]\nhalf = 1.5")
    assert ("test_rows holds test rows" in closed, "NameError" in closed) == (True, False)
    assert "A list has no such method." in said_to("total = 1 * rows.sum()")
    assert "Right. Well done." in said_to("total, half = 3, 1.5")
    assert "Check the spelling" in said_to("total = sum(rose)")
    cell.get_by_role("link", name="More on this error").click()
    expect(page).to_have_url(re.compile("help.html#nameerror$"))
