import pytest
from support import block


@pytest.fixture
def counted(sandbox, tmp_path):
    """A block that counts its runs, and the way to read the count."""
    tally = tmp_path / "tally"
    code = f"with open({str(tally)!r}, 'a') as file:\n    file.write('x')"
    return block(code), lambda: len(tally.read_text())


def test_prose_edits_do_not_rerun_but_are_checked(sandbox, counted):
    code, runs = counted
    page = code + block("x = 2")
    assert sandbox.problems(page + "It is 2<!--= x -->.") == []
    assert len(sandbox.problems("Moved.\n\n" + page + "Now 3<!--= x -->.")) == 1
    assert runs() == 1
    assert sandbox.problems(page + "Now 3<!--= x + 1 -->.") == []
    assert runs() == 2


@pytest.mark.parametrize(
    ("file", "code"),
    [
        (
            "data/value.txt",
            "from pathlib import Path\nprint(Path('data/value.txt').read_text()[-2])",
        ),
        ("snippets/value.py", '--8<-- "snippets/value.py"'),
    ],
)
def test_a_changed_input_defeats_a_warm_cache(sandbox, file, code):
    sandbox.write(file, "print(1)")
    assert sandbox.problems(block(code, output="1")) == []
    sandbox.write(file, "print(2)")
    assert "stale output" in sandbox.problems()[0]


def test_a_new_data_file_defeats_a_warm_cache(sandbox):
    assert sandbox.problems(block("import os\nos.path.exists('data/new')", output="False")) == []
    sandbox.write("data/new", "")
    assert "stale output" in sandbox.problems()[0]


@pytest.mark.parametrize(
    "damage",
    [
        lambda b: b"",
        lambda b: b[:-9],
        lambda b: b"\xff" * 99,
        lambda b: b.replace(b'"41"', b'"42"'),
    ],
)
def test_a_damaged_cache_is_ignored(sandbox, damage):
    assert sandbox.problems(block("print(41)", output="41")) == []
    (file,) = sandbox.course.cache.folder.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert sandbox.problems() == []


def test_a_cache_that_cannot_be_written_only_costs_time(sandbox):
    sandbox.write(".cache", "a file in the way")
    assert sandbox.problems(block("print(1)", output="1")) == []


def test_a_result_belongs_to_the_table_that_made_it(sandbox, monkeypatch):
    """Another page swaps the table and swaps it back, as a stash does, while this one reads it."""
    monkeypatch.setattr("fitbook.run.pages._cores", lambda: 1)
    table = sandbox.write("data/n", "41")
    write = f"import pathlib\nn = pathlib.Path({str(table)!r}).write_text"
    sandbox.write("docs/a.md", block(f"{write}('99')"))
    sandbox.write("docs/b.md", block(f"print(open('data/n').read())\n{write}('41')", output="41"))
    assert sandbox.problems() == []
    assert sandbox.update() == []


def test_an_assert_counts_under_pythonoptimize(sandbox):
    sandbox.write("snippets/rule.py", "assert 1 > 2")
    sandbox.write("docs/a.md", block("assert 1 > 2"))
    sandbox.write("docs/b.md", block("import snippets.rule"))
    assert "a.md:2: Assert" in sandbox.run("fitbook", "check", env={"PYTHONOPTIMIZE": "1"}).stdout
    assert "b.md:2: Assert" in sandbox.run("fitbook", "check").stdout


def test_a_module_beside_the_settings_is_not_importable(sandbox):
    sandbox.write("helper.py", "n = 1")
    sandbox.write("docs/index.md", block("import helper"))
    done = sandbox.run("fitbook", "check")  # as `python -m`, which puts this folder on the path
    assert "No module named 'helper'; install it, or, if it is your own" in done.stdout


@pytest.mark.parametrize("place", ["snippets", "library", "root"])
def test_a_change_to_any_module_or_course_file_is_seen(sandbox, tmp_path, place):
    file, code = {
        "snippets": (sandbox.root / "snippets/helper.py", "from snippets.helper import n"),
        "library": (tmp_path / "helper.py", "from helper import n"),
        "root": (sandbox.root / "n", f"exec(open({str(sandbox.root / 'n')!r}).read())"),
    }[place]
    sandbox.write("docs/index.md", block(f"{code}\nprint(n)", "hide", output="1"))
    for value, status in ((1, 0), (22, 1)):
        sandbox.write(file, f"n = {value}")
        done = sandbox.run("fitbook", "check", env={"PYTHONPATH": str(tmp_path)})
        assert done.returncode == status, done.stdout


def test_failures_are_not_cached(sandbox, counted):
    code, runs = counted
    for _ in range(2):
        assert sandbox.problems(code + block("1 / 0"))
    assert runs() == 2


def test_the_cache_does_not_grow_with_edits_or_renames(sandbox):
    for number in range(5):
        page = sandbox.write(f"docs/{number}.md", block(f"x = {number}"))
        sandbox.verdicts(block(f"y = {number}"))
        page.unlink()
    assert len(list(sandbox.course.cache.folder.iterdir())) == 2
