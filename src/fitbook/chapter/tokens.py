"""The pieces of prose that matter to the checks. At one place, an earlier kind wins."""

import re

from fitbook.chapter.numbers import CURRENCY_SIGNS, PROSE_NUMBER

_IN_PARAGRAPH = r"\n(?![ \t>]*\n)"
_IN_BLOCK = r"\n(?![ \t>]*(?:\n|[-*+] |[0-9]+\. |[#|]))"
_ATTRIBUTE = r"""[A-Za-z_:][\w:.-]*(?:\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>=`{}]+))?"""
_ENVIRONMENTS = r"(?:equation|align|gather|multline)\*?"
_KINDS = {
    "code": rf"(?<!`)(?P<ticks>`++)(?P<coded>(?:[^\n]|{_IN_BLOCK})+?)(?<!`)(?P=ticks)(?!`)",
    "stray_backtick": "`+",
    "comment": r"<!--(?P<remark>(?:[^<]|<(?!!--))*?)-->",
    "broken_comment": r"<![-–—]",
    "display": rf"\$\$(?P<shown>(?:\\.|[^$\\\n]|{_IN_PARAGRAPH})++)\$\$",
    "unclosed_display": r"\$\$",
    "environment": (
        rf"\\begin\{{(?P<name>{_ENVIRONMENTS})\}}"
        rf"(?:(?!\\begin\{{{_ENVIRONMENTS}\}})[^\n]|{_IN_PARAGRAPH})*?\\end\{{(?P=name)\}}"
    ),
    # The limits on each $ keep `$5 and $10` and `Salary ($)` out of the maths.
    "inline": (
        rf"\$(?![\s)])(?P<set>(?:\\.|(?!<!--)[^$\\`\n]|{_IN_PARAGRAPH})++)(?<![\s(])\$(?![0-9])"
    ),
    # With a space inside its signs, it must also look like maths.
    "spaced": (
        r"(?<![0-9])(?<![0-9] )\$(?![)0-9]|\s*[|])(?=[^$\n]*?(?:[\\_^=]|(?<=[ $])[A-Za-z][ $]))"
        r"(?P<padded>(?:\\.|(?!<!--|(?<= )[a-z]{3,} [a-z]{2})[^$\\`\n])++)(?<!\()\$(?! ?[0-9])"
    ),
    "other_maths": r"\\\([^\n]{1,200}?\\\)|\\\[(?=[^\[\]]{0,500}?[\\_^=][^\[\]]{0,500}?\\\])",
    "bare_latex": r"\\[A-Za-z]{2,}(?=\{)",
    "destination": (
        r"\]\(\s*(?P<target><[^<>\n]*>|(?:[^\s()]|\([^\s()]*\))*+)(?P<hover>\s+\"[^\"\n]*\")?\s*\)"
        r"(?P<extras>\{[^{}\n]*\})?"
    ),
    "definition": (
        r"^[ ]{0,3}\[(?!\^)[^\[\]\n]+\]:[ \t]*(?P<defined>\S+)(?P<tip>[ \t]+[\"'(].*)?[ \t]*$"
    ),
    "bracket": r"\[(?!\^)",
    "closing_bracket": r"\]",
    "list_marker": r"^[ \t>]*(?P<item>[0-9]{1,3})\.(?=[ \t])",
    "myst": r"^[ \t>]*:{3,} ?\{\w",
    # Digits in these are not numbers that a reader meets, but for those in an alt text or a title.
    "tag": rf"</?[A-Za-z][\w-]*(?:\s+{_ATTRIBUTE})*\s*/?>",
    "address": r"https?://[^\s<>)]+",
    "entity": r"&(?:#[0-9]+|#[xX][0-9A-Fa-f]+|[A-Za-z]\w*);",
    "footnote": r"\[\^[^\[\]\n]+\]",
    "attributes": rf"\{{:?\s*[#.][A-Za-z][\w:.-]*(?:\s+[#.]?{_ATTRIBUTE})*\s*\}}",
    "clock_time": r"(?<![\w.:])[0-2]?[0-9]:[0-5][0-9](?![0-9]|\.[0-9])",
    "number": PROSE_NUMBER,
    "escape": r"\\\W",
}
# Trying every kind at every character would triple the time that a page takes to read.
_COULD_START = rf"(?:(?=[-−–+0-9.`<{CURRENCY_SIGNS}\]\[{{&\\]|http)|^(?=.))"
_ANY_KIND = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items())

TOKEN = re.compile(f"{_COULD_START}(?:{_ANY_KIND})", re.MULTILINE)
