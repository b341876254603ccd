"""What stands beside a number can make a reader see another one: a minus, more digits, a %."""

import html
import re
from dataclasses import replace

from fitbook.chapter.numbers import CURRENCY_SIGNS, Number

_REACH = 1000
_DASH = r"[-−⁻₋\u02d7\u2010-\u2015\u2043\u2796\ufe58\ufe63\uff0d]"
_COMMENT = re.compile(r"(?s)<!--(?:(?!<!--).)*?-->")
_STRONG = r"\*\*|__|</?(?:a|abbr|b|code|del|em|i|ins|kbd|mark|s|small|span|strong|u|wbr)\b[^<>]*>"
_CERTAINLY_UNSEEN = re.compile(rf"{_STRONG}|\]\([^()\n]*\)|\\(?=\W)")
_PERHAPS_UNSEEN = re.compile(rf"[*_`\[{CURRENCY_SIGNS}\u00ad\u200b-\u200d\u2060\ufeff]")
_NEW_BLOCK = re.compile(
    r"\n[ \t>]*(?:(?=\n)|(?:[-*+] +)+(?:\[[ xX]\] )?)|</?(?!sup)[A-Za-z][^<>]*>"
)
_ENDS_A_TERM = r"[0-9%)]"

DETACHED_MINUS = (
    "the dash before it may be read as a minus; write a minus as in **−3.5**, or reword"
)
LONGER_NUMBER = "it is only a part of the number that a reader sees; write that as in 12,345.6"
LATE_PERCENT = "it is shown as a percentage; put the % right after the digits, and claim the share"
EXPONENT = r"its exponent would not be checked; write it as 4.1e-5, or as $4.1 \times 10^{-5}$"


def with_true_sign(number: Number, text: str) -> Number:
    """A dash straight after a word or a number joins or spans (top-10, 5-10), and is no sign."""
    if not number.sign or text[number.span[0] - 1].isspace():
        return number
    joins = re.compile(rf"(?:[^\W_]|{_ENDS_A_TERM})\Z")
    before = _seen(text[max(0, number.span[0] - _REACH) : number.span[0]], number.span[0] < _REACH)
    if joins.search(before[-1:]):
        return number.unsigned()
    if joins.search(_PERHAPS_UNSEEN.sub("", before)[-1:]):
        return replace(number, doubt=DETACHED_MINUS)
    return number


def with_doubt(number: Number, text: str) -> Number:
    before, after = around(number.span, text)
    return replace(number, doubt=number.doubt or doubt(before, number, after))


def around(span: tuple[int, int], text: str) -> tuple[str, str]:
    """What a reader sees just before and just after a piece of Markdown."""
    start, end = span
    before, after = (
        _seen(text[max(0, start - _REACH) : start], start < _REACH),
        _seen(text[end : end + _REACH]),
    )
    return _PERHAPS_UNSEEN.sub("", before)[-40:], _PERHAPS_UNSEEN.sub("", after.replace("]", ""))[
        :40
    ]


def doubt(before: str, number: Number, after: str) -> str:
    if dash := re.search(rf"(?P<term>.?)(?P<left>\s*){_DASH}+(?P<right>\s*)\Z", before):
        joins = dash["term"].isalpha() and not dash["left"] + dash["right"]
        subtracts = re.match(_ENDS_A_TERM, dash["term"]) and bool(dash["left"]) == bool(
            dash["right"]
        )
        if re.search(rf"[0-9][eE]{_DASH}\Z", before):
            return EXPONENT
        if not (joins or subtracts or re.search(r"\w — \Z", before)):
            return DETACHED_MINUS
    if re.search(r"[0-9][eE]\+?\Z", before) or re.match(
        rf"[eE](?:{_DASH}|\+)?[0-9]|\s*(?:[×x·]|\\times|\\cdot)?\s*10\s*[\^⁻⁰¹²³⁴-⁹]", after
    ):
        return EXPONENT
    group = r"(?<![0-9])[0-9]{1,3}\s\Z|\.[0-9]+\s\Z"
    if not number.sign and (
        re.search(r"\d[.,'’·\u066b]?\Z|\.\Z", before)
        or (re.search(group, before) and re.match(r"[0-9]{3}(?![0-9])", number.digits))
    ):
        return LONGER_NUMBER
    if number.percent:
        return ""
    if re.match(r"[.,'’·\u066b]?\d|\s[0-9]{3}(?![0-9])|\s?[¼-¾⅐-⅞]", after):
        return LONGER_NUMBER
    return LATE_PERCENT if re.match(r"\s*(?:[%‰\uff05]|per ?cent\b)", after) else ""


def _seen(markdown: str, starts_a_line: bool = False) -> str:
    """With ¶ wherever a reader sees a fresh start, and ^ for a superscript."""
    text = _CERTAINLY_UNSEEN.sub("", "\n" * starts_a_line + _COMMENT.sub("", markdown))
    text = _NEW_BLOCK.sub("¶", re.sub("</?sup>", "^", text))
    return html.unescape(re.sub(r"[ \t]*\n[ \t>]*| +", " ", text))
