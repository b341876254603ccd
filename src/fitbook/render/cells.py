"""A block on the page: its code, its result, and what the browser needs to run it again."""

import hashlib
import json
from collections.abc import Callable
from html import escape

from markdown import Markdown

from fitbook.chapter.model import Block
from fitbook.kernel.display import result_html
from fitbook.kernel.records import Figure, Outcome


def attributes(**values: object) -> str:
    """`data-` attributes. Empty values are left out."""
    return "".join(
        f' data-{name}="{escape(value if isinstance(value, str) else json.dumps(value))}"'
        for name, value in values.items()
        if value or value == 0
    )


def stored_key(text: str) -> str:
    """Learners' browsers hold edits and choices under this. Changing it would orphan them."""
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def cell_html(
    block: Block, outcome: Outcome | None, role: str, address: Callable[[Figure], str]
) -> str:
    """`role` is block, starter or solution."""
    result = _result(block, outcome, address) if outcome else ""
    if block.hide:
        return f'<div class="fb-hidden-cell">{result}</div>'
    shown = _source_and_result(block, result)
    if block.notest:
        return f'<div class="fb-cell">{shown}</div>'
    data = attributes(role=role, key=stored_key(block.code), raises=block.raises)
    if block.checks:
        data += attributes(checks=block.checks, tolerance=block.tolerance)
    return f'<div class="fb-cell"{data}>{shown}</div>'


def _source_and_result(block: Block, result: str) -> str:
    from markdown_exec import base_format, markdown_config

    # markdown-exec builds a Markdown for every block from this global setting, so keep it small.
    theirs = markdown_config.exts, markdown_config.exts_config
    markdown_config.save(["pymdownx.highlight", "pymdownx.superfences"], {})
    try:
        html = base_format(
            language="python",
            run=lambda *_, **__: result,
            code=block.code,
            md=Markdown(),
            html=True,
            source="above",
            id_prefix="",
            update_toc=False,
            extra=block.display,
        )
    finally:
        markdown_config.exts, markdown_config.exts_config = theirs
    return str(html)


def _result(block: Block, outcome: Outcome, address: Callable[[Figure], str]) -> str:
    if not (block.slider and outcome.frames):
        html = result_html(outcome, block.alt, address)
        return html and f'<figure class="fb-result" data-search-exclude>{html}</figure>'

    name = block.slider[0]
    frames = []
    for frame in outcome.frames:
        alt = f"{block.alt} (shown for {name} = {frame.value})"
        state = " fb-current" if frame.value == outcome.value else ""
        html = result_html(frame, alt, address)
        frames.append(f'<div class="fb-frame{state}"{attributes(value=frame.value)}>{html}</div>')
    return (
        f'<figure class="fb-result fb-slider"{attributes(name=name)} data-search-exclude>'
        f'<div class="fb-frames">{"".join(frames)}</div></figure>'
    )
