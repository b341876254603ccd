"""Sliders and exercises, which run code in a copy of the page's state."""

import pytest
from support import block

PLOT = "import matplotlib.pyplot as plt\nplt.plot([0, k])\n{}\nplt.show()"


def exercise(starter, solution, options='check="answer"', after=""):
    return (
        f"/// exercise | task\nTask.\n\n{block(starter, options)}//// hint\nHint.\n////\n\n"
        f"//// solution\n{block(solution)}{after}\n////\n///\n\n"
    )


def test_a_slider_has_a_frame_for_each_value_and_leaves_the_written_one(sandbox):
    page = block("seen = []\ndef note(v): seen.append(v)")
    page += block("k = 2\nnote(k)\nprint(k * k, seen)", 'slider="k in range(1, 4)"', "4 [2]")
    (verdict,) = sandbox.verdicts(page + block("print(k, seen)", output="2 [2]"))
    assert verdict.problems == ()
    frames = list(verdict.outcomes.values())[1].frames
    assert [(f.setting, f.text) for f in frames] == [("1", "1 [1]"), ("2", "4 [2]"), ("3", "9 [3]")]


def test_every_frame_draws_the_same_random_numbers(sandbox):
    page = block("import numpy as np\nnp.random.seed(0)\nrng = np.random.default_rng(0)")
    page += block("k = 1\nprint(np.random.rand(), rng.random())", 'slider="k in [1, 2, 3]"')
    frames = list(sandbox.verdicts(page)[0].outcomes.values())[1].frames
    assert len({frame.text for frame in frames}) == 1


@pytest.mark.parametrize(
    ("code", "values", "words"),
    [
        ("k = 1\nx = 1 / (k - 2)", "[1, 2]", "(at k = 2)"),
        ("k = 9", "[1, 2]", "is not one of the listed values"),
        ("k = 1", "range(10**9)", "from 2 to 60 values"),
        ("k = 1", "absent", "NameError"),
    ],
)
def test_slider_mistakes(sandbox, code, values, words):
    (problem,) = sandbox.problems(block(code, f'slider="k in {values}"'))
    assert words in problem


def test_a_sliders_axes_must_stay_still(sandbox):
    options = 'slider="k in [1, 2]" alt="A line"'
    assert "the axes move" in sandbox.problems(block("k = 1\n" + PLOT.format(""), options))[0]
    assert sandbox.problems(block("k = 1\n" + PLOT.format("plt.ylim(0, 2)"), options)) == []


def test_an_exercise_sees_the_page_and_leaves_nothing(sandbox):
    solution = "np.set_printoptions(precision=1)\nitems.append(2)\nanswer = sum(items)"
    page = block("import numpy as np\nitems = [1]") + exercise(
        "items.clear()\nanswer = ...", solution, after="3<!--= answer -->"
    )
    assert (
        sandbox.problems(
            page
            + block("print(items, 'answer' in dir(), np.array([.25]))", output="[1] False [0.25]")
        )
        == []
    )


def test_a_seed_in_an_exercise_does_not_excuse_a_later_draw(sandbox):
    page = block("import numpy as np") + exercise(
        "answer = ...", "np.random.seed(0)\nanswer = np.random.rand()"
    )
    (problem,) = sandbox.problems(page + block("x = np.random.rand()"))
    assert "unseeded" in problem


@pytest.mark.parametrize(
    ("starter", "solution", "words"),
    [
        ("answer = 2", "answer = 1 + 1", "starter already passes"),
        ("answer = ", "answer = 2", "starter is not valid Python"),
        ("answer = ...", "other = 2", "answer has no value yet"),
        ("answer = ...", "answer = float('nan')", "does not pass the starter's check"),
        ("answer = ...", "answer = object()", "does not pass the starter's check"),
        ("answer = ...", "answer = 0.004", "0 would pass"),
        ("answer = ...", "answer = 1 / 0", "ZeroDivisionError"),
    ],
)
def test_the_build_proves_an_exercise(sandbox, starter, solution, words):
    (problem,) = sandbox.problems(exercise(starter, solution))
    assert words in problem


def with_cases(*cases, options='check="answer"'):
    page = block("rows, test_rows = [1, 2], [9]\ndef peek(): return test_rows")
    return page + exercise("answer = ...", "answer = sum(rows)", options).replace(
        "////\n///\n", f"////\n\n{''.join(cases)}///\n"
    )


def case(kind, code, words="Words."):
    return f"//// {kind}\n{code and block(code)}{words}\n////\n\n"


def test_other_ways_pass_and_mistakes_fail_each_in_its_own_copy(sandbox):
    page = with_cases(
        case("require | answer > 0", ""),
        case("solution | Another way", "rows.append(0)\nanswer = 1 + 2", "3<!--= len(rows) -->"),
        case("mistake", "answer = max(rows)\nprint(answer)", "2<!--= answer -->"),
        case("mistake", "answer = rows.sum()"),
        case("mistake", "answer = sum(rows) + 0 * peek()[0]"),
        options='check="answer" closed="test_rows"',
    )
    assert sandbox.problems(page + block("print(rows, test_rows)", output="[1, 2] [9]")) == []


@pytest.mark.parametrize(
    ("cases", "words"),
    [
        ([case("solution", "answer = 4")], "this solution is refused: answer: expected 3, got 4"),
        ([case("mistake", "answer = 3.001")], "this mistake passes"),
        ([case("mistake", "answer, other = ..., 1")], "this mistake has the starter's results"),
        ([case("mistake", "answer = 2"), case("mistake", "answer = 2.0")], "of one above it"),
        ([case("mistake", "answer = = 2")], "SyntaxError"),
        ([case("mistake", "answer = 2", "")], "and then words that explain it"),
        ([case("require | answer > 3", "")], "`answer > 3` is not True"),
        ([case("require | answer > 0", "", "")], "say what is required"),
    ],
)
def test_the_build_proves_an_exercises_cases(sandbox, cases, words):
    (problem,) = sandbox.problems(with_cases(*cases))
    assert words in problem
