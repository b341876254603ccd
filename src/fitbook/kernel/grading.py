"""Grade an exercise. Notebooks carry a copy of this file, so it imports nothing of Fitbook."""

import copy
import random
import sys
import types
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any

UNSET = {"unset": True}


@contextmanager
def scratch_state(names: dict[str, Any], sources: Iterable[str]) -> Iterator[None]:
    """Let code see `names`, and undo all that it does to them."""
    saved = dict(names)
    copies: dict[int, Any] = {}
    for name in _reachable(names, sources):
        with suppress(Exception):  # modules and open files cannot be copied, and are shared
            names[name] = copy.deepcopy(names[name], copies)
    numpy, matplotlib = sys.modules.get("numpy"), sys.modules.get("matplotlib")
    python_state, numpy_state = random.getstate(), numpy and numpy.random.get_state()
    try:
        with (
            warnings.catch_warnings(),
            _own_plot_settings(matplotlib) if matplotlib else nullcontext(),
            numpy.printoptions() if numpy else nullcontext(),
        ):
            yield
    finally:
        random.setstate(python_state)
        if numpy:
            numpy.random.set_state(numpy_state)
        names.clear()
        names.update(saved)


@contextmanager
def _own_plot_settings(matplotlib: Any) -> Iterator[None]:
    """Jupyter turns on `interactive` at the first plot, and shows no figure once it is off."""
    with matplotlib.rc_context():
        yield
        interactive = matplotlib.is_interactive()
    matplotlib.interactive(interactive)


def _reachable(names: dict[str, Any], sources: Iterable[str]) -> set[str]:
    """Only what the code can name is copied: a page may hold a whole forest."""
    pending = []
    for source in sources:
        with suppress(SyntaxError, ValueError):
            pending.append(compile(source, "<scan>", "exec"))
    found: set[str] = set()
    while pending:
        code = pending.pop()
        pending += [inner for inner in code.co_consts if isinstance(inner, types.CodeType)]
        for name in names.keys() & set(code.co_names) - found:
            found.add(name)
            if getattr(names[name], "__globals__", None) is names:
                pending.append(names[name].__code__)
    return found


def plain(value: Any) -> Any:
    """Lists, numbers and text, whichever library made the value. A dict tags any other kind."""
    if value is ...:
        return UNSET
    if isinstance(value, dict) or _is_labelled_series(value):
        return {"named": {str(key): plain(item) for key, item in value.items()}}
    if isinstance(value, set | frozenset):
        return {"unordered": sorted(map(plain, value), key=str)}
    if hasattr(value, "to_numpy"):
        value = value.to_numpy()
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple | range):
        return [plain(item) for item in value]
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if hasattr(value, "__float__"):
        return float(value)
    return {"object": type(value).__name__}


def _is_labelled_series(value: Any) -> bool:
    if type(value).__name__ != "Series":
        return False
    return value.index.is_unique and all(isinstance(label, str) for label in value.index)


def leaves(value: Any) -> list[Any]:
    """The single values inside a plain one, in order."""
    value = _content(value)
    return [leaf for item in value for leaf in leaves(item)] if isinstance(value, list) else [value]


def collect(names: dict[str, Any], checks: Iterable[str]) -> dict[str, Any]:
    results = {}
    for check in checks:
        try:
            results[check] = plain(eval(check, names))
        except Exception as error:
            missing = isinstance(error, NameError) and error.name == check
            results[check] = UNSET if missing else {"error": f"{type(error).__name__}: {error}"}
    return results


def grade(results: dict[str, Any], expected: dict[str, Any], tolerance: float) -> list[str]:
    """One sentence for each result that is wrong. No sentences means a pass."""
    complaints = []
    for check, wanted in expected.items():
        got = results[check]
        if got == UNSET:
            complaints.append(f"{check} has no value yet.")
        elif _is(got, "error"):
            complaints.append(f"{check} could not be worked out. {got['error']}")
        elif not _same(got, wanted, tolerance):
            complaints.append(f"{check}: {_difference(got, wanted, tolerance)}.")
    return complaints


def _is(value: Any, tag: str) -> bool:
    return isinstance(value, dict) and tag in value


def _content(value: Any) -> Any:
    """Without its labels. And `predict` gives an array of one where a learner means a number."""
    if _is(value, "named"):
        value = list(value["named"].values())
    elif _is(value, "unordered"):
        value = value["unordered"]
    return _content(value[0]) if isinstance(value, list) and len(value) == 1 else value


def _same(got: Any, wanted: Any, tolerance: float) -> bool:
    if _is(got, "named") and _is(wanted, "named"):
        got, wanted = got["named"], wanted["named"]
        return got.keys() == wanted.keys() and all(_same(got[k], wanted[k], tolerance) for k in got)
    unordered = _is(got, "unordered") or _is(wanted, "unordered")
    got, wanted = _content(got), _content(wanted)
    if isinstance(got, list) and isinstance(wanted, list) and len(got) == len(wanted):
        if unordered:
            got, wanted = sorted(got, key=str), sorted(wanted, key=str)
        return all(_same(a, b, tolerance) for a, b in zip(got, wanted, strict=True))
    if isinstance(got, str) and isinstance(wanted, str):
        return got.strip().casefold() == wanted.strip().casefold()
    if isinstance(got, int | float) and isinstance(wanted, int | float):
        return abs(got) < 1e300 and abs(got - wanted) <= tolerance + 1e-9
    return False


def _difference(got: Any, wanted: Any, tolerance: float) -> str:
    if _is(got, "named") and _is(wanted, "named"):
        for label, theirs in wanted["named"].items():
            mine = got["named"].get(label, theirs)
            if not _same(mine, theirs, tolerance):
                return f"at {label!r}, expected {_shown(theirs)}, got {_shown(mine)}"
    elif not _is(wanted, "unordered"):
        got, wanted = _content(got), _content(wanted)
    if isinstance(got, list) and isinstance(wanted, list):
        if len(got) != len(wanted):
            return f"expected {len(wanted)} values, got {len(got)}: {_shown(got)}"
        for at, (mine, theirs) in enumerate(zip(got, wanted, strict=True), 1):
            if not _same(mine, theirs, tolerance):
                where = f"value {at} of {len(wanted)}"
                return f"for {where}, expected {_shown(theirs)}, got {_shown(mine)}"
    return f"expected {_shown(wanted)}, got {_shown(got)}"


def _shown(value: Any) -> str:
    if _is(value, "object"):
        return f"a value of type {value['object']}"
    if _is(value, "named"):
        return f"{{{_first([f'{key!r}: {_shown(item)}' for key, item in value['named'].items()])}}}"
    if _is(value, "unordered"):
        return _shown(value["unordered"])
    if isinstance(value, list):
        return f"[{_first([_shown(item) for item in value[:11]])}]"
    if value == UNSET:
        return "..."
    return f"{value:.7g}" if isinstance(value, float) else repr(value)[:200]


def _first(items: list[str]) -> str:
    return ", ".join(items if len(items) <= 10 else [*items[:10], "…"])
