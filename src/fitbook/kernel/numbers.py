"""The numbers that a block made, so that a message can offer an expression for one."""

import re
from collections.abc import Iterator
from numbers import Real
from typing import Any

from fitbook.kernel.showing import is_a

_MAX_ITEMS = 12  # of an array or a list; any number in the text would match one of more
_ONE_TERM = re.compile(r"(?:[\w.]|\([^()]*\)|\[[^\[\]]*\])+")


def numbers_in(expression: str, value: Any) -> Iterator[tuple[str, float]]:
    if _is_number(value):
        yield expression, float(value)
        return
    whole = expression if _ONE_TERM.fullmatch(expression) else f"({expression})"
    is_table = is_a(value, "pandas", "DataFrame") or is_a(value, "pandas", "Series")
    if is_table or is_a(value, "numpy", "ndarray"):
        yield from ((f"{whole}.shape[{axis}]", size) for axis, size in enumerate(value.shape))
        if value.ndim == 2 and not is_table and value.size <= _MAX_ITEMS:
            for row, items in enumerate(value.tolist()):
                yield from numbers_in(f"{whole}[{row}]", items)
        if value.ndim != 1:
            return
    elif type(value) not in (list, tuple, dict):
        return
    if len(value) <= _MAX_ITEMS:
        items = value.items() if hasattr(value, "items") else enumerate(value)
        labelled = ((key, item) for key, item in items if isinstance(key, int | str))
        yield from ((f"{whole}[{k!r}]", float(item)) for k, item in labelled if _is_number(item))


def _is_number(value: Any) -> bool:
    is_real = isinstance(value, Real) and not isinstance(value, bool)
    return is_real and bool(abs(value) < 1e300)
