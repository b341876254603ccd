"""A notebook's Markdown, as a chapter writes it."""

import re
import textwrap
from collections.abc import Callable
from urllib.parse import unquote

from markdown.extensions.toc import slugify

from fitbook.chapter.lists import respace_lists
from fitbook.chapter.source import Line, Place, Source
from fitbook.chapter.tokens import TOKEN
from fitbook.render.rewrite import rewrite

_CODE = (
    r"(?P<code>^[ \t>]*(?P<fence>`{3,}|~{3,})(?s:.*?)\n[ \t>]*(?P=fence)|(?P<tick>`+).+?(?P=tick))"
)
_PYTHON_FENCE = re.compile(r"(?mi)^([ \t>]*(?:`{3,}|~{3,})) *(?:i?python3?|py|pycon) *$")
_MYST_NOTE = re.compile(
    r"(?m)^(?P<fence>`{3,}|:{3,})\{(?P<kind>note|tip|hint|important|warning|caution|danger)\} *\n"
    r"(?P<body>(?s:.*?))\n(?P=fence) *$"
)
_IMAGE = (
    r"!\[(?P<alt>[^\]\n]*)\]\((?P<address>[^()\n\"]+?)(?: \"[^\"]*\")?\)|(?P<tag><img\b[^<>]*>)"
)
_LOCAL_LINK = r"(?<![!\w\]])\[(?P<words>[^\[\]\n]+)\]\((?P<target>[^():\n]+)\)"
_BADGE = re.compile(r"<a [^<>]*>\s*<img [^<>]*(?:colab-badge|open-in-kaggle)[^<>]*>\s*</a>")
_EMPTY_TABLE = re.compile(r"<table\b[^<>]*>(?:\s|</?t[dr]>)*</table>")
_MATHS = (
    r"^\$ *(?P<lines>\n[^$]+\n)\$ *$|"
    r"\$\$(?P<display>(?s:.+?))\$\$|\\\\?\((?P<round>.+?)\\\\?\)"
    r"|(?<!\\)\\\\?\[(?P<square>(?=[^\[\]]*[\\_^=][^\]])(?s:.+?))\\\\?\]"
    r"|(?P<environment>\\begin\{(?P<name>[a-z]+\*?)\}(?s:.+?)\\end\{(?P=name)\})"
    r"|\$[^$\n]+\$"
)


def mended_text(text: str, save_image: Callable[[str], str]) -> str:
    """`save_image` takes an image's address in the notebook, and gives that in the chapter."""
    text = _MYST_NOTE.sub(_admonition, _EMPTY_TABLE.sub("", _BADGE.sub("", text)))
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


def with_one_title(texts: list[str]) -> list[str]:
    """A page's contents list only what lies under its first `#` heading."""
    marks = [mark for text in texts for mark in re.finditer(f"(?m){_CODE}|^#(?!#)", text)]
    if sum(not mark["code"] for mark in marks) < 2:
        return texts
    lowered = [_outside_code(r"^#{1,5}(?!#)", lambda mark: f"#{mark[0]}", text) for text in texts]
    return [lowered[0][1:], *lowered[1:]] if re.match("#(?!#)", texts[0]) else lowered


def anchors_in(text: str) -> dict[str, str]:
    """Each anchor's name in a chapter, by its name in lower case with no punctuation."""
    headings = [slugify(heading, "-") for heading in re.findall(r"(?m)^#+(.+)", text)]
    named = re.findall(r"""\s(?:id|name)=["']?([^"'\s>]+)""", text)
    return {slugify(name, "-"): name for name in (*headings, *named)}


def with_links_mended(text: str, anchors: dict[str, str]) -> tuple[str, list[str]]:
    """Jupyter names anchors in its own way. A link to anything else nearby keeps only its words."""
    dropped = []

    def mended(link: re.Match[str]) -> str:
        if link[0].startswith("$"):
            return link[0]
        file, _, anchor = link["target"].partition("#")
        if not file and (name := anchors.get(slugify(unquote(anchor), "-"))):
            return f"[{link['words']}](#{name})"
        dropped.append(link["target"])
        return link["words"]

    return _outside_code(rf"\$\$[^$]+\$\$|\$[^$\n]+\$|{_LOCAL_LINK}", mended, text), dropped


def _outside_code(pattern: str, replace: Callable[[re.Match[str]], str], text: str) -> str:
    return re.sub(f"(?m){_CODE}|{pattern}", lambda match: match["code"] or replace(match), text)


def _admonition(note: re.Match[str]) -> str:
    return f"!!! {note['kind']}\n\n{textwrap.indent(note['body'], '    ')}\n"


def _image(image: re.Match[str], save: Callable[[str], str]) -> str:
    attributes = re.findall(r"""(\w+)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""", image["tag"] or "")
    values = {name.lower(): value.strip("\"'") for name, value in attributes}
    alt, address = image["alt"] or values.get("alt", ""), image["address"] or values.get("src", "")
    is_file_name = re.fullmatch(r"(?i).*\.(png|jpe?g|gif|svg|webp)", alt)  # as Jupyter fills it in
    return f"![{'' if is_file_name else alt}]({save(address)})"


def _maths(match: re.Match[str]) -> str:
    if match["round"]:
        return f"${match['round'].strip()}$"
    latex = match["display"] or match["lines"] or match["square"] or match["environment"]
    if not latex:
        return match[0]
    latex = re.sub(r"\\\\\[[^\[\]]*\]", r"\\\\", latex.replace("{eqnarray", "{align"))
    return "$$" + re.sub(r"\n\s*\n", "\n", latex) + "$$"


def _with_lists_respaced(text: str) -> str:
    source = Source([Line(line, Place("", 0)) for line in text.split("\n")])
    formulas = [(m.span(), m[0]) for m in TOKEN.finditer(source.text) if m.lastgroup == "display"]
    return rewrite(source.text, [*respace_lists(source).edits, *formulas], 0)
