"""A notebook's Markdown, as a chapter writes it."""

import re
from collections.abc import Callable

from fitbook.chapter.lists import respace_lists
from fitbook.chapter.source import Line, Place, Source
from fitbook.chapter.tokens import TOKEN
from fitbook.render.rewrite import rewrite

_CODE = (
    r"(?P<code>^[ \t>]*(?P<fence>`{3,}|~{3,})(?s:.*?)\n[ \t>]*(?P=fence)|(?P<tick>`+).+?(?P=tick))"
)
_PYTHON_FENCE = re.compile(r"(?mi)^([ \t>]*(?:`{3,}|~{3,})) *(?:i?python3?|py|pycon) *$")
_IMAGE = (
    r"!\[(?P<alt>[^\]\n]*)\]\((?P<address>[^()\n\"]+?)(?: \"[^\"]*\")?\)|(?P<tag><img\b[^<>]*>)"
)
_MATHS = (
    r"\$\$(?P<display>(?s:.+?))\$\$|\\\\?\((?P<round>.+?)\\\\?\)"
    r"|(?<!\\)\\\\?\[(?P<square>(?=[^\[\]]*[\\_^=][^\]])(?s:.+?))\\\\?\]"
    r"|(?P<environment>\\begin\{(?P<name>[a-z]+\*?)\}(?s:.+?)\\end\{(?P=name)\})"
    r"|\$[^$\n]+\$"
)


def mended_text(text: str, save_image: Callable[[str], str]) -> str:
    """`save_image` takes an image's address in the notebook, and gives that in the chapter."""
    text = _PYTHON_FENCE.sub(r"\1python { notest }", text)  # the notebook only showed it
    text = _outside_code(_IMAGE, lambda image: _image(image, save_image), text)
    text = _outside_code(_MATHS, _maths, text)
    text = _outside_code(
        r"<(?:div|details|center)\b(?![^<>]*markdown)", lambda tag: f"{tag[0]} markdown", text
    )
    text = _outside_code(r"\\\\\$", lambda _: r"\$", text)  # how JupyterLab wants a price
    text = TOKEN.sub(
        lambda token: f"${token['padded'].strip()}$" if token["padded"] else token[0], text
    )
    return _with_lists_respaced(text).strip("\n")


def _outside_code(pattern: str, replace: Callable[[re.Match[str]], str], text: str) -> str:
    return re.sub(f"(?m){_CODE}|{pattern}", lambda match: match["code"] or replace(match), text)


def _image(image: re.Match[str], save: Callable[[str], str]) -> str:
    attributes = re.findall(r"""(\w+)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""", image["tag"] or "")
    values = {name.lower(): value.strip("\"'") for name, value in attributes}
    alt, address = image["alt"] or values.get("alt", ""), image["address"] or values.get("src", "")
    is_file_name = re.fullmatch(r"(?i).*\.(png|jpe?g|gif|svg|webp)", alt)  # as Jupyter fills it in
    return f"![{'' if is_file_name else alt}]({save(address)})"


def _maths(match: re.Match[str]) -> str:
    if match["round"]:
        return f"${match['round'].strip()}$"
    latex = match["display"] or match["square"] or match["environment"]
    if not latex:
        return match[0]
    latex = re.sub(r"\\\\\[[^\[\]]*\]", r"\\\\", latex.replace("{eqnarray", "{align"))
    return "$$" + re.sub(r"\n\s*\n", "\n", latex) + "$$"


def _with_lists_respaced(text: str) -> str:
    source = Source([Line(line, Place("", 0)) for line in text.split("\n")])
    formulas = [(m.span(), m[0]) for m in TOKEN.finditer(source.text) if m.lastgroup == "display"]
    return rewrite(source.text, [*respace_lists(source).edits, *formulas], 0)
