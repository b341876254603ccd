"""Questions with fresh numbers, and wrong numbers that have their own words."""

import json
import re

import pytest
from support import block

from fitbook.render.variants import variant_script


def question(text, code="b = a * 3", values="range(2, 6)", kind="number"):
    varied = block(f"a = 2\n{code}", f'hide vary="a in {values}"')
    return f"/// {kind} | q\n{varied}{text}\n///\n\n"


ASK = "What is 2<!--= a --> times 3<!-- given -->?\n\nAnswer: 6<!--= b --> ± 0\n\nMultiply."
MISTAKE = "\n\n//// mistake\n{} is the sum.\n////"
CHOICE = "Which?\n\n- [x] 6<!--= b --><!--key b > a -->\n    > Yes.\n- [ ] {}\n    > No."


def test_every_setting_is_worked_out_and_the_names_end_with_the_question(sandbox):
    text = (
        ASK + r" $2 \times 3 = 6$<!--= a, 3, b --> is **even**<!--= 'odd' if b % 2 else 'even' -->."
    )
    page = block("a = 9") + question(text + MISTAKE.format("5<!--= a + 3 -->"), values="[2, 5]")
    (verdict,) = sandbox.verdicts(page + block("print(a, 'b' in dir())", output="9 False"))
    assert verdict.problems == ()
    script = variant_script(verdict, *verdict.chapter.questions)[1].decode()
    written, other = json.loads(re.search(r"detail: (.*) }\)", script)[1])
    assert [re.sub("<.*?>", "", slot) for slot in other["slots"]] == [
        "5",
        "15",
        "5×3=15",
        "odd",
        "8",
    ]
    assert (written["goals"], other["goals"]) == ([[6, 6], [5, 5]], [[15, 15], [8, 8]])


@pytest.mark.parametrize(
    ("page", "words"),
    [
        (question(ASK + " It is small.<!--? b < 14 -->"), "at a = 5: `b < 14` is False"),
        (question(ASK, "b = 6 // (3 - a)"), "by zero (at a = 3)"),
        (question(ASK, "b = 12 / a"), "at a = 5: the stated answer would be marked wrong"),
        (question(ASK, values="[2, 3.25]", code="b = int(a) * 3"), "would show 3.25 rounded"),
        (
            question(ASK.replace("= a", "= 2 + a % 2")),
            "at a = 4: this reads the same as the written",
        ),
        (question(ASK + MISTAKE.format("4<!--= a * a -->")), "at a = 3: this mistake is too near"),
        (question(ASK.replace("<!-- given -->", "")), "3 would stay when the others change"),
        (question(ASK + " $3 + 2$<!--= a -->"), "3 would stay when the others change"),
        (question(ASK + " $6 + 1$<!--= b, 3 - a -->"), "at a = 4: the text says 1, but"),
        (question(ASK, "b = a * 3\nprint()\nprint(end=' ')"), "a block with vary= shows nothing"),
        (
            question(CHOICE.format("Big<!--key b > 13 -->"), kind="choose-one"),
            "at a = 5: this option",
        ),
        (question(CHOICE.format("4<!--= a * a -->"), kind="choose-one"), "at a = 3: two options"),
        (block("a = 2", 'hide vary="a in [2, 3]"'), "vary= belongs on a block inside a question"),
        (block("a = 2", 'vary="a in [2, 3]"'), "vary= goes with hide"),
        (question(ASK + MISTAKE.format("That")), "its first claim is the wrong number"),
    ],
)
def test_each_setting_is_proved(sandbox, page, words):
    (problem,) = sandbox.problems(page)
    assert words in problem
