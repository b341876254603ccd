"""A block shows what a cell shows in a real kernel: the same text and figures, in order."""

from itertools import groupby

import nbformat
import pytest
from notebook_runner import run_notebook
from support import Sandbox, block

from fitbook.kernel.records import Figure, Table, tidy
from fitbook.kernel.sheet import printable

PLOT = "plt.plot([1, 2])\n"
# They run in this order, in one namespace.
CELLS = [
    "import matplotlib.pyplot as plt, numpy as np, pandas as pd, sys, warnings",
    # Values
    "1 + 1",
    "None",
    "'a\\nb'",
    "1 + 1;",
    "1 + 1;  # a remark",
    "'é'; 'ü'  # ends with ;",
    "x = 3",
    "if True:\n    5",
    "print('a', end='')\n2",
    "print('a\\n')\n2",
    "int",
    "type(pd.Series([1]))",
    "__name__",
    "np.float64(0.1) + 0.2",
    "np.arange(40).reshape(2, 20)",
    "list(range(20))",
    "list(range(23))",
    "[[n] * 3 for n in range(9)]",
    "(1,), (), [], {}, set(), frozenset({2, 1})",
    "{'pear', 'fig', 'apple', 'plum'}",
    "{'b': 1, 'a': [2, 3]}",
    "{name * 9: list(range(9)) for name in 'abc'}",
    "{'deep': list(range(30))}",
    "np.eye(2), np.ones(3)",
    "{'scores': np.eye(2)}",
    "from collections import Counter, namedtuple\nCounter('abbccc')",
    "namedtuple('Point', 'x y')(1, 2)",
    "loop = [1]\nloop.append(loop)\nloop",
    "from dataclasses import dataclass\n@dataclass\nclass Box:\n    side: int\nBox(2)",
    "from sklearn.linear_model import Ridge\nRidge(alpha=2).fit([[0], [1]], [0, 1])",
    "Ridge().get_params()",
    # Tables
    "table = pd.DataFrame({'a': [1, 2], 'b': [0.5, 1 / 3]})\ntable",
    "table['b']",
    "table.describe()",
    "pd.DataFrame({'n': range(100)})",
    "pd.DataFrame(np.eye(30, dtype=int)).head(2)",
    "print(pd.DataFrame({name * 12: [1] for name in 'abcdefghij'}))",
    "table.info(memory_usage=False)",
    "print('before')\ndisplay(table, [1])\nprint('after')\ntable.T",
    "pd.set_option('display.precision', 2)\ntable",
    "pd.set_option('display.max_rows', 4)\npd.DataFrame({'n': range(8)})",
    # Streams
    "n = sys.stdout.write('direct')",
    "print(sys.stdout.isatty(), sys.stdout.encoding.lower(), flush=True)",
    "for n in range(3):\n    print(f'\\r{n}', end='')",
    "print('\\x1b[31mred\\x1b[0m')",
    "print(*'ab', f'{x=} {x:>{x}}', sep='|')",
    "import logging\nlogging.basicConfig(stream=sys.stdout)",
    "logging.error('Training failed')",
    "from threading import Thread\nt = Thread(target=print, args='a')\nt.start(); t.join()",
    "n = open('unclosed.txt', 'w').write('a')",
    "n = open('helper.py', 'w').write('y = 7')\nimport helper\nhelper.y",
    # Warnings that Python or the page has hidden
    "warnings.warn('soon', PendingDeprecationWarning)",
    "warnings.filterwarnings('ignore', message='quiet')",
    "warnings.warn('quiet, please')",
    # Figures
    PLOT + "plt.show()",
    PLOT + "print('the figure comes last')",
    "for n in 'ab':\n    print(n)\n    plt.plot([1, 2])\n    plt.show()\n    plt.close()",
    PLOT + "plt.figure()\n" + PLOT + "pass",
    PLOT + "plt.close()",
    PLOT + "plt.savefig('plot.png')",
    PLOT + "plt.tight_layout()\nplt.show()",
    PLOT + "plt.subplots_adjust(left=0.3)",
    PLOT + "plt.gcf().autofmt_xdate()",
    PLOT + "plt.gcf().add_axes([0.5, 0.5, 0.3, 0.3]);",
    PLOT + "plt.gca().get_xscale()",
    "plt.imshow(np.eye(3)); plt.colorbar(); plt.tight_layout()",
    "plt.imshow(np.eye(3)); plt.colorbar(); plt.subplots_adjust(top=0.8)",
    "plt.subplots(2, 2, layout='constrained');",
    "plt.subplots(9, 9, figsize=(2, 2));",
    "plt.subplot(121); plt.subplot(333);",
    "plt.figure().add_subplot(projection='3d').plot([1], [2], [3]);",
    "pd.plotting.scatter_matrix(table);",
    "fig, ax = plt.subplots()\nax.plot([1, 2])\ndisplay(fig)\nplt.close()\nprint('end')",
    "ax.plot([2, 1])\nfig",
    "fig.savefig('again.png')",
    "def score():\n    plt.plot([1, 2])\n    plt.show()\n    return 0.5\nscore()",
    "plt.style.use('default')\n" + PLOT + "plt.show()",
]


def in_runs(outputs):
    """Neighbouring pieces of text as one, because the two cut it up differently."""
    runs = groupby(outputs, key=lambda output: isinstance(output, str))
    return [
        part for is_text, run in runs for part in ([tidy("".join(run))] if is_text else list(run))
    ]


def from_jupyter(cell):
    text = ""
    for output in cell.outputs:
        if output.output_type == "stream":
            text += output.text if output.name == "stdout" else f"stderr: {output.text}"
            continue
        yield from [printable(text).removesuffix("\n") + "\n"] * bool(text)
        text, plain = "", output.data["text/plain"]
        if "image/png" in output.data:
            yield ("figure",)
        else:
            is_table = 'class="dataframe"' in output.data.get("text/html", "")
            yield ("table", tidy(plain)) if is_table else plain + "\n"
    yield from [printable(text)] * bool(text)


def from_fitbook(outcome):
    for part in outcome.shown:
        if isinstance(part, Figure):
            yield ("figure",)
        else:
            yield ("table", tidy(part.text)) if isinstance(part, Table) else part.text


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    notebook = tmp_path_factory.mktemp("jupyter") / "cells.ipynb"
    nbformat.write(
        nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS))), notebook
    )
    (verdict,) = Sandbox(tmp_path_factory.mktemp("cells")).verdicts("".join(map(block, CELLS)))
    pairs = zip(run_notebook(notebook), verdict.outcomes.values(), strict=True)
    return dict(zip(CELLS, pairs, strict=True))


@pytest.mark.parametrize("code", CELLS)
def test_a_block_shows_what_a_cell_shows(both, code):
    cell, outcome = both[code]
    assert outcome.faults == ()
    assert in_runs(from_fitbook(outcome)) == in_runs(from_jupyter(cell))
