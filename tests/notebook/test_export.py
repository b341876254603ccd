import base64
import json

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from notebook_runner import printed_by, run_notebook
from support import block

from fitbook.notebook.export import notebook_cells, notebook_json

LAB = f"""---
lab: true
---
# Lab

See [the rest](other.md). It is 2<!--= len("a" * 2) -->.

!!! note "Mind"

    Careful.

{block("items = [1]")}{block("secret = 1", "hide")}
/// exercise | total
Add them.

{block("items.append(2)" + chr(10) + "answer = ...", 'check="answer"')}
//// hint
Use sum.
////

//// solution
{block("items.append(2)" + chr(10) + "answer = sum(items)")}
The secret way.
////
///

{block("int('ten')", 'raises="ValueError"')}{block("print(items)", output="[1]")}"""


@pytest.fixture
def cells(sandbox):
    (verdict,) = sandbox.verdicts(LAB)
    assert verdict.problems == ()
    return lambda **options: notebook_cells(verdict, lambda _: None, **options)


def test_markdown_is_plain(cells):
    assert cells()[0] == (
        "markdown",
        "# Lab\n\nSee the rest. It is 2.\n\n> **Mind**\n>\n> Careful.",
    )
    assert not any("///" in text or "secret = 1" in text for _, text in cells())


def test_a_workbook_has_no_solutions(cells):
    text = json.dumps(cells(workbook=True))
    assert "Use sum." in text
    assert "sum(items)" not in text
    assert "secret" not in text


def test_self_checks_grade_and_leave_nothing_behind(cells, tmp_path):
    notebook = json.loads(notebook_json(cells()))
    notebook["cells"].append(
        {**notebook["cells"][-1], "id": "mine", "source": "%%exercise total\nanswer = 9"}
    )
    (tmp_path / "lab.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
    printed = [printed_by(cell) for cell in run_notebook(tmp_path / "lab.ipynb")]
    assert [text for text in printed if text] == [
        "Not yet.\nanswer has no value yet.",
        "Right. Well done.",
        "ValueError: invalid literal for int() with base 10: 'ten'",
        "[1]",
        "Not yet.\nanswer: expected 3, got 9.",
    ]


def cells_of(sandbox, page):
    (verdict,) = sandbox.verdicts(page)
    assert verdict.problems == ()
    return notebook_cells(verdict, lambda _: None)


def as_shown(cells):
    text = "\n\n".join(text for kind, text in cells if kind == "markdown")
    return BeautifulSoup(MarkdownIt().render(text), "html.parser")


def test_plots_still_show_after_an_exercise_that_plots(sandbox, tmp_path):
    plot = "plt.plot([1, 2])\n"
    page = block("import matplotlib.pyplot as plt") + "/// exercise | draw\n"
    page += block(plot + "n = ...", 'check="n"') + "//// hint\nHint.\n////\n\n//// solution\n"
    page += block(plot + "n = 1", 'alt="A"') + "////\n///\n\n" + block(plot + "m = 1", 'alt="B"')
    (tmp_path / "a.ipynb").write_text(notebook_json(cells_of(sandbox, page)), encoding="utf-8")
    ran = run_notebook(tmp_path / "a.ipynb")[-3:]
    assert [sum("image/png" in o.get("data", {}) for o in c.outputs) for c in ran] == [1, 1, 1]


def test_prices_cannot_pair_off_into_maths(sandbox):
    ((_, text),) = cells_of(sandbox, r"From $5 to \$7, with $ x_1 $, $$\$3$$ and `$a`.")
    price = "<span>&#36;</span>"
    assert text == rf"From {price}5 to {price}7, with $x_1$, $$\$3$$ and `$a`."


def test_titles_and_results_stay_text(sandbox):
    printed = "````\n\n\n<b>$1</b>\n///"
    sandbox.update(
        "/// hint | Is a <b> _or_ not\nText.\n///\n\n" + block(f"print({printed!r})", "hide")
    )
    html = as_shown(cells_of(sandbox, sandbox.read()))
    assert (html.summary.text, html.code.text) == ("Is a <b> _or_ not", printed + "\n")


def test_a_hidden_blocks_figure_comes_along_and_the_sites_layout_does_not(sandbox):
    figure = block("import matplotlib.pyplot as plt\nplt.plot([1]);", """hide alt='A "b" in $'""")
    page = f'<div class="hero" markdown>\n<div markdown>\n\n{figure}</div>\n</div>\n'
    html = as_shown(cells_of(sandbox, page))
    assert (html.div, html.img["alt"]) == (None, 'A "b" in $')
    assert b"<svg" in base64.b64decode(html.img["src"].removeprefix("data:image/svg+xml;base64,"))
