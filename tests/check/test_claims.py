import pytest
from support import block

from fitbook.check.course import problems_by_page

PAGE = block("""
    import numpy as np
    x, big, low, name, pair = 0.9432, 75000.4, -2.104, "Unhappy", np.array([3.5, -1.0])
""")


@pytest.mark.parametrize(
    "text",
    [
        "0.94<!--= x --> 0.9<!--= x --> 1<!--= x --> 0.9432<!--= x --> 9.4e-1<!--= x -->",
        "94%<!--= x --> **94.3%**<!--= x --> **94**%<!--= x --> 94 %<!--= x --> _0.94_<!--= x -->",
        "75,000<!--= big --> $75,000<!--= big --> **₦75000.4**<!--= big -->",
        "−2.10<!--= low --> (-2.1<!--= low -->) −$2.10<!--= low -->",
        "0.12<!--= 1 / 8 --> and 0.13<!--= 1 / 8 -->",
        "0.94\n<!--= x --> and 0.94 <!-- = x -->",
        "**Unhappy**<!--= name --> `Unhappy`<!--= np.array([name]) --> `(2,)`<!--= pair.shape -->",
        r"$$\sum x^2 = 0.94$$<!--= x --> $75{,}000$<!--= big --> $94\%$<!--= x -->",
        "$(3.5, -1)$<!--= pair --> $y = 3.5x - 1$<!--= pair[0], -pair[1] -->",
        "$0.94_{2}^2$<!--= x -->",
        r"| 1<!--= len({x} \| {x}) --> |",
        "a<br>−2.10<!--= low -->\n\n>−2.10<!--= low -->\n\n- **0.94**<!--= x -->",
        "From 1<!--= x -->–**3.5**<!--= pair[0] -->, the top-1<!--= x -->, 5 − 0.94<!--= x -->",
        r"$r \simeq -2.10$<!--= low --> $\beta - 0.94$<!--= x --> $|x| - 1$<!--= x -->",
        r"$9.4 \times 10^{-1}$<!--= x --> $(3.5,1)$<!--= abs(pair) --> $ r_1 = 0.94 $<!--= x -->",
        "It is small.<!--? np.float64(x) < 1 -->",
    ],
)
def test_true_claims_pass(sandbox, text):
    assert sandbox.problems(PAGE + text) == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("0.95<!--= x -->", "says 0.95"),
        ("0.940<!--= x -->", "says 0.940"),
        ("94<!--= x -->", "says 94"),
        ("2.10<!--= low -->", "says 2.10"),
        ("75,100<!--= big -->", "says 75,100"),
        ("**Happy**<!--= name -->", "says Happy"),
        ("$y = 3.5x + 1$<!--= pair -->", "`pair` is -1"),
        ("$y = 3.5x - 1$<!--= pair -->", "a minus between two terms"),
        ("$12.5 + 0.94$<!--= x -->", "unchecked number 12.5"),
        ("3.5<!--= pair -->", "gives 2 values"),
        ("1<!--= name -->", "must be a number"),
        ("1<!--= x > 0 -->", "must be a number"),
        ("1<!--= absent -->", "NameError"),
        ("Yes.<!--? x -->", "must be True or False"),
        ("Yes.<!--? pair > -9 -->", "must be True or False"),
        ("−**0.94**<!--= x -->", "may be read as a minus"),
        ("&minus;0.94<!--= x -->", "may be read as a minus"),
        ("a − 0.94<!--= x -->", "may be read as a minus"),
        ("a —0.94<!--= x -->", "may be read as a minus"),
        ("a<br>−0.94<!--= x -->", "says −0.94"),
        (r"$r \simeq -0.94$<!--= x -->", "says -0.94"),
        ("0.94<!--= x -->%", "shown as a percentage"),
        ("9 750<!--= big / 100 -->", "only a part of the number"),
        ("0,94<!--= x * 100 -->", "only a part of the number"),
        ("0,940<!--= x * 1000 -->", "only a part of the number"),
        (r"$9.4 \times 10^{-9}$<!--= x -->", "says 9.4 "),
        ("9.4<!--= x * 10 --> × 10<!-- given -->⁻⁹", "its exponent would not be checked"),
        (r"$\frac12$<!--= len(name) + 5 -->", "does not show it as it is written"),
        ("**_Unhappy_**<!--= name.join('__') -->", "would turn into markup"),
        ("**nan**<!--= np.nan -->", "NaN"),
    ],
)
def test_false_claims_fail(sandbox, text, words):
    (problem,) = sandbox.problems(PAGE + text)
    assert problem.startswith("docs/index.md:6: ")
    assert words in problem


def test_a_claim_sees_its_own_point_of_the_page(sandbox):
    assert (
        sandbox.problems(block("x = 1") + "1<!--= x -->\n\n" + block("x = 2") + "2<!--= x -->")
        == []
    )


def test_a_failure_does_not_hide_later_problems_or_echo(sandbox):
    page = block("a = 1 / 0") + block("print(a)") + block("print(3)", output="4")
    assert [p.split(": ")[1][:12] for p in sandbox.problems(page)] == [
        "ZeroDivision",
        "stale output",
    ]


def test_the_build_proves_a_key(sandbox):
    question = "/// choose-one | q\nIs it big?\n\n"
    question += "- [x] Yes<!--key x > 1 -->\n    > A.\n- [ ] No<!--key x < 1 -->\n    > B.\n///"
    first, second = sandbox.problems(PAGE + question)
    assert "marked right, but `x > 1` is False" in first
    assert "marked wrong, but `x < 1` is True" in second


def test_a_stated_answer_must_pass_its_own_question(sandbox):
    question = "/// number | q\nHow much?\n\nAnswer: 0.9<!--= x --> ± {}\n\nBecause.\n///"
    assert sandbox.problems(PAGE + question.format("0.05")) == []
    assert "would be marked wrong" in sandbox.problems(PAGE + question.format("0.01"))[0]


def test_names_are_unique_across_pages(sandbox):
    for page in "ab":
        sandbox.write(
            f"docs/{page}.md", "/// choose-one | q\nQ?\n\n- [x] A\n  > A.\n- [ ] B\n  > B.\n///"
        )
    (clash,) = problems_by_page(sandbox.verdicts())["docs/b.md"]
    assert clash.message == "the name `q` is already used at docs/a.md:1"


def test_a_failure_comes_first_and_what_may_follow_from_it_takes_one_line(sandbox):
    page = "It is 0.77.\n\n" + block("print(1)") * 20 + block("1 / 0")
    first, *rest = sandbox.problems(page)
    assert "ZeroDivisionError" in first
    assert rest[1:] == [
        "docs/index.md:3: missing output, and 19 more are stale; mend the code first"
    ]


def test_a_claim_above_its_code_is_told_so(sandbox):
    (problem,) = sandbox.problems("It reaches 97%<!--= share -->.\n\n" + block("share = 97 / 100"))
    assert "a claim sees only the code above it, and `share` is set at docs/index.md:3" in problem


@pytest.mark.parametrize(
    ("code", "text", "offer"),
    [
        ("share = 47 / 83", "57%", "<!--= share -->"),
        ("a = [47, 83]\nprint(f'{a[0] / a[1]:.2f}')", "0.57", "<!--= a[0] / a[1] -->"),
        ("a = [47, 83]\nprint('Sum:', sum(a))", "130", "<!--= sum(a) -->"),
        ("a = [47, 83]\nprint('{:.1f}'.format(sum(a)))", "130", "<!--= sum(a) -->"),
        ("a = [47, 83]\nprint('%d of %d' % (len(a), sum(a)))", "130", "<!--= sum(a) -->"),
        ("import numpy as np\nw = np.ones((2, 1)) / [[8], [3]]", "0.33", "<!--= w[1][0] -->"),
        ("import numpy as np\nX = np.zeros((6 * 7, 2))", "42", "<!--= X.shape[0] -->"),
        ("import numpy as np\nnp.ones(2) / [8, 3]", "0.33", "<!--= (np.ones(2) / [8, 3])[1] -->"),
    ],
)
def test_an_unchecked_number_is_offered_the_expression_that_made_it(sandbox, code, text, offer):
    sandbox.update(block(code) + f"It is {text}.")
    (problem,) = sandbox.problems()
    assert problem.endswith(
        f"unchecked number {text}: if it is that result, follow it with {offer}"
    )
    assert "<!--" not in sandbox.read()
    assert sandbox.problems(sandbox.read().replace(f"is {text}", f"is {text}{offer}")) == []


def test_a_long_dash_between_spaces_is_punctuation(sandbox):
    assert sandbox.problems(PAGE + "The score — 0.94<!--= x --> — is fair.") == []


@pytest.mark.parametrize(
    "formula",
    [
        r"\mbox{score} = NUMBER",
        r"\begin{split} s &= NUMBER \end{split}",
        r"s = NUMBER \tag{3}",
        r"\DeclareMathOperator{\score}{score} \score(m) = NUMBER",
    ],
)
def test_maths_as_jupyter_spells_it_is_checked(sandbox, formula):
    page = PAGE + f"$${formula}$$<!--= x -->"
    assert sandbox.problems(page.replace("NUMBER", "0.94")) == []
    (problem,) = sandbox.problems(page.replace("NUMBER", "-0.94"))
    assert "says -0.94" in problem
