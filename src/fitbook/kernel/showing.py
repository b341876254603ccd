"""Show a value as Jupyter's `display` does, or say why a lesson cannot."""

import re
import sys
from typing import Any

from fitbook.kernel import sheet
from fitbook.kernel.pretty import pretty
from fitbook.kernel.records import Printed, Table
from fitbook.kernel.sheet import printable

_RICH_FORMS = ("html", "markdown", "latex", "svg", "png", "jpeg", "javascript", "mimebundle")


def display(*values: Any) -> None:
    for value in values:
        if is_a(value, "pandas", "DataFrame"):
            sheet.current.add(_table(value))
        elif is_a(value, "matplotlib.figure", "Figure"):
            from fitbook.kernel.backend import show_figure

            show_figure(value)
        else:
            if _is_rich(value):
                sheet.current.refusals.append(
                    f"this {type(value).__name__} shows as HTML or a picture, which cannot be "
                    "checked; show text, a DataFrame or a Matplotlib figure instead"
                )
            sheet.current.add(Printed(printable(pretty(value)) + "\n"))


def is_a(value: Any, module: str, name: str) -> bool:
    """`isinstance`, for a class whose library the page may never have imported."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _is_rich(value: Any) -> bool:
    # An estimator's diagram says no more than its text.
    if isinstance(value, type) or is_a(value, "sklearn.base", "BaseEstimator"):
        return False
    forms = [getattr(type(value), f"_repr_{form}_", None) for form in _RICH_FORMS]
    return any(form(value) for form in forms if callable(form))


def _table(frame: Any) -> Table:
    pandas = sys.modules["pandas"]
    most, fewest = (pandas.get_option(f"display.{name}_rows") for name in ("max", "min"))
    # Numbered columns make it a matrix, whose row numbers mean as much as they do.
    counts_rows = (
        frame.index.name is None
        and frame.index.equals(pandas.RangeIndex(len(frame)))
        and not pandas.api.types.is_integer_dtype(frame.columns)
    )
    shape = {
        "index": sheet.current.numbers_rows or not counts_rows,
        "max_rows": min(most, fewest or most) if most and len(frame) > most else None,
        "max_cols": pandas.get_option("display.max_columns") or None,
        "show_dimensions": "truncate",
    }
    html = frame.to_html(border=0, **shape)
    # A long column name may wrap at its underscores, so that more of the table fits a phone.
    html = re.sub(r"<th>[^<]*", lambda heading: heading[0].replace("_", "_<wbr>"), html)
    html = re.sub(r'(?<=>)\n\s*|(?<=<tr) style="[^"]*"|(?<=<table) [^>]*', "", html)
    return Table(printable(frame.to_string(**shape)), html)
