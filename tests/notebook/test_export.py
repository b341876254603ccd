import json

import pytest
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
