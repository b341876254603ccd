import multiprocessing

import psutil
import pytest
from support import block, snapshot, wait_until


def texts(sandbox, page):
    return [outcome.text for outcome in sandbox.verdicts(page)[0].outcomes.values()]


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("print('a')\n1 + 1", "a\n2"),
        ("import os\nprint('a')\nos.write(1, b'b')\nprint('c')", "a\nbc"),
        ("1 + 1;", ""),
        ("None", ""),
        ("import sys\nn = sys.stdout.write('direct')", "direct"),
        ("import os\nn = os.write(1, b'native')", "native"),
        ("import subprocess, sys\nr = subprocess.run([sys.executable, '-c', 'print(5)'])", "5"),
        ("import pandas as pd\npd.DataFrame({'a': [1]})", "   a\n0  1"),
        ("import pickle\ndef f(): pass\npickle.loads(pickle.dumps(f)) is f", "True"),
    ],
)
def test_captures_as_a_notebook_does(sandbox, code, shown):
    assert texts(sandbox, block(code)) == [shown]


def test_nothing_leaks_between_pages(sandbox):
    imports = "import matplotlib as mpl, numpy as np, os\n"
    leak = "secret = 1\nmpl.rcParams['lines.linewidth'] = 9\nnp.random.seed(0)\nos.mkdir('made')"
    look = "print('secret' in dir(), mpl.rcParams['lines.linewidth'], os.path.exists('made'))"
    for page in "abc":
        sandbox.write(f"docs/{page}.md", block(imports + leak))
    sandbox.write(
        "docs/z.md", block(imports + look, output="False 2.0 False") + block("x = np.random.rand()")
    )
    (problem,) = sandbox.problems()
    assert problem.startswith("docs/z.md:10: this draws from an unseeded")


def test_written_files_leave_the_course_clean(sandbox):
    sandbox.write("data/a.csv", "1")
    code = "import pathlib\nfor n in ('model', 'data/a.csv'):\n    pathlib.Path(n).write_text('x')"
    assert sandbox.problems(block(code)) == []
    files = {name for name in snapshot(sandbox.root) if not name.startswith(".cache")}
    assert files == {"mkdocs.yml", "docs/index.md", "data/a.csv"}
    assert sandbox.read("data/a.csv") == "1"


@pytest.mark.parametrize(
    ("code", "seeded"),
    [
        ("x = random.random()", False),
        ("x = np.random.default_rng().normal()", False),
        ("seed = None\nx = np.random.default_rng(seed).normal()", False),
        ("x = np.random.rand()\nnp.random.seed(0)", False),
        ("np.random.seed(0)\nnp.random.seed()\nx = np.random.rand()", False),
        ("np.random.seed(0)\nx = random.random()", False),
        (
            "from sklearn.tree import DecisionTreeClassifier as T\nm = T().fit([[0], [1]], [0, 1])",
            False,
        ),
        ("from sklearn.linear_model import Lasso\nm = Lasso(0.1).fit([[0], [1]], [0, 1])", False),
        ("random.seed(1)\nx = random.random()", True),
        ("np.random.seed(0)\nx = np.random.rand()", True),
        ("x = np.random.default_rng(0).normal() + np.random.RandomState(0).rand()", True),
    ],
)
def test_unseeded_draws(sandbox, code, seeded):
    problems = sandbox.problems(block("import random\nimport numpy as np\n" + code))
    assert ["unseeded" in problem for problem in problems] == ([] if seeded else [True])


def test_lesson_code_cannot_use_the_network(sandbox):
    (problem,) = sandbox.problems(
        block("import socket\nsocket.create_connection(('127.0.0.1', 9))")
    )
    assert "may not use the network" in problem


def test_an_error_in_a_snippet_names_both_files(sandbox):
    sandbox.write("snippets/bad.py", "x = 1\nx / 0\n")
    (problem,) = sandbox.problems(block('y = 1\n--8<-- "snippets/bad.py"'))
    assert problem.startswith("snippets/bad.py:2: ZeroDivisionError")
    assert problem.endswith("(included by docs/index.md:1)")


@pytest.mark.parametrize(
    ("ending", "words"), [("while True: pass", "timeout of 3 s"), ("os._exit(3)", "exit code 3")]
)
def test_a_page_that_ends_early_takes_its_children_with_it(sandbox, tmp_path, ending, words):
    mark = tmp_path / "pids"
    code = f"""
        import os, pathlib, subprocess, sys
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
        pathlib.Path({str(mark)!r}).write_text(f"{{os.getpid()}} {{child.pid}}")
        {ending}
    """
    (problem,) = sandbox.problems("---\ntimeout: 3\n---\n" + block(code))
    assert words in problem

    def gone(pid):
        try:
            return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(lambda: all(gone(int(pid)) for pid in mark.read_text().split()))


def test_spawn_gives_the_same_outcomes(sandbox, monkeypatch):
    page = block(
        "import matplotlib.pyplot as plt, sklearn.tree\nprint({'a', 'b', 'c'})\nplt.plot([1, 2]);",
        'alt="A"',
    )
    default = sandbox.verdicts(page)[0].outcomes
    for file in sandbox.course.cache.folder.iterdir():
        file.unlink()
    monkeypatch.setenv("FITBOOK_START_METHOD", "spawn")
    assert sandbox.verdicts(page)[0].outcomes == default
    assert next(iter(default.values())).figures


PARALLEL = """
    import numpy as np
    from sklearn.datasets import load_iris
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import cross_val_score
    from sklearn.tree import ExtraTreeClassifier
    np.random.seed(0)
    scores = cross_val_score({}, *load_iris(return_X_y=True), n_jobs=2)
"""


@pytest.mark.parametrize(
    ("model", "words"),
    [
        ("ExtraTreeClassifier(random_state=0)", []),
        ("ExtraTreeClassifier()", ["docs/index.md:1: this draws"]),  # a worker misses the seed
        ("LogisticRegression(max_iter=2)", ["docs/index.md:8: ConvergenceWarning"]),
    ],
)
def test_work_given_to_n_jobs_is_held_to_the_same_rules(sandbox, model, words):
    problems = sandbox.problems(block(PARALLEL.format(model)))
    assert [problem[: len(start)] for problem, start in zip(problems, words, strict=True)] == words


def test_a_childs_standard_error_is_no_output(sandbox):
    page = block(
        "import subprocess, sys\nr = subprocess.run([sys.executable, '-c', 'exit(\"no\")'])"
    )
    assert sandbox.update(page) == []
    (problem,) = sandbox.problems()
    assert problem.endswith("print it instead: no")


def test_each_page_gets_the_tables_as_they_were(sandbox, monkeypatch):
    monkeypatch.setattr("fitbook.run.pages._cores", lambda: 1)
    sandbox.write("data/a", "1")
    sandbox.write("data/deep/b", "2")
    code = """
        import pathlib, shutil
        print([(p.as_posix(), p.read_text()) for p in sorted(pathlib.Path().rglob("?"))])
        pathlib.Path("data/a").write_text("9")
        shutil.move("data/deep", "moved");
    """
    for page in "abc":
        sandbox.write(
            f"docs/{page}.md", block(code, output="[('data/a', '1'), ('data/deep/b', '2')]")
        )
    assert sandbox.problems() == []


def test_a_pipe_that_breaks_on_polling_is_a_located_problem(sandbox, monkeypatch):
    def poll(*_):
        raise BrokenPipeError  # as on Windows, once the page's process has gone

    monkeypatch.setattr(type(multiprocessing.Pipe()[0]), "poll", poll)
    (problem,) = sandbox.problems(block("import os\nos._exit(3)"))
    assert problem.startswith("docs/index.md:1: Python ended here")
