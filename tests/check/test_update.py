import re
import sys

import pytest
from support import block

from fitbook.check.update import update

VALUES = block("x, big, low, name = 0.9432, 75000.4, -2.104, 'Unhappy'")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("**0.50**<!--= x -->", "**0.94**<!--= x -->"),
        ("**12.0**%<!--= x -->", "**94.3**%<!--= x -->"),
        ("$1,000<!--= big -->", "$75,000<!--= big -->"),
        ("**0.50 km/h**<!--= x -->", "**0.94 km/h**<!--= x -->"),
        ("`0.50`<!--= x -->", "`0.94`<!--= x -->"),
        ("1.00<!--= low -->", "−2.10<!--= low -->"),
        ("-1.0<!--= x -->", "0.9<!--= x -->"),
        ("5<!--= low * 0 -->", "0<!--= low * 0 -->"),
        ("a<br>−1.00<!--= low -->", "a<br>−2.10<!--= low -->"),
        (r"$r \simeq -1.00$<!--= low -->", r"$r \simeq -2.10$<!--= low -->"),
        (r"$1.0 \times 10^2$<!--= x / 1e4 -->", r"$9.4 \times 10^{-5}$<!--= x / 1e4 -->"),
        ("`a`<!--= name.join('__') -->", "`_Unhappy_`<!--= name.join('__') -->"),
        ("1.0e3<!--= big -->", "7.5e+04<!--= big -->"),
        ("**Happy**<!--= name -->", "**Unhappy**<!--= name -->"),
        ("$a = 1{,}000, b = 0.0$<!--= big, low -->", "$a = 75{,}000, b = -2.1$<!--= big, low -->"),
        (block("print(1)"), block("print(1)", output="1")),
        (block("print(1)", output="2\n3"), block("print(1)", output="1")),
        (block("y = 1", output="1"), block("y = 1")),
        (
            "- ```python\n  print(1)\n  ```\n",
            "- ```python\n  print(1)\n  ```\n\n  ```output\n  1\n  ```\n",
        ),
        ("> ```python\n> 1\n> ```", "> ```python\n> 1\n> ```\n>\n> ```output\n> 1\n> ```"),
    ],
)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_changes_only_what_is_stale(sandbox, old, new, ending):
    def page(text):
        return f"\ufeffR² ₦  \n\n{VALUES}{text}".replace("\n", ending)

    assert sandbox.update(page(old))
    assert sandbox.read() == page(new)
    assert sandbox.update() == []
    assert sandbox.problems() == []


@pytest.mark.parametrize(
    "printed",
    [
        "<script>alert(1)</script>",
        "```\n````\n~~~",
        "```python\nprint(1)",
        '--8<-- "snippets/x.py"',
        "5<!--= x -->\n///",
        "\n\n  indented\ttab  \n\n> quoted\n\n",
        "a\rb\x00c\x1b[31md\x0ce\u2028f\ud800",
    ],
)
@pytest.mark.parametrize(("opening", "prefix"), [("", ""), ("!!! note\n", "    "), ("", "> ")])
def test_any_output_survives_a_round_trip(sandbox, printed, opening, prefix):
    sandbox.update(opening + re.sub("(?m)^", prefix, block(f"print({printed!a})")))
    assert sandbox.problems() == []
    assert sandbox.update() == []


@pytest.mark.parametrize(
    "failing",
    [
        block("1 / 0"),
        block('--8<-- "snippets/absent.py"'),
        block("import random\nx = random.Random().random()"),
        "```py\nx = 2\n```\n",
        "```python\nx = 2\n",
    ],
)
def test_leaves_a_page_alone_whose_code_fails(sandbox, failing):
    page = block("print(1)", output="2") + failing
    sandbox.write("docs/other.md", block("print(1)"))
    sandbox.update(page)
    assert sandbox.read() == page
    assert sandbox.read("docs/other.md") == block("print(1)", output="1")


@pytest.mark.parametrize(
    "text",
    [
        "3/4<!--= x -->",
        r"$\frac{3}{4}$<!--= x -->",
        "75 000<!--= big -->",
        "0,94<!--= x -->",
        "$y = 3x - 1.0$<!--= low -->",
        "$y = 3x + 1.0$<!--= low -->",
        "0.03<!--= x / 1e4 -->",
        "− 2.10<!--= low -->",
        "5-1.00<!--= low -->",
        "**a**<!--= f'the _{name}_ column' -->",
        "**a**<!--= f'[{name}][1]' -->",
        "94%<!--= x * 100 -->",
        "**high**<!--= x -->",
    ],
)
def test_leaves_what_a_rewrite_would_turn_into_nonsense(sandbox, text):
    assert sandbox.update(VALUES + text) == []
    assert any("the text says" in problem for problem in sandbox.problems())
    assert not any("fitbook update" in problem for problem in sandbox.problems())


@pytest.mark.parametrize(("before", "after"), [("New opening.\n\n", ""), ("", "```output\n1\n```")])
def test_keeps_an_edit_saved_while_the_code_ran(sandbox, before, after):
    verdicts = sandbox.verdicts(block("print(1)"))
    edited = before + sandbox.read() + after
    sandbox.write("docs/index.md", edited)
    (problem,) = update(sandbox.course, verdicts).unwritten
    assert "it was saved while its code ran" in problem.message
    assert sandbox.read() == edited


def test_mends_a_snippet_in_its_own_file(sandbox):
    sandbox.write("snippets/part.md", block("print(x)") + "It is 0<!--= x -->.\n")
    sandbox.update(block("x = 7") + '!!! note\n    --8<-- "snippets/part.md"\n')
    assert (
        sandbox.read("snippets/part.md") == block("print(x)", output="7") + "It is 7<!--= x -->.\n"
    )


def test_leaves_a_snippet_that_two_pages_disagree_on(sandbox):
    sandbox.write("snippets/part.md", "It is 1<!--= x -->.\n")
    for value in (1, 2):
        sandbox.write(f"docs/{value}.md", block(f"x = {value}") + '--8<-- "snippets/part.md"\n')
    assert sandbox.update() == []
    assert update(sandbox.course, sandbox.verdicts()[1:]).mended == []


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes")
def test_keeps_the_files_mode(sandbox):
    file = sandbox.write("docs/index.md", block("print(1)"))
    file.chmod(0o640)
    sandbox.update()
    assert file.stat().st_mode & 0o777 == 0o640
    assert [path.name for path in file.parent.iterdir()] == ["index.md"]


def test_two_updates_of_one_page_write_one_fence(sandbox):
    verdicts = sandbox.verdicts(block("print(1)"))
    assert [len(update(sandbox.course, verdicts).mended) for _ in range(2)] == [1, 0]
    assert sandbox.read() == block("print(1)", output="1")


def test_leaves_a_read_only_file_and_says_so(sandbox):
    sandbox.write("docs/index.md", block("print(1)")).chmod(0o444)
    done = sandbox.run("fitbook", "update")
    assert (done.returncode, sandbox.read()) == (1, block("print(1)"))
    assert "docs/index.md:1: not updated: it is read-only" in done.stdout


def test_names_a_page_that_another_program_holds(sandbox, monkeypatch):
    def refuse(draft, page):
        raise PermissionError(13, "Access is denied", str(draft))

    verdicts = sandbox.verdicts(block("print(1)"))
    monkeypatch.setattr("pathlib.Path.replace", refuse)
    (problem,) = update(sandbox.course, verdicts).unwritten
    assert str(problem).startswith("docs/index.md:1: not updated: Access is denied; close any")
    assert [path.name for path in sandbox.course.docs.iterdir()] == ["index.md"]


TIMED = """
    from sklearn.linear_model import Ridge
    from sklearn.model_selection import cross_validate
    scores = cross_validate(Ridge(), [[n] for n in range(20)], range(20))
"""


@pytest.mark.parametrize(
    ("page", "line", "cause"),
    [
        (block(TIMED) + block("print('same')\nprint(scores['fit_time'])"), 7, "a fit took"),
        (block("import time\nt = time.time_ns()") + "It is 0<!--= t % 10**9 -->.", 6, "the clock"),
        (block("import uuid\nprint(uuid.uuid4())"), 1, "the system's randomness"),
    ],
)
def test_a_result_that_cannot_repeat_is_not_written(sandbox, page, line, cause):
    sandbox.write("docs/index.md", page)
    sandbox.run("fitbook", "check")  # so that the first result comes from the cache
    done = sandbox.run("fitbook", "update")
    assert (done.returncode, sandbox.read()) == (1, page)
    assert re.search(
        f"index.md:{line}: .*differs from run to run.*{cause}.*\n +- .*\n +\\+ ", done.stdout
    )
    assert "same" not in done.stdout


def test_a_path_on_this_machine_is_not_written(sandbox):
    page = block("import json\njson")
    sandbox.write("docs/index.md", page)
    assert "is a path on this machine" in sandbox.run("fitbook", "update").stdout
    assert sandbox.read() == page
