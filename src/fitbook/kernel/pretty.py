"""A value as text, with long lists and dictionaries broken into lines as Jupyter breaks them."""

import re
from collections import Counter
from contextlib import suppress
from typing import Any

_WIDTH = 79
_MAX_ITEMS = 1000
_BRACKETS: dict[type, tuple[str, str]] = {
    list: ("[", "]"),
    tuple: ("(", ")"),
    set: ("{", "}"),
    frozenset: ("frozenset({", "})"),
    dict: ("{", "}"),
    Counter: ("Counter({", "})"),
}


def pretty(value: Any, indent: int = 0, taken: int = 0, inside: tuple[int, ...] = ()) -> str:
    """`taken` counts the columns of its line that are in use, and `inside` holds its containers."""
    if type(value) is type:
        return f"{value.__module__}.{value.__qualname__}".removeprefix("builtins.")
    kind = next((kind for kind in _BRACKETS if type(value).__repr__ is kind.__repr__), None)
    if kind is None or not value:
        text = repr(value)
        if hasattr(type(value), "get_params"):  # a model may hold a function or a distribution
            text = re.sub(r" at 0x[0-9A-Fa-f]+>", ">", text)
        return text.replace("\n", "\n" + " " * indent)
    opening, closing = _BRACKETS[kind]
    if id(value) in inside:
        return f"{opening}...{closing}"

    indent += len(opening)
    items = [
        label + pretty(item, indent, indent + len(label) + 1, (*inside, id(value)))
        for label, item in _items(value)[:_MAX_ITEMS]
    ]
    items += ["..."] * (len(value) > _MAX_ITEMS)
    closing = ",)" if kind is tuple and len(items) == 1 else closing
    line = opening + ", ".join(items) + closing
    if taken + len(line) <= _WIDTH and "\n" not in line:
        return line
    return opening + f",\n{' ' * indent}".join(items) + closing


def _items(value: Any) -> list[tuple[str, Any]]:
    if isinstance(value, dict):
        pairs = value.most_common() if isinstance(value, Counter) else value.items()
        return [(f"{pretty(key)}: ", item) for key, item in pairs]
    if isinstance(value, set | frozenset):
        value = sorted(value, key=str)
        with suppress(TypeError):
            value = sorted(value)
    return [("", item) for item in value]
