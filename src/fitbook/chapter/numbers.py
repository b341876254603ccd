"""Numbers as people write them."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from fitbook.chapter.source import Span

DIGITS = r"(?:[1-9][0-9]{0,2}(?:(?:,|\{,\}|\\,)[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)*|\.[0-9]+"
TOLERANCE = r"[0-9]*\.?[0-9]+(?:e-?[0-9]{1,2})?"
CURRENCY_SIGNS = "$₦€£৳₹¥"
CURRENCY = rf"\\?[{CURRENCY_SIGNS}]"
# Digits after letters belong to a name (R2, CO2), unless they are too many for one (NGN45000).
_STARTS_NUMBER = (
    r"(?:(?<![^\W_])(?<![^\W_][_.])"
    r"|(?<=[^\W\d_])(?=[0-9]+\.[0-9]|[0-9]{4})"
    r"|(?<=[^\W\d_]\.)(?=[0-9]{2}))"
)

PROSE_NUMBER = (
    rf"(?P<sign>[-−–+])?(?P<currency>{CURRENCY})?"
    rf"{_STARTS_NUMBER}(?P<digits>(?:{DIGITS})(?:[eE][-+]?[0-9]{{1,3}}(?![0-9]))?)"
    r"(?P<percent>[*_]{0,3}[ \u00a0\u202f]?%)?"
)
_PROSE = re.compile(PROSE_NUMBER)


@dataclass(frozen=True)
class Number:
    span: Span
    sign: str
    currency: str
    digits: str
    percent: str  # the percent sign, with any emphasis that closes before it
    script: bool = False  # in a subscript or superscript
    power: str = ""  # in a formula, as in ` \times 10^{-3}`
    after_a_comma: bool = False  # as in $0,57$, which is two numbers only if both are claimed
    doubt: str = ""  # why a reader may see another number here than this one

    @property
    def value(self) -> Decimal | None:
        """As written, so 94% is 94. A version such as 1.6.1 has none."""
        if self.digits.count(".") > 1:
            return None
        exponent = re.sub(r".*\^|[{}\s]", "", self.power).replace("−", "-")
        magnitude = Decimal(re.sub(r"[{},\\]", "", self.digits) + (exponent and f"e{exponent}"))
        return magnitude if self.sign.strip() in ("", "+") else magnitude.copy_negate()

    @property
    def places(self) -> int:
        """Decimal places, negative when an exponent moves the last digit left of the point."""
        return 0 if self.value is None else -int(self.value.as_tuple().exponent)

    def __str__(self) -> str:
        return f"{self.sign}{self.currency}{self.digits}{self.power}{self.percent}"

    def unsigned(self) -> "Number":
        return replace(self, span=(self.span[0] + len(self.sign), self.span[1]), sign="")

    def scaled(self, result: float) -> float:
        return result * 100 if self.percent else result

    def agrees_with(self, result: float) -> bool:
        if self.value is None:
            return False
        exact = Decimal(self.scaled(result))
        # The slack lets a tie such as 0.125 round either way despite binary noise.
        half_unit = Decimal("0.500000001").scaleb(-self.places)
        return abs(exact - self.value) <= half_unit + abs(exact) * Decimal("1e-15")

    def restated(self, result: float, minus: str) -> str:
        """The result, written the way this number is."""
        size = abs(self.scaled(result))
        if self.power or "e" in self.digits.lower():
            decimals = self.digits.lower().partition("e")[0].partition(".")[2]
            digits = f"{size:.{len(decimals)}e}"
            if self.power:
                mantissa, exponent = digits.split("e")
                digits = f"{mantissa}{self.power.partition('^')[0]}^{{{int(exponent)}}}"
        else:
            separator = re.search(r"\{,\}|\\,|,", self.digits)
            digits = f"{size:,.{self.places}f}".replace(",", separator[0] if separator else "")
        if result < 0 and re.search("[1-9]", digits):
            sign = self.sign if self.sign.strip() not in ("", "+") else minus
        else:
            sign = "+" if self.sign == "+" else ""
        return f"{sign}{self.currency}{digits}{self.percent}"


def number_from(match: re.Match[str], offset: int = 0) -> Number:
    sign, currency, digits, percent = (
        match[name] or "" for name in ("sign", "currency", "digits", "percent")
    )
    return Number((offset + match.start(), offset + match.end()), sign, currency, digits, percent)


def numbers_in_text(text: str) -> list[Number]:
    without_times = re.sub(r"\b[0-2]?[0-9]:[0-5][0-9]\b", "", text)
    return [number_from(match) for match in _PROSE.finditer(without_times)]
