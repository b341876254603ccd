"""A block on the page: its code, its result, and what the browser needs to run it again."""

import ast
import hashlib
from collections.abc import Callable
from functools import cache
from html import escape
from typing import Literal

from markdown import Markdown
from markupsafe import Markup

from fitbook.chapter.code import imported_modules, nodes_of
from fitbook.chapter.model import Block
from fitbook.kernel.display import result_html
from fitbook.kernel.records import Figure, Outcome
from fitbook.render.macros import macros

Role = Literal["block", "starter", "solution", "listing"]  # a listing cannot be run

_RESULT = '<div class="result"></div>'  # stands in for the result, which Markdown must not read


def stored_key(text: str) -> str:
    """Learners' browsers hold edits and choices under this. Changing it would orphan them."""
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def cell_html(
    block: Block, outcome: Outcome | None, role: Role, address: Callable[[Figure], str]
) -> str:
    result = _result(block, outcome, address) if outcome else ""
    body = result if block.hide else _laid_out(block).replace(_RESULT, result)
    return str(macros().cell(block, role, stored_key(block.code), _imports(block), Markup(body)))


def _imports(block: Block) -> list[str]:
    """The browser states their size and loads them ahead. It fetches any other when that fails."""
    modules = set(imported_modules(block.code))
    if any(getattr(node, "arg", "") == "as_frame" for node in nodes_of(block.code)):
        modules.add("pandas")  # scikit-learn's loaders import it for the block
    return sorted(modules)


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
    # Inside a tab, Markdown takes the result for a paragraph, which may not hold a figure.
    return _converter().reset().convert(markdown).replace(f"<p>{_RESULT}</p>", _RESULT)


def _result(block: Block, outcome: Outcome, address: Callable[[Figure], str]) -> str:
    if not (block.slider and outcome.frames):
        return str(macros().result(Markup(result_html(outcome, block.alt, address))))
    name, values = block.slider
    frames = []
    for index, frame in enumerate(outcome.frames):
        alt = f"{block.alt} (shown for {name} = {frame.setting})"
        line = block.code.partition("\n")[0]
        if frame.setting != outcome.setting:
            line = f"{name} = {_value_as_code(values, index, frame.setting, line)}"
        frames.append(
            (frame.setting, "" if block.hide else line, Markup(result_html(frame, alt, address)))
        )
    return str(macros().slider(name, outcome.setting, frames))


def _value_as_code(values: str, index: int, setting: str, first_line: str) -> str:
    """As the author listed it. A computed value is its label, of the type that the block sets."""
    match nodes_of(values):
        case (_, _, ast.List(items) | ast.Tuple(items), *_) if not any(
            isinstance(item, ast.Starred) for item in items
        ):
            return ast.get_source_segment(values, items[index]) or setting
    written = [node.value for node in nodes_of(first_line) if isinstance(node, ast.Constant)]
    match written:
        case [str()]:
            return repr(setting)
        case [float()] if setting.lstrip("-").isdigit():
            return f"{setting}.0"
    return setting
