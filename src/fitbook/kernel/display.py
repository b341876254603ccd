"""An outcome as HTML. The built page and a run in the reader's browser both use this."""

from collections.abc import Callable
from html import escape

from fitbook.kernel.records import Figure, Outcome


def result_html(outcome: Outcome, alt: str, address: Callable[[Figure], str]) -> str:
    parts = []
    if outcome.printed:
        parts.append(f'<pre class="fb-printed"><samp>{escape(outcome.printed)}</samp></pre>')
    if outcome.table_html:
        parts.append(f'<div class="fb-table">{outcome.table_html}</div>')
    for figure in outcome.figures:
        parts.append(
            f'<div class="fb-figure"><img src="{escape(address(figure))}" alt="{escape(alt)}" '
            f'width="{figure.width}" height="{figure.height}" loading="lazy" decoding="async" '
            f'style="min-width:{figure.legible_width}px"></div>'
        )
    if outcome.error:
        parts.append(f'<pre class="fb-error"><samp>{escape(str(outcome.error))}</samp></pre>')
    return "".join(parts)
