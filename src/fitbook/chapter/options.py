"""The options of a Python fence, as in `{ hide alt="…" }`."""

import re
from dataclasses import replace
from difflib import get_close_matches

from fitbook.chapter.code import only_assigns, split_expressions
from fitbook.chapter.model import Block, Look
from fitbook.chapter.numbers import TOLERANCE
from fitbook.chapter.source import Place, SourceError

_FLAGS = ("hide", "notest")
_HIGHLIGHTING = ("title", "hl_lines", "linenums")
# markdown-exec's pages have these. Here every fence runs, in one session, and prints text.
_IMPLIED = ("exec", "session", "result", "id")
_VALUED = (
    "alt",
    "raises",
    "warns",
    "slider",
    "vary",
    "closed",
    "check",
    "tolerance",
    "source",
    "tabs",
    *_HIGHLIGHTING,
    *_IMPLIED,
)
_OPTION = re.compile(r"""\s*([\w-]+)(?:=(?:"([^"]*)"|'([^']*)'))?(?=\s|$)""")
_LAYOUTS = ("above", "below", "tabbed-left", "tabbed-right")
_BOXED_LAYOUTS = ("block", "material-block", "console")  # a cell is one box already


def with_options(block: Block, text: str) -> Block:
    options = _options(text, block.place)
    if options.get("exec", "on").lower() not in ("on", "yes", "true", "1"):
        raise SourceError(
            block.place, "every fence runs; to show one without running it, use notest"
        )
    checks = split_expressions(options.get("check", ""))
    if "check" in options and not checks:
        raise SourceError(block.place, "check= takes Python expressions, with commas between them")
    tolerance = options.get("tolerance", str(block.tolerance))
    if not re.fullmatch(TOLERANCE, tolerance) or ("tolerance" in options and not checks):
        raise SourceError(block.place, "tolerance= takes a number such as 0.01, beside check=")
    if "slider" in options and {"raises", "warns", "check", "notest"} & options.keys():
        raise SourceError(block.place, "a slider cannot also have raises, warns, check or notest")
    if "vary" in options and options.keys() != {"vary", "hide"}:
        raise SourceError(block.place, "vary= goes with hide, and with no other option")
    closed = split_expressions(options.get("closed", ""))
    if "closed" in options and not (checks and closed and all(map(str.isidentifier, closed))):
        raise SourceError(
            block.place, "closed= takes names, with commas between them, beside check="
        )
    return replace(
        block,
        alt=options.get("alt", ""),
        raises=options.get("raises", ""),
        warns=options.get("warns", ""),
        hide="hide" in options,
        notest="notest" in options,
        slider=_settings("slider", options, block),
        vary=_settings("vary", options, block),
        closed=closed,
        checks=checks,
        tolerance=float(tolerance),
        look=_look(options, block),
    )


def _options(text: str, place: Place) -> dict[str, str]:
    text = text.strip()
    if text.startswith("{") and text.endswith("}"):
        text = text[1:-1].strip()
    options: dict[str, str] = {}
    position = 0
    while position < len(text):
        match = _OPTION.match(text, position)
        if match is None:
            rest = text[position:].strip()
            raise SourceError(place, f'cannot read the fence option `{rest}`; write name="value"')
        name, value = match[1], match[2] or match[3] or ""
        if name == "html":
            raise SourceError(
                place, "what a block prints stays text; draw with plt.show(), not html="
            )
        if name not in _FLAGS + _VALUED:
            known = get_close_matches(name, _FLAGS + _VALUED, 1) or _FLAGS + _VALUED
            raise SourceError(place, f"unknown fence option `{name}`; use {', '.join(known)}")
        if name in options:
            raise SourceError(place, f"the fence option `{name}` is given twice")
        if (name in _FLAGS) == bool(value.strip()):
            form = name if name in _FLAGS else f'{name}="…"'
            raise SourceError(place, f"write this fence option as {form}")
        options[name], position = value, match.end()
    return options


def _look(options: dict[str, str], block: Block) -> Look:
    for name in ("hl_lines", "linenums"):
        if not re.fullmatch(r"[0-9]+(-[0-9]+)?( +[0-9]+(-[0-9]+)?)*", options.get(name, "1")):
            raise SourceError(block.place, f"{name}= takes line numbers, with spaces between them")
    if "markdown-exec: hide" in block.code:
        raise SourceError(
            block.place, "shown code must run as pasted; hide a whole block, with hide"
        )
    source = options.get("source", "above")
    if source not in _LAYOUTS + _BOXED_LAYOUTS:
        raise SourceError(block.place, f"source= takes one of {', '.join(_LAYOUTS)}")
    if "source" in options and {"hide", "notest", "check"} & options.keys():
        raise SourceError(block.place, "source= is for a block that shows its code and its result")
    tabs = re.split(r"(?<!\\)\|", options.get("tabs", "|".join(Look.tabs)))
    if len(tabs) != 2 or not all(map(str.strip, tabs)):
        raise SourceError(block.place, 'write tabs="Code|Figure", with the title of the code first')
    if "tabs" in options and not source.startswith("tabbed"):
        raise SourceError(block.place, 'tabs= needs source="tabbed-left" or "tabbed-right"')
    highlighting = tuple((name, options[name]) for name in _HIGHLIGHTING if name in options)
    return Look(source if source in _LAYOUTS else "above", (tabs[0], tabs[1]), highlighting)


def _settings(option: str, options: dict[str, str], block: Block) -> tuple[str, str] | None:
    if option not in options:
        return None
    match = re.fullmatch(r"\s*(\w+)\s+in\s+(.+)", options[option])
    if match is None:
        raise SourceError(block.place, f'write it as {option}="name in values"')
    if not only_assigns(block.code.partition("\n")[0], match[1]):
        message = f"a {option} block must set `{match[1]}`, and nothing else, on its first line"
        raise SourceError(block.place, message)
    return match[1], match[2]
