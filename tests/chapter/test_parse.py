import pytest
from support import block

NUMBER = "/// number | a\nAnswer: 1<!--= x --> ± {}\n\nWhy.\n///"
CHOICE = "/// choose-one | a\n- [x] A\n    > Why\n{}- [ ] B\n    > Why not.\n///"


def messages(chapter):
    return [str(problem) for problem in chapter.problems]


@pytest.mark.parametrize(
    "text",
    [
        "One digit: 7, or −1, or 5%.",
        "At 17:00 or 9:30.",
        "Names such as R2, B12, CO2, l1_ratio and x_10.",
        "[A link](page-12.md#part-34) and <https://example.org/2027> and &#8211;.",
        "10. A list item\n11. Another",
        "Code such as `random_state=14`.",
        "## Title { #step-12 }",
        "A convention of 0.75<!-- given --> and $y = 12x + 30$<!-- given -->.",
        "<!-- a remark about 2027 -->",
        "```text\n12.5\n```\n<!-- given -->",
        "```sh\npython3.11 -m http.server 8000\n```",
        '<img src="a12.png" alt="A line" width=300> and <!-- it is x, at 12.5 -->',
        block("m = Lasso(alpha=0.1)\nplt.hist(x, bins=30)\nplt.axvline(0.75)")
        + "0.1, 30 and 0.75.",
        "A note.[^12]\n\n[^12]: Text.",
        block("size = 0.2\nrows = 70_000") + "We keep 20% of $70,000, or 0.20.",
        "---\nchecked: false\n---\nAny 12.5 goes.",
    ],
)
def test_numbers_that_need_no_claim(sandbox, text):
    assert messages(sandbox.chapter(text)) == []


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("It is 12.", "12"),
        ("It costs NGN45000.", "45000"),
        ("It costs Rs.450.", "450"),
        ("It is R0.97.", "0.97"),
        ("It is {acc=0.99}.", "0.99"),
        ("[Note]: accuracy is 99.9%", "99.9%"),
        ("It scores\n97. That is high.", "97"),
        ("It is .5 or so.", ".5"),
        ("It weighs 12kg.", "12"),
        ("It is _0.94_.", "0.94"),
        ("From 5-10 rows.", "10"),
        ("It costs ₦1,200.", "₦1,200"),
        ("It is `0.94`.", "0.94"),
        ("It is 1e-5.", "1e-5"),
        ("Release 1.6.1.", "1.6.1"),
        ("# Score of 94%", "94%"),
        ("$y = 2.5x$", "2.5"),
        ("[See 0.94](index.md)", "0.94"),
        ("![A score of 0.94](plot.png)", "0.94"),
        ('!!! note "A score of 0.94"\n    Text.', "0.94"),
        ("/// hint | Aim for 0.94\nText.\n///", "0.94"),
        ("---\ntitle: A score of 0.94\n---\n", "0.94"),
        (block("x = 1", 'alt="Peaks at 0.94"'), "0.94"),
        (block("x = 1  # 0.94\ny = '0.94'") + "It is 0.94.", "0.94"),
        (block("plt.plot(x, alpha=0.8)") + "It gets 80% right.", "80%"),
        (block("plt.legend(loc=(0.32, 1))") + "It is 0.32.", "0.32"),
        (
            block("ax.set(ylim=(0.85, 1))\nplt.ylim(0.85)\nplt.rcParams['a'] = 0.85") + "0.85",
            "0.85",
        ),
        (block("table.plot.bar(width=0.6, error_kw=dict(lw=0.6))") + "It is 0.6.", "0.6"),
        ("```text\nAccuracy: 0.99\n```", "0.99"),
        ("```\nAccuracy: 0.99\n```", "0.99"),
        ('```json\n{"accuracy": 0.99}\n```', "0.99"),
        ('```sh title="Gives 0.99"\nrun\n```', "0.99"),
        (block("x = 1", 'title="Gives 0.99"'), "0.99"),
        (block("x = 1", 'source="tabbed-left" tabs="Code|R² 0.99"'), "0.99"),
        ('<img src="a.png" alt="Peaks at 0.99">', "0.99"),
        ('![Peak](a.png "At 0.99")', "0.99"),
        ('![Peak](a.png){ title="At 0.99" }', "0.99"),
        ("When a <b and 0.99 is> c.", "0.99"),
        ("It is {.high 0.99}.", "0.99"),
        ("A list [a] and a](0.99).", "0.99"),
        ("$3 \\times 10^{4}$", "3 \\times 10^{4}"),
        (block("x = 0.94", "notest") + "It is 0.94.", "0.94"),
    ],
)
def test_unchecked_numbers(sandbox, text, number):
    (message,) = messages(sandbox.chapter(text))
    assert f"unchecked number {number}:" in message


@pytest.mark.parametrize(
    "text",
    [
        "$5 and $7",
        "| Salary ($) | Bonus ($) |",
        r"\$x\$",
        "It is $ 5 for a pen, or $ 7.",
        "From 5 $ a day to 7 $ a day.",
        "| In $ | x_1 | In $ |",
        "The $ sign in my_table marks a price in $ only.",
        "`$x$`",
        "$5<!--= a --> or $6<!--= b -->",
    ],
)
def test_prices_are_not_maths(sandbox, text):
    assert sandbox.chapter(text).formulas == ()


@pytest.mark.parametrize(
    "text",
    [
        "!!! note\n    ```python\n    x = 1\n    ```",
        "!!! note\n    Text.\n    ```python\n    x = 1\n    ```",
        '=== "A"\n\n    !!! tip\n        ```python\n        x = 1\n        ```',
        "- ```python\n  x = 1\n  ```",
        "> - Item\n>\n>     ```python\n>     x = 1\n>     ```",
        "<div markdown>\n```python\nx = 1\n```\n</div>",
        "!!! note\n\t```python\n\tx = 1\n\t```",
        "~~~python\nx = 1\n~~~",
        "``` python   \nx = 1\n```  ",
    ],
)
def test_fences_are_found_wherever_they_are(sandbox, text):
    assert [found.code for found in sandbox.chapter(text).blocks] == ["x = 1"]


def test_an_example_of_a_fence_is_not_a_block(sandbox):
    chapter = sandbox.chapter('````markdown\n```python\n--8<-- "snippets/no.py"\n```\n````')
    assert (chapter.blocks, chapter.problems) == ((), ())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("```python\nx = 1\n\nText.\n\n```python\ny = 2\n```", ":1: this fence is never closed"),
        ("```pyhton\nx = 1\n```", ":1: a `pyhton` fence"),
        ("```{ .python }\nx = 1\n```", ":1: a `{ .python }` fence"),
        ("```python3\nx = 1\n```", ":1: a `python3` fence"),
        (block("x = 1") + "```Output\n1\n```", ":5: a `Output` fence"),
        (block("x = 1", "alt=“Curly”"), ":1: cannot read the fence option"),
        (block("x = 1", 'alt=""'), ':1: write this fence option as alt="…"'),
        (block("x = 1", 'slider="k in [1, 2]"'), ":1: a slider block must set `k`"),
        (block("x = ...", 'check="x"'), ":1: check= belongs on the starter"),
        (block("x = 1", "hide") + block("print(x)"), ":5: `x` was last set in a hidden block"),
        (block("import numpy as np\nr = np.random.RandomState()"), ":3: RandomState() is unseeded"),
        ("A 1<!--= x", ":1: this comment is not closed"),
        ("A 1<!—= x —>", ":1: this comment is not closed, or has long dashes"),
        ("A 1<!--= x + -->", ":1: `x +` is not a Python expression"),
        ("A 1<!--= round(1.2) -->", ":1: `round(1.2)` is a bare constant"),
        ("True.<!--? True -->", ":1: `True` is a bare constant"),
        ("Text.\n\n<!--? x -->", ":3: this comment follows no sentence"),
        ("A 1\n\n<!--= x -->", ":3: this comment is attached to nothing"),
        (block("x = 1") + "It is small.<!-- x < 2 -->", ":5: this comment holds code but checks"),
        (block("x = 1") + "It is 1<!--: x -->.", ":5: this comment holds code but checks"),
        (block("x = 1") + "```text\nDone\n```", ":5: this looks like the block's output"),
        ("It`s 5.\n\nAnd `x`.", ":1: this backtick has no partner"),
        ("It is &#57;.", ":1: write this digit itself"),
        ("```{note}\nIt is 0.99.\n```", ":1: MyST's `{note}` would be shown as code"),
        (":::{note}\nText.\n:::", ":1: MyST's ::: blocks"),
        ("![](a.png)", ":1: this image has no alt text"),
        ('<img\nsrc="a.png">', ":1: this image has no alt text"),
        ("Text.[^a]", ":1: this footnote has no text"),
        (r"It is \frac{a}{b}.", ":1: this LaTeX would be shown as it is"),
        (r"\[ a_i \]", ":1: write maths between dollar signs"),
        ("$a = 5 % b$", ":1: bad LaTeX: % would hide"),
        (block("x = 1  # (1)!") + "1. A note.", ":2: a block that can be edited has no annot"),
        (block("x = 1\nimport sympy"), ":3: the reader's browser has no sympy"),
        (block("from IPython.display import HTML", "hide"), ":2: a page has no IPython"),
        (block("from matplotlib import animation"), ":2: an animation would show as one still"),
        ("Text.\n\n```mermaid\ngraph LR\n```", ":3: this site cannot draw Mermaid"),
        ("a\n" * 100_001, ":100001: with its snippets, the page is longer than 100,000"),
        (r"\(x\)", ":1: write maths between dollar signs"),
        (block("k = 1; n = 2", 'slider="k in [1, 2]"'), ":1: a slider block must set `k`"),
        (block("x = 1", 'source="beside"'), ":1: source= takes one of above, below"),
        (block("x = 1", 'tabs="A|B"'), ":1: tabs= needs source="),
        (block("x = 1", 'source="tabbed-left" tabs="A"'), ':1: write tabs="Code|Figure"'),
        (block("x = 1", 'hide source="below"'), ":1: source= is for a block that shows"),
        (block("x = 1", 'exec="off"'), ":1: every fence runs"),
        (block("x = 1", 'exec="on" html="on"'), ":1: what a block prints stays text"),
        (block("x = 1  # markdown-exec: hide"), ":1: shown code must run as pasted"),
        (block("x = 1", 'linenums="true"'), ":1: linenums= takes line numbers"),
        (block("x = 1", "hide") + block("x = x + 1"), ":5: `x` was last set in a hidden block"),
        (block("x = 1", "hide") + block("x += 1"), ":5: `x` was last set in a hidden block"),
        ("/// hint | Use `sum`\n///", ":1: a fold's title is plain text"),
        (NUMBER.format("1,5"), ":1: a number question needs one line"),
        (NUMBER.format("5%"), ":2: give the tolerance in the answer's own unit"),
        (CHOICE.format("- [] C\n"), ":4: write an option as"),
        (CHOICE.format("    and more.\n"), ":4: write an option as"),
        ("Text<!--key x -->", ":1: <!--key … --> belongs on an option"),
        (r"$$\begin{aligned}a\\[6pt]b\end{aligned}$$", ":1: bad LaTeX: the spacing"),
        ("$$x\n\ny", ":1: this $$ has no partner"),
        ("---\ntimeout: soon\n---\n", ":2: timeout: takes seconds"),
        ("---\nlab: true\ntimout: 5\n---\n", ":3: unknown setting `timout`"),
        ("---\ntitle: a: b\n---\n", ":2: the front matter is not valid YAML"),
        ("/// hint\nText.", ":1: `/// hint` is never closed"),
        ("/// excercise | a\n///", ":1: unknown block `excercise`"),
        ("/// number\n///", ":1: name it in lower case"),
        ("/// number | a\nHow many?\n///", ":1: a number question needs one line"),
        ("/// exercise | a\n///", ":1: this exercise needs a `//// hint` block"),
        ('--8<-- "../mkdocs.yml"', ':1: the snippet "../mkdocs.yml" is not a file in snippets/'),
        ("x" * 2_000_001, ":1: the file is larger than 2 MB"),
        ("Text".encode("utf-16"), ":1: the file is not UTF-8"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_mistakes_are_located(sandbox, text, expected):
    (message,) = messages(sandbox.chapter(text))
    assert message.startswith(f"docs/index.md{expected}")


def test_a_tolerance_may_have_an_exponent(sandbox):
    answer = sandbox.chapter(NUMBER.format("1e-4 km")).questions[0].answer
    assert (float(answer.tolerance), answer.unit) == (0.0001, "km")


def test_sloppy_comments_still_count(sandbox):
    chapter = sandbox.chapter(
        "7<!--- = x ---> is big.<!--- ? x > 5 ---> 75<!-- Given: a custom -->"
    )
    assert [claim.expression for claim in chapter.claims] == ["x", "x > 5"]
    assert (len(chapter.givens), chapter.problems) == (1, ())


def test_a_snippet_cannot_include_itself(sandbox):
    sandbox.write("snippets/loop.md", '--8<-- "snippets/loop.md"')
    (message,) = messages(sandbox.chapter('--8<-- "snippets/loop.md"'))
    assert message == 'snippets/loop.md:1: the snippet "snippets/loop.md" includes itself'


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_line_endings_and_marks_change_nothing(sandbox, ending, mark):
    text = "---\ntimeout: 5\n---\n" + block("x = 1", output="1") + "It is 1<!--= x -->.\n"
    clean, saved = sandbox.chapter(text), sandbox.chapter(mark + text.replace("\n", ending))
    assert (saved.blocks, saved.claims, saved.settings) == (
        clean.blocks,
        clean.claims,
        clean.settings,
    )


def test_lines_after_the_last_include_count_towards_the_limit(sandbox):
    sandbox.write("snippets/a.md", "a\n" * 60_000)
    (message,) = messages(sandbox.chapter('--8<-- "snippets/a.md"\n' + "b\n" * 60_000))
    assert message.startswith("docs/index.md:40002: with its snippets, the page is longer")


def test_very_deep_includes_are_refused(sandbox):
    for depth in range(1200):
        sandbox.write(f"snippets/{depth}.md", f'--8<-- "snippets/{depth + 1}.md"')
    (message,) = messages(sandbox.chapter('--8<-- "snippets/0.md"'))
    assert message == "snippets/19.md:1: snippets may include each other at most 20 deep"


def test_a_backtick_does_not_reach_into_the_next_item(sandbox):
    found = messages(sandbox.chapter("- It`s high.\n- It is 0.94, says `x`."))
    assert ["backtick" in found[0], "unchecked number 0.94" in found[1]] == [True, True]
