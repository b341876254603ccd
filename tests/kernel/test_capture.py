"""Warnings, and what Jupyter shows but a lesson cannot."""

import pytest
from support import block

from fitbook.kernel.display import result_html

WARN = "import warnings\nwarnings.warn('careful', RuntimeWarning)"


def html_of(verdict):
    return "".join(result_html(o, "", lambda _: "") for o in verdict.outcomes.values())


@pytest.mark.parametrize(
    ("page", "words"),
    [
        (block("object()"), "is only an address in memory"),
        (block("print(map(abs, [1]))"), "is only an address in memory"),
        (
            block("class Card(str):\n    def _repr_html_(self): return '<b>'\nCard()"),
            "this Card shows as HTML",
        ),
        (
            block("import pandas as pd\ndisplay(pd.DataFrame([1]).style)"),
            "this Styler shows as HTML",
        ),
        (block("%matplotlib inline"), ":2: SyntaxError: `%matplotlib inline` is a command of IPy"),
        (block("x = 1\n!pip install seaborn"), ":3: SyntaxError: `!pip install seaborn` is a"),
        (block("%%time\nx = 1"), "`%%time` is a command of IPython"),
        (block("len?"), "`len?` is a command of IPython"),
        (
            block("import matplotlib.pyplot as plt\nfig, ax = plt.subplots()", 'alt="Axes"')
            + block("ax.plot([1, 2])\nplt.show()"),
            ":6: this changes a figure that has been shown",
        ),
        (block("x = 1", 'warns="UserWarning"'), "should warn with UserWarning, but it did not"),
        (block(WARN, 'warns="UserWarning"'), ":3: RuntimeWarning: careful"),
    ],
)
def test_refusals_name_their_cause_and_write_nothing(sandbox, page, words):
    assert sandbox.update(page) == []
    assert any(words in problem for problem in sandbox.problems())


def test_a_model_that_holds_a_function_is_shown_without_its_address(sandbox):
    code = "from sklearn.preprocessing import *\ndef f(x): return x\nFunctionTransformer(f)"
    assert sandbox.problems(block(code, output="FunctionTransformer(func=<function f>)")) == []


def test_a_warning_can_be_taught_again_and_again(sandbox):
    page = block("import warnings\ndef f(): warnings.warn('<careful>', RuntimeWarning)")
    (verdict,) = sandbox.verdicts(page + block("f()", 'warns="RuntimeWarning"') * 2)
    assert verdict.problems == ()
    assert html_of(verdict).count("RuntimeWarning: &lt;careful&gt;") == 2


def test_only_a_notice_that_a_lesson_can_mend_fails_it(sandbox):
    old = "import warnings\ndef old(): warnings.warn('going', FutureWarning, stacklevel=2)"
    code = f"""
        import pathlib
        pathlib.Path("inner.py").write_text({old!r})
        pathlib.Path("outer.py").write_text("import inner\\ndef work(): inner.old()")
        import inner, outer
        outer.work()
        inner.old()
    """
    assert [p.split(";")[0] for p in sandbox.problems(block(code, "hide"))] == [
        "docs/index.md:7: FutureWarning: going"
    ]


@pytest.mark.parametrize(
    ("columns", "shown"),
    [("None", "   0  1\n0  1  0\n1  1  1"), ("['a', 'b']", " a  b\n 1  0\n 1  1")],
)
def test_a_hidden_table_keeps_row_labels_that_mean_something(sandbox, columns, shown):
    code = f"import pandas as pd\npd.DataFrame([[1, 0], [1, 1]], columns={columns})"
    assert sandbox.problems(block(code, "hide", shown)) == []


def test_a_long_error_keeps_its_last_line(sandbox):
    (verdict,) = sandbox.verdicts(
        block("raise ValueError('a\\n' * 5000 + 'why')", 'raises="ValueError"')
    )
    assert html_of(verdict).endswith("why</samp></pre>")
    assert len(html_of(verdict)) < 2200
