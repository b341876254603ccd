"""LaTeX to MathML, and the numbers in it, read from both so that the two must agree."""

import html
import re
import unicodedata
from dataclasses import replace
from xml.etree.ElementTree import Element, fromstring

from math_core import LatexError, LatexToMathML

from fitbook.chapter.numbers import CURRENCY, CURRENCY_SIGNS, DIGITS, Number, number_from
from fitbook.chapter.surroundings import DETACHED_MINUS, LONGER_NUMBER, doubt

_MAX_LENGTH = 5000
_NUMBER = re.compile(
    r"(?P<script>[_^]\s*(?:\{(?:[^{}]|\{[^{}]*\})*\}|[0-9]))"
    r"|\\(?:[hv]space|kern|[hv]?phantom|(?:text)?color|label|tag)\{[^{}]*\}|\\[A-Za-z]+|#[0-9]"
    rf"|(?P<sign>[-−]\s*)?(?P<currency>{CURRENCY})?(?P<digits>{DIGITS})"
    r"(?P<power>\s*(?:\\times|\\cdot|×)\s*10\s*\^\s*(?:\{\s*[-−+]?[0-9]{1,3}\s*\}|[0-9]))?"
    r"(?P<percent>(?:\\,)?\s*\\%)?"
)
# What Jupyter's MathJax knows and our converter does not, and the same in words that it knows.
_RESPELT = {
    r"\\[mh]box\b": r"\\text",
    r"(\\begin|\\end)\{split\}": r"\1{aligned}",
    r"\\DeclareMathOperator(\*?)(\{\\\w+\})(\{[^{}]*\})": r"\\newcommand\2{\\operatorname\1\3}",
    r"(?s)\A(?!.*\\begin\{(?:equation|align|gather|multline)\*?\})(?=.*\\tag\b).*": (
        r"\\begin{equation}\g<0>\\end{equation}"
    ),
}
_SCRIPTED = ("msub", "msup", "msubsup", "munder", "mover", "munderover")
_NOT_AS_SHOWN = "the formula does not show it as it is written; put it in braces of its own"


class Maths:
    """One page's converter. A command that a formula defines lasts for the page."""

    def __init__(self) -> None:
        self._converter = LatexToMathML(fancy_error=False, global_group=True)

    def convert(self, latex: str, *, display: bool) -> str:
        if len(latex) > _MAX_LENGTH:
            raise LatexError(f"it is longer than {_MAX_LENGTH:,} characters")
        if re.search(r"\\\\\[", latex):
            raise LatexError(r"the spacing in \\[…] would be shown as text; write \\ alone")
        if re.search(r"(?<!\\)%", latex):
            raise LatexError(r"% would hide the rest of the line; write \%")
        for theirs, ours in _RESPELT.items():
            latex = re.sub(theirs, ours, latex)
        return self._converter.convert_with_global_state(latex, displaystyle=display)


def numbers_in_latex(latex: str, offset: int) -> list[Number]:
    """As written. A minus before one may yet turn out to subtract."""
    found = []
    for match in _NUMBER.finditer(latex):
        span = offset + match.start(), offset + match.end()
        if match["script"]:
            inner = re.findall(r"[0-9]+(?:\.[0-9]+)?", match["script"])
            found += [Number(span, "", "", digits, "", script=True) for digits in inner]
        elif match["digits"]:
            found.append(replace(number_from(match, offset), power=match["power"] or ""))
    return found


def as_shown(
    numbers: tuple[Number, ...], mathml: str, text: str, outside: tuple[str, str]
) -> tuple[Number, ...]:
    """Each with the sign that the formula gives it. `outside` is the prose on either side."""
    entities = re.compile(r"&(?!(?:lt|gt|amp|quot);)\w+;")
    shown = _in_a_line(fromstring(entities.sub(lambda name: html.unescape(name[0]), mathml)))
    runs = list(re.finditer("[0-9]+", shown))
    read = []
    for number in reversed(numbers):  # a claim covers the last ones
        if number.script:
            read.append(number)
            continue
        written = re.findall("[0-9]+", number.digits) + ["10"] * bool(number.power)
        own, runs = runs[-len(written) :], runs[: -len(written)]
        if [run[0] for run in own] != written:
            runs = []
            read.append(replace(number, doubt=_NOT_AS_SHOWN))
            continue
        before = shown[: own[0].start() - number.digits.startswith(".")]
        read.append(_in_context(number, before, shown[own[-1].end() :], text, outside))
    return tuple(reversed(read))


def _in_context(
    number: Number, before: str, after: str, text: str, outside: tuple[str, str]
) -> Number:
    start = number.span[0]
    before = before.rstrip(f" {CURRENCY_SIGNS}")
    minus = re.search(r"(?P<term>.?) *(?P<dash>[-−–—])\Z", before)
    if minus and minus["dash"] == "−" and re.match(r"[\w%)\]!'^]", minus["term"]):
        # After words, a minus that clings to the digits alone looks like a sign, but subtracts.
        clings = minus["term"] == "_" and re.fullmatch(r"\s[-−]", text[start - 1] + number.sign)
        number = replace(number.unsigned(), doubt=DETACHED_MINUS if clings else "")
    elif minus and (not number.sign or re.search(r"(?::|[x)]¬?|[0-9] ¬?) *.\Z", before)):
        number = replace(number, doubt=DETACHED_MINUS)

    if re.search(r"[0-9.]\Z", before) or re.search(
        r"[0-9]\{,\}\Z", text[max(0, start - 4) : start]
    ):
        return replace(number, doubt=LONGER_NUMBER)
    number = replace(number, after_a_comma=bool(re.fullmatch("[0-9],", text[start - 2 : start])))
    # Commas and dashes in the formula are settled. The rest is read as in prose.
    before = "¶" if before.strip(" ;¬−") else outside[0]
    after = re.sub(r"^\^" if number.power else "^", "", after.replace(" ", "")).replace(",", "¶")
    return replace(number, doubt=number.doubt or doubt(before, number, after + outside[1]))


def _in_a_line(node: Element) -> str:
    """What a reader sees. ; marks a fresh start, ^ a script, _ the end of words and ¬ a sign."""
    text, parts = unicodedata.normalize("NFKC", node.text or ""), list(map(_in_a_line, node))
    if node.tag in _SCRIPTED:
        return parts[0].rstrip() + ("^" if re.search(r"[\w)]\s*\Z", parts[0]) else "")
    if node.tag in ("mfrac", "mroot", "msqrt"):
        separator = "" if node.tag == "msqrt" else ";"
        return f"({separator.join(parts[::-1] if node.tag == 'mroot' else parts)})"
    if node.tag == "mtd":
        return ";" + "".join(parts)
    if node.tag == "mspace":
        return ";" if re.match("[1-9]", node.get("width", "")) else " "
    if node.tag == "mtext":
        is_label = re.fullmatch(r"\([0-9]+\)", text)
        return "" if is_label else re.sub(r"(?<=[^\W\d])\Z", "_", re.sub(r"(?<=\w) \Z", ":", text))
    if node.tag == "mo" and text == "−":  # the converter sets a sign without space around it
        return "¬−" if node.get("lspace") == node.get("rspace") == "0" else "−"
    if node.tag == "mi" and text and not re.search(f"[0-9%{CURRENCY_SIGNS}]", text):
        return "x"
    if node.tag == "mo" and re.fullmatch("[|‖}⟩⌋⌉·\u2032]|[.]{3}", text):
        return "!"  # if it opens a term, the converter sets a minus after it as a sign
    return " " if node.tag == "mphantom" else f"{text}{''.join(parts)}" + " " * (node.tag == "mn")
