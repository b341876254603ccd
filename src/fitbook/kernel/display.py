"""An outcome as HTML. The built page and a run in the reader's browser both use this."""

from collections.abc import Callable
from html import escape
from itertools import groupby

from fitbook.kernel.records import Figure, Outcome, Printed, Table


def result_html(outcome: Outcome, alt: str, address: Callable[[Figure], str]) -> str:
    parts = []
    for kind, run in groupby(outcome.shown, key=type):
        if kind is Printed:
            parts.append(_text("printed", Outcome(tuple(run)).text))
            continue
        for part in run:
            if isinstance(part, Table):
                parts.append(f'<div class="fb-table">{part.html}</div>')
            elif isinstance(part, Figure):
                parts.append(_figure(part, alt, address(part)))
    parts += [_text("warning", str(warning)) for warning in outcome.warnings]
    return "".join([*parts, _text("error", str(outcome.error or ""))])


def _text(kind: str, text: str) -> str:
    return text and f'<pre class="fb-{kind}"><samp>{escape(text)}</samp></pre>'


def _figure(figure: Figure, alt: str, address: str) -> str:
    return (
        f'<div class="fb-figure{" fb-photo" * figure.is_photo}">'
        f'<img src="{escape(address)}" alt="{escape(alt)}" '
        f'width="{figure.width}" height="{figure.height}" loading="lazy" decoding="async" '
        f'style="min-width:{figure.legible_width}px"></div>'
    )
