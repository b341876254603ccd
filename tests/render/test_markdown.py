"""Markdown as GitHub and Jupyter read it."""

import re

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from support import block, html_of


def rendered(sandbox, text):
    (verdict,) = sandbox.verdicts(text)
    assert verdict.problems == ()
    return BeautifulSoup(html_of(verdict, sandbox.course.cache), "html.parser")


def outline(html):
    """Each word, with the lists, quotes and tables that hold it."""
    holders = ("ul", "ol", "li", "blockquote", "table")
    return [
        (word, [(tag.name, tag.get("start")) for tag in text.parents if tag.name in holders])
        for text in html.find_all(string=True)
        for word in re.findall(r"\S+", text)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Steps:\n- one\n- two\n  - nested\n\n1. a\n   - b",
        "Steps:\n  * one\n    * two\n      * three\n  * four",
        "1) one\n2) two",
        "- one\nwrapped\n- two\n  wrapped\n\n  more\n- three",
        "- one\n1. two",
        "1. one\n\nText.\n\n2. two",
        "It scores\n7. That is high.",
        "> Steps:\n> - one\n>   - two\n>\n>   more",
        "- one\n  - two\n\n    ```python\n    None\n    ```\n\n    after\n- three",
        "1. one\n   ```python\n   None\n   ```\n2. two",
        "- ```python\n  None\n  ```\n- two",
        "1. one\n\n   > quoted\n\n2. two",
        "A table:\n| a | b |\n|---|---|\n| c | d |",
    ],
)
def test_lists_and_tables_are_those_of_github(sandbox, text):
    theirs = BeautifulSoup(MarkdownIt().enable("table").render(text), "html.parser")
    assert outline(rendered(sandbox, text)) == outline(theirs)


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        (r"So $ a_i + b $ and $ \theta = 2 $, for $ x $.", ["ai+b", "θ=2", "x"]),
        (r"$\newcommand{\vx}{x + y}$ Then $\vx$.", ["", "x+y"]),
        ("\\begin{align*}\na &= b \\\\\n- c\n\\end{align*}", ["a=b−c"]),
    ],
)
def test_maths_as_notebooks_write_it(sandbox, text, formulas):
    assert [formula.text for formula in rendered(sandbox, text).select("math")] == formulas


def test_a_footnote_shows_and_is_checked(sandbox):
    html = rendered(sandbox, block("x = 41") + "Text.[^a]\n\n[^a]: It is 41<!--= x -->.")
    assert html.select_one(".footnote .fb-claim").text == "41"
    assert "[^" not in html.text
