import pytest
from playwright.sync_api import expect

R2 = "by-hand/a-line-by-hand/#r2-compares-with-the-mean"
OVERFITTING = "fit-scale-test/train-and-test/#overfitting-and-underfitting"
FIRST_RESULTS = {
    "overfitting": OVERFITTING,
    "overfiting": OVERFITTING,
    "overfi": OVERFITTING,
    "What is overfitting?": OVERFITTING,
    "R²": R2,
    "R2": R2,
    "r^2": R2,
    "R-squared": R2,
    "regularization": "regression/regularisation/#a-penalty-on-large-coefficients",
    "standardization": "fit-scale-test/scaling/#standardscaler-does-it-for-you",
    "k-nearest neighbors": "by-hand/neighbours-and-naive-bayes/#k-nearest-neighbours-k-nn",
    "naïve bayes": "by-hand/neighbours-and-naive-bayes/#naive-bayes-and-the-bell-curve",
    "confusoin matrix": "trust/beyond-accuracy/#the-confusion-matrix",
    "residuals": "by-hand/a-line-by-hand/#residuals",
    "MAE": "by-hand/a-line-by-hand/#mean-absolute-error-mae",
    "gini": "fit-scale-test/reading-a-tree/#gini-impurity-by-hand",
    "StandardScaler": "fit-scale-test/scaling/#standardscaler-does-it-for-you",
    "train_test_split": "fit-scale-test/train-and-test/#the-workflow-with-train_test_split",
}


@pytest.fixture
def page(open_page, course):
    return open_page(course, width=1400)


def search(page, query):
    """`fill` sends no key, just as pasting and dictation do not."""
    box, results = (
        page.get_by_role("textbox", name="Search"),
        page.locator(".md-search-result__link"),
    )
    box.fill("")
    expect(results).to_have_count(0)
    box.fill(query)
    return results


def test_the_first_result_is_the_section_that_teaches(page, course):
    for query, section in FIRST_RESULTS.items():
        expect(search(page, query).first, query).to_have_attribute("href", course + section)


def test_enter_opens_the_first_result(page, course):
    expect(search(page, "regression").first).to_contain_text("Prediction problems")
    page.keyboard.press("Enter")
    section = "first-model/prediction-problems/#classification-and-regression"
    expect(page).to_have_url(course + section)


def test_r_squared_is_not_taken_for_r(page):
    expect(search(page, "R^2").first).to_be_visible()
    assert set(page.locator(".md-search-result mark").all_text_contents()) == {"R²"}


def test_a_word_like_no_other_finds_nothing(page):
    search(page, "xylophone")
    expect(page.get_by_text("No matching documents")).to_be_visible()


def test_the_index_waits_for_a_search_and_outlives_a_lost_network(page):
    page.wait_for_load_state("networkidle")
    assert not [path for path in page.requested if "search_index" in path]
    page.context.set_offline(True)
    with page.expect_event("requestfailed"):
        page.get_by_role("textbox", name="Search").click()
    page.context.set_offline(False)
    page.keyboard.type("gini", delay=50)
    expect(page.locator(".md-search-result__link").first).to_be_visible()
    page.errors[:] = [error for error in page.errors if "DISCONNECTED" not in error]


def test_the_search_dialog_has_a_name(page):
    expect(page.get_by_role("dialog", name="Search")).to_be_visible()
