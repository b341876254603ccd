"""Whatever the spelling and surroundings, a claim passes only on the number that the page shows."""

import random
import re
import unicodedata
from decimal import Decimal

import pytest
from bs4 import BeautifulSoup
from support import html_of

from fitbook.check.verdict import judge
from fitbook.kernel.records import Claimed, Outcome

SIGNS = [
    "",
    "",
    "",
    "-",
    "−",
    "–",
    "—",
    "\u2010",
    "\uff0d",
    "&minus;",
    "&#8722;",
    "− ",
    "−&nbsp;",
    "−\n",
    r"\-",
]
SPELLINGS = [
    "57",
    "0.57",
    ".57",
    "9,901",
    "9 901",
    "9\u202f901",
    "9'901",
    "0,57",
    "1.901,57",
    "5e-7",
    "5e−7",
]
PROSE = {
    "before": [
        "",
        "Is ",
        "Is (",
        'Is "',
        "Is “",
        "a<br>",
        "> ",
        ">",
        "- ",
        "1. ",
        "## ",
        "a >",
        "a ≈",
        "a:",
        "top",
        "2",
        "2 ",
        "<td>",
    ],
    "around": [
        "{}",
        "{}",
        "**{}**",
        "*{}*",
        "`{}`",
        "<b>{}</b>",
        "[{}](https://a.b)",
        "₦{}",
        "<!-- c -->{}",
    ],
    "after": [
        "",
        ".",
        " rows",
        "%",
        " %",
        "&#37;",
        " percent",
        "7",
        ",000",
        " 000",
        ".5",
        "e-3",
        " × 10⁻³",
        "**%**",
    ],
}
LATEX = {
    "before": [
        "",
        "r = ",
        r"r \simeq ",
        r"r \in [",
        r"r \gg ",
        "a ",
        r"\beta ",
        "(a) ",
        r"r =\; ",
        r"a \quad ",
        r"\log ",
        "2 ",
        r"r \lesssim ",
    ],
    "sign": ["", "", "-", "- ", "−", r"-\,", "{-}", r"\text{-}"],
    "spelling": [
        "57",
        "0.57",
        "9{,}901",
        r"9\,901",
        r"9\;901",
        "9 901",
        "0{,}57",
        "0,57",
        r"5 \times 10^{-7}",
        r"5 \cdot 10^7",
    ],
    "around": ["{}", "{}", "{{{}}}", r"\mathbf{{{}}}", r"\text{{{}}}"],
    "after": ["", "", r"\%", r"\;\%", r"\text{{\%}}", " x", r"\,\text{km}"],
}
# What any part of a spelling might be taken for.
GUESSES = [57, 0.57, 0.0057, 9901, 99.01, 901, 9.01, 5, 7, 5e-7, 5e7, 10, 257]


def a_page(chance):
    pick = chance.choice
    if chance.random() < 0.4:
        before, sign, spelling, around, after = map(pick, LATEX.values())
        number = pick([sign + around.format(spelling), around.format(sign + spelling)])
        outside = pick(["Is ", "Is ", "Is −"]), pick(["", "", "%"])
        return f"{outside[0]}${before}{number}{after}$<!--= x -->{outside[1]}"
    before, around, after = map(pick, PROSE.values())
    sign, spelling = pick(SIGNS), pick(SPELLINGS) + pick(["", "", "%"])
    if around in ("<b>{}</b>", "[{}](https://a.b)"):
        spelling, claim = f"{spelling}<!--= x -->", ""
    else:
        claim = "<!--= x -->"
    number = pick([sign + around.format(spelling), around.format(sign + spelling)])
    return f"{before}{number}{claim}{after}"


def as_read(html):
    """The marked number, read off the page as a person would, with nothing of the parser's."""
    page = BeautifulSoup(html, "html.parser")
    for tag in page.select("br, td"):
        tag.insert_before("¶")
    for power in page.select("msup"):
        power.contents[1].insert_before("^")
    for space in page.select("mspace[width]"):
        space.insert_before("¶" if space["width"] == "1em" else " ")
    for name in page.select("mi"):
        name.string = name.text.replace("log", "log¶")
    mark = page.select_one(".fb-claim")
    mark.insert_before("\1")
    mark.insert_after("\2")
    text = unicodedata.normalize("NFKC", page.text.replace("⁻³", "^-3")).replace("\n", " ")
    text = "".join("-" if unicodedata.category(c) == "Pd" or c == "−" else c for c in text)
    last_digit = len(re.sub(r"[\1\2]|\D*\Z", "", text[: text.index("\2")]))
    text = text.replace("\1", "").replace("\2", "").replace("₦", "")
    last_digit -= page.text[: page.text.index("\2")].count("₦")
    pattern = (
        r"(?P<digits>\.?\d+(?:[.,']\d+| \d{3}(?!\d))*)(?:(?:e| ?[×⋅·] ?10\^)(?P<power>-?\d+))?"
        r"(?P<percent> ?%| percent)?"
    )
    (found,) = (m for m in re.finditer(pattern, text) if m.start() < last_digit <= m.end())
    digits = re.sub(r"(?<=[1-9])[, '](?=\d{3}(?!\d))", "", found["digits"])
    if not re.fullmatch(r"\d*\.?\d+", digits):
        return None  # people would not agree on it
    before = text[: found.start()]
    in_maths = mark.math is not None and "-" in mark.text.replace("−", "-")
    follows_a_term = r"[\w)] ?- ?$" if in_maths else r"[\d)](- ?| - )$|\w-$"
    negative = re.search(r"- *$", before) and not re.search(
        follows_a_term, before.removeprefix("Is ")
    )
    value = Decimal(f"{'-' * bool(negative)}{digits}e{found['power'] or 0}")
    return value / 100 if found["percent"] else value


@pytest.mark.parametrize("seed", range(8))
def test_the_number_shown_is_the_number_checked(sandbox, seed):
    chance, cache, passes = random.Random(seed), sandbox.course.cache, 0
    for _ in range(1000):
        text = a_page(chance)
        chapter = sandbox.chapter(text)
        for result in (sign * guess for guess in GUESSES for sign in (1, -1)):
            outcome = Outcome(claimed=Claimed(result, str(result)))
            verdict = judge(chapter, dict.fromkeys(chapter.claims, outcome))
            if verdict.problems or not chapter.claims:
                continue
            shown = as_read(html_of(verdict, cache))
            assert shown is not None, text
            half_a_unit = Decimal("0.51").scaleb(shown.as_tuple().exponent)
            assert abs(shown - Decimal(result)) <= half_a_unit, (text, result)
            passes += 1
    assert passes > 50  # so the check does not simply refuse everything
