"""markdown-exec's layouts, and pages that were written for it."""

import pytest
from bs4 import BeautifulSoup
from support import Sandbox, block

TABBED = 'source="tabbed-right" tabs="The <code>|A \\| figure"'
PAGE = (
    block("print('below')", 'source="below"')
    + block("print('left')", 'source="tabbed-left"')
    + block("print('right')", TABBED)
    + block("print('right')", TABBED)
    + '```python exec="on" source="material-block" session="s" result="text"\nprint(1)\n```\n\n'
    + '=== "A tab of the page"\n\n    Text.\n'
)


@pytest.fixture(scope="module")
def article(tmp_path_factory):
    sandbox = Sandbox(tmp_path_factory.mktemp("layouts"))
    sandbox.update(PAGE)
    return BeautifulSoup((sandbox.build() / "index.html").read_bytes(), "html.parser").article


def test_code_and_result_stand_in_the_order_asked_for(article):
    orders = [
        [part.name for part in cell.select("code, samp")] for cell in article.select(".fb-cell")
    ]
    first, last = ["code", "samp"], ["samp", "code"]
    assert orders == [last, first, last, last, first]


def test_tabs_have_their_titles_as_text(article):
    titles = [label.text for label in article.select(".fb-cell label")]
    assert titles[:4] == ["Code", "Result", "A | figure", "The <code>"]


def test_each_set_of_tabs_has_its_own_names(article):
    inputs = article.select(".tabbed-set > input")
    assert len({tab["name"] for tab in inputs}) == 4
    assert [label["for"] for label in article.select("label")] == [tab["id"] for tab in inputs]
    assert len({tab["id"] for tab in inputs}) == 7
