import base64
import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as text
from nbformat.v4 import new_notebook, new_raw_cell
from support import snapshot

from fitbook.notebook.mend_code import FileMover, as_python, without_idle_imports
from fitbook.notebook.mend_text import anchors_in, mended_text, with_links_mended, with_one_title

PNG = b"\x89PNG and so on"
ATTACHED = {"image.png": {"image/png": base64.b64encode(PNG).decode()}}
CELLS = [
    new_raw_cell("title: Mine"),
    text("# Trees\nSteps:\n- load\n  - look", metadata={"tags": ["a"]}),
    code("%matplotlib inline\n!pip install pandas\nimport pandas as pd, matplotlib.pyplot as plt"),
    code("rows = pd.read_csv('tables/rows.csv')\nrows.head(2)"),
    text("![image.png](attachment:image.png)", attachments=ATTACHED),
    code("%%time\nfrom sklearn.tree import *\ntree = DecisionTreeClassifier(max_depth=1)"),
    code("tree.fit(rows[['x']], rows['y']).score(rows[['x']], rows['y'])"),
    text("It gets 75% right."),
    code("tree.predict([[1]])"),
    code("plt.plot(rows['x'])\nplt.tight_layout()"),
    code(""),
]
IN_R = {"kernelspec": {"language": "R", "name": "ir", "display_name": "R"}}


@pytest.fixture
def notebook(sandbox, tmp_path):
    sandbox.write(tmp_path / "mine/tables/rows.csv", "x,y\n1,0\n2,1\n3,0\n4,1\n")
    return sandbox.write(tmp_path / "mine/trees.ipynb", nbformat.writes(new_notebook(cells=CELLS)))


def test_an_ordinary_notebook_needs_only_its_alt_texts_and_claims(sandbox, notebook):
    done = sandbox.run("fitbook", "import", notebook, "docs/index.md")
    assert done.returncode == 0
    assert "Dropped !pip install pandas from cell 3." in done.stdout
    image, number, figure = (line for line in done.stdout.splitlines() if line.startswith("docs/"))
    claim = "<!--= tree.fit(rows[['x']], rows['y']).score(rows[['x']], rows['y']) -->"
    assert ["no alt text" in image, number.endswith(claim), "no alt text" in figure] == [True] * 3
    page = sandbox.read()
    assert "```output\n0.75\n```" in page
    page = page.replace("![]", "![A tree]").replace("75%", f"75%{claim}")
    sandbox.write("docs/index.md", page.replace("python\nplt.plot", 'python { alt="A" }\nplt.plot'))
    assert PNG in snapshot(sandbox.build() / "images").values()


@pytest.mark.parametrize(
    ("content", "page", "words"),
    [
        (None, "docs/taken.md", "exists already"),
        (None, "elsewhere/a.md", "must be a .md file in docs/"),
        ('{\n"cells": [', "docs/a.md", "trees.ipynb:2: this is not a Jupyter notebook"),
        ("[]", "docs/a.md", "not a Jupyter notebook"),
        ('{"nbformat": 4, "metadata": {}, "cells": [{}]}', "docs/a.md", "not a Jupyter notebook"),
        (json.dumps(new_notebook()), "docs/a.md", "is empty"),
        (json.dumps(new_notebook(cells=CELLS, metadata=IN_R)), "docs/a.md", "in R, not Python"),
    ],
    ids=range(7),
)
def test_a_refusal_writes_nothing(sandbox, notebook, content, page, words):
    sandbox.write("docs/taken.md", "Mine.")
    sandbox.write(notebook, content or notebook.read_bytes())
    before = snapshot(sandbox.root)
    done = sandbox.run("fitbook", "import", notebook, page)
    assert (done.returncode, words in done.stdout) == (2, True), done.stdout
    assert snapshot(sandbox.root) == before


def test_nothing_hidden_or_from_elsewhere_is_copied_and_no_table_is_replaced(sandbox, notebook):
    for name in (".env", "../secret.png"):
        sandbox.write(notebook.parent / name, "a secret")
    sandbox.write("data/rows.csv", "the course's own")
    reads = code("open('.env')\nopen('../secret.png')\nopen('tables/rows.csv');")
    sandbox.write(
        notebook, nbformat.writes(new_notebook(cells=[reads, text("![A](../secret.png)")]))
    )
    sandbox.run("fitbook", "import", notebook, "docs/index.md")
    assert b"a secret" not in snapshot(sandbox.root).values()
    assert sandbox.read("data/rows.csv") == "the course's own"
    assert "open('data/rows-" in sandbox.read()


@pytest.mark.parametrize(
    ("cell", "python"),
    [
        ("%time x = 1\n%timeit f()\nfiles = !ls\nlen?", "x = 1"),
        ("%%bash\nls", ""),
        ("if colab:\n    !pip install a", "if colab:\n    pass"),
        ("s = '''\n%d\n!'''\nn = (5\n% 2)", "s = '''\n%d\n!'''\nn = (5\n% 2)"),
        ("import seaborn as sns; sns.set()  # style\nx = 'é'", "import seaborn as sns\nx = 'é'"),
        ("drive.mount('/content')\nplt.title('é'); plt.show", "plt.title('é'); plt.show()"),
        ("  x = 1\n  y = = 2", "x = 1\ny = = 2"),
    ],
)
def test_commands_go_and_python_stays(cell, python):
    assert as_python(cell)[0] == python


@pytest.mark.parametrize(
    ("cell", "chapter"),
    [
        (r"\(a\), \\(b\\), \[c_1\] and $ d_1 $", "$a$, $b$, $$c_1$$ and $d_1$"),
        (r"\[1\] and `\(e\)`", r"\[1\] and `\(e\)`"),
        ("$$\na \\\\[2pt]\n\n- b\n$$", "$$\na \\\\\n- b\n$$"),
        (r"\begin{eqnarray}a\end{eqnarray}", r"$$\begin{align}a\end{align}$$"),
        ("$\na_1\n$", "$$\na_1\n$$"),
        ("```{note}\nMind.\n```", "!!! note\n\n    Mind."),
        ("<table><td><a href='c'><img src='colab-badge.svg'/></a></td></table>", ""),
        ("Steps:\n1) a\n   - b", "Steps:\n\n1. a\n    - b"),
        ("```py\n![](a.png)\n```", "```python { notest }\n![](a.png)\n```"),
        ("<center><img src='a.png' alt=A width=9></center>", "<center markdown>![A](b)</center>"),
    ],
)
def test_text_is_mended(cell, chapter):
    assert mended_text(cell, lambda _: "b") == chapter


def test_a_notebook_from_colab_runs_and_repeats(sandbox, notebook):
    sandbox.write(notebook.parent / "rows.csv", "x,y\n" + "1,0\n2,1\n" * 4)
    cells = [
        code("from google.colab import drive\ndrive.mount('/content/drive')"),
        code("import pandas as pd, seaborn as sns\nrows = pd.read_csv('/content/rows.csv')"),
        code("from sklearn.ensemble import *\nfrom sklearn.model_selection import GridSearchCV"),
        code("grid = GridSearchCV(BaggingClassifier(), {'n_estimators': [2]}, cv=2, n_jobs=-1)"),
        code("len(grid.fit(rows[['x']], rows['y']).classes_)"),
    ]
    sandbox.write(notebook, nbformat.writes(new_notebook(cells=cells)))
    done = sandbox.run("fitbook", "import", notebook, "docs/index.md")
    assert "Set n_jobs to 1" in done.stdout
    assert "Found no problems" in done.stdout
    assert "```output\n2\n```" in sandbox.read()


@pytest.mark.parametrize(
    ("cell", "python"),
    [
        ("from IPython.display import display, HTML\nx = 1", "x = 1"),
        ("import os, seaborn as sns  # tools", "import os  # tools"),
        ("import plotly.express as px", "import plotly.express as px"),
        ("from mglearn import *", "from mglearn import *"),
    ],
)
def test_only_an_idle_import_of_a_missing_library_goes(cell, python):
    assert without_idle_imports(cell, {"display", "px"})[0] == python


@pytest.mark.parametrize(
    ("earlier", "path", "is_moved"),
    [
        ("", "'in/a.csv'", True),
        ("folder = Path() / 'in'", "folder / 'a.csv'", True),
        ("folder = 'in'", "os.path.join(folder, 'a.csv')", True),
        ("folder = 'in'\nfolder = folder + '/'", "f'{folder}a.csv'", True),
        ("name = 'in/a.csv'\nfor name in names: pass", "name", False),
        ("rows.to_csv('in/a.csv')", "'in/a.csv'", False),
        ("open('in/a.csv', 'w')", "'in/a.csv'", False),
    ],
)
def test_a_file_is_moved_only_if_the_code_surely_reads_it(earlier, path, is_moved):
    files = FileMover({"in/a.csv": "data/a.csv"}.get)
    assert files.moved(earlier) == earlier
    read = "'data/a.csv'" if is_moved else path
    assert files.moved(f"pd.read_csv({path}, sep=';')") == f"pd.read_csv({read}, sep=';')"


def test_links_lead_somewhere_or_leave_their_words():
    kept = '[c](#Top) [d](https://example.org) ![e](e.png) `[f](g)` $[h](i)$ <a id="Top"></a>'
    cell = f"## The *End*\n[a](#The-End) [b](next.ipynb#Top) {kept}"
    mended = f"## The *End*\n[a](#the-end) b {kept}", ["next.ipynb#Top"]
    assert with_links_mended(cell, anchors_in(cell)) == mended


@pytest.mark.parametrize(
    ("texts", "lowered"),
    [
        (["# A", "## B\n```\n# c\n```"], ["# A", "## B\n```\n# c\n```"]),
        (["# A", "# B\n## C"], ["# A", "## B\n### C"]),
        (["A", "# B", "# C"], ["A", "## B", "## C"]),
    ],
)
def test_sections_lie_under_one_title(texts, lowered):
    assert with_one_title(texts) == lowered
