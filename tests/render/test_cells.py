"""What a block's HTML tells the browser."""

import pytest
from bs4 import BeautifulSoup
from support import Sandbox, block

SLIDERS = [
    ("range(1, 4)", "k = 2  # try it", ["k = 1", "k = 2  # try it", "k = 3"]),
    (
        "[None, 1.0, 0.1234567, 'all']",
        "k = 1.0",
        ["k = None", "k = 1.0", "k = 0.1234567", "k = 'all'"],
    ),
    ("(n / 2 for n in range(3))", "k = 0.5", ["k = 0.0", "k = 0.5", "k = 1.0"]),
    ("'a b'.split()", "k = 'b'", ["k = 'a'", "k = 'b'"]),
]
LOADER = "from sklearn import datasets\niris = datasets.load_iris(as_frame=True)"


@pytest.fixture(scope="module")
def cells(tmp_path_factory):
    sandbox = Sandbox(tmp_path_factory.mktemp("cells"))
    sliders = [block(f"{line}\nprint(k)", f'slider="k in {values}"') for values, line, _ in SLIDERS]
    sandbox.update("".join(sliders) + block(LOADER) + block("print(1)", 'source="tabbed-left"'))
    page = BeautifulSoup((sandbox.build() / "index.html").read_bytes(), "html.parser")
    return page.select(".fb-cell")


def test_each_frame_has_the_line_that_sets_its_value(cells):
    lines = [[frame["data-line"] for frame in cell.select(".fb-frame")] for cell in cells[:-2]]
    assert lines == [expected for _, _, expected in SLIDERS]


def test_a_block_names_what_it_imports(cells):
    assert cells[-2]["data-imports"] == "pandas sklearn sklearn.datasets"


def test_a_result_in_a_tab_is_not_inside_a_paragraph(cells):
    assert cells[-1].select_one(".fb-result").parent["class"] == ["tabbed-block"]
