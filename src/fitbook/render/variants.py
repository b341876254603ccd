"""The other settings of a question, as a script that the page fetches when it is asked to."""

import json
import re

from fitbook.chapter.formulas import Maths
from fitbook.chapter.model import Answer, Claim, Question
from fitbook.check.questions import Variant
from fitbook.check.verdict import Verdict
from fitbook.run.cache import digest


def slots(question: Question) -> list[Claim]:
    """The claims whose text is swapped. An element's `data-slot` is its place in this list."""
    return [claim for claim in question.claims if claim.kind not in ("statement", "key")]


def goals(answer: Answer, variant: Variant) -> list[list[float]]:
    """The answer and then each mistake, both exact and as the page rounds it."""
    claims = [answer.claim, *(claim for _, claim in answer.mistakes)]
    exact = [float(f"{variant.goal(claim):.12g}") for claim in claims]
    return [[goal, round(goal, c.numbers[0].places)] for c, goal in zip(claims, exact, strict=True)]


def variant_script(verdict: Verdict, question: Question) -> tuple[str, bytes]:
    """A script and not JSON, because a page that is opened from disk may not fetch."""
    chapter, maths = verdict.chapter, Maths()
    formulas = {formula.span: formula for formula in chapter.formulas}
    for formula in chapter.formulas:
        if re.search(r"\\(?:newcommand|def)\b", formula.latex):
            maths.convert(formula.latex, display=False)

    def shown(claim: Claim, variant: Variant) -> str:
        text = variant.text(claim.subject, chapter.source.text)
        if claim.kind != "formula":
            return re.sub(r"[*_]+ ?%$|\\(?=\$)", "", text)
        latex = re.sub(r"\n[ \t>]*", " ", re.sub(r"^\$+|\$+$", "", text))
        return maths.convert(latex, display=formulas[claim.subject].display)

    written, *others = verdict.variants[question]
    data = [
        {
            "slots": [shown(claim, variant) for claim in slots(question)],
            "goals": goals(question.answer, variant) if question.answer else [],
        }
        for variant in (written, *others)
    ]
    event = f'new CustomEvent("variants", {{ detail: {json.dumps(data)} }})'
    script = f"document.currentScript.dispatchEvent({event});\n"
    return f"assets/variants/{digest(script)[:16]}.js", script.encode()
