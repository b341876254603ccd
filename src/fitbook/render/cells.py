"""A block on the page: its code, its result, and what the browser needs to run it again."""

import hashlib
from collections.abc import Callable
from functools import cache
from html import escape
from typing import Literal

from markdown import Markdown
from markupsafe import Markup

from fitbook.chapter.model import Block
from fitbook.kernel.display import result_html
from fitbook.kernel.records import Figure, Outcome
from fitbook.render.macros import macros

Role = Literal["block", "starter", "solution"]

_RESULT = '<div class="result"></div>'  # stands in for the result, which Markdown must not read


def stored_key(text: str) -> str:
    """Learners' browsers hold edits and choices under this. Changing it would orphan them."""
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def cell_html(
    block: Block, outcome: Outcome | None, role: Role, address: Callable[[Figure], str]
) -> str:
    result = _result(block, outcome, address) if outcome else ""
    body = result if block.hide else _laid_out(block).replace(_RESULT, result)
    return str(macros().cell(block, role, stored_key(block.code), Markup(body)))


def with_own_tabs(cell: str, number: int) -> str:
    """Each cell is rendered alone, so the tabs of all would share their names."""
    for attribute in ("id", "name", "for"):
        cell = cell.replace(f' {attribute}="__tabbed_1', f' {attribute}="__cell_{number}')
    return cell


@cache
def _converter() -> Markdown:
    return Markdown(
        extensions=["md_in_html", "pymdownx.highlight", "pymdownx.superfences", "pymdownx.tabbed"],
        extension_configs={"pymdownx.tabbed": {"alternate_style": True}},
    )


def _laid_out(block: Block) -> str:
    from markdown_exec import add_source  # a build with a warm cache does not need it

    code_tab, result_tab = map(escape, block.look.tabs)
    markdown = add_source(
        source=block.code,
        location=block.look.source,
        output=_RESULT,
        language="python",
        tabs=(code_tab, result_tab),
        **dict(block.look.highlighting),
    )
    return _converter().reset().convert(markdown)


def _result(block: Block, outcome: Outcome, address: Callable[[Figure], str]) -> str:
    if not (block.slider and outcome.frames):
        return str(macros().result(Markup(result_html(outcome, block.alt, address))))
    name = block.slider[0]
    frames = []
    for frame in outcome.frames:
        alt = f"{block.alt} (shown for {name} = {frame.setting})"
        frames.append((frame.setting, Markup(result_html(frame, alt, address))))
    return str(macros().slider(name, outcome.setting, frames))
