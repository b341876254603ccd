"""Grade an exercise. Notebooks carry a copy of this file, so it imports nothing of Fitbook."""

import ast
import copy
import random
import re
import sys
import types
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any, TypedDict

UNSET = {"unset": True}
STOPPED = ""  # in place of a check, if the code did not reach its end


class Task(TypedDict):
    starter: str
    checks: list[str]  # each must come to what it does after the solution
    requires: list[str]  # each must be True
    closed: list[str]  # the names that hold test rows, if the task may not touch them
    tolerance: float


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


@contextmanager
def closing(names: dict[str, Any], task: Task) -> Iterator[None]:
    """Take the closed names away, so that any use of them is an error, however indirect."""
    closed = {name: names.pop(name) for name in task["closed"] if name in names}
    try:
        yield
    finally:
        names.update(closed | names)


def results_of(code: str, error: str, names: dict[str, Any], task: Task) -> dict[str, Any]:
    """What an attempt came to, given the error that ended it, if any."""
    missing = re.match(r"NameError: name '(\w+)'", error)
    if missing and missing[1] in task["closed"]:
        return {STOPPED: {"closed": missing[1]}}
    is_unfinished = code.strip() == task["starter"].strip() or "ellipsis" in error.lower()
    if error and is_unfinished and (gaps := _gaps(code)):
        return {STOPPED: {"gaps": gaps}}
    if error:
        return {STOPPED: {"error": error[:40]}}  # its end may differ between releases
    return collect(names, [*task["checks"], *task["requires"]])


def _gaps(code: str) -> list[str]:
    """The lines that still hold `...`."""
    with suppress(SyntaxError, ValueError):
        nodes = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Constant)]
        numbers = sorted({node.lineno for node in nodes if node.value is ...})
        return [f"Line {n} is still to do: {code.splitlines()[n - 1].strip()}" for n in numbers]
    return []


def collect(names: dict[str, Any], checks: Iterable[str]) -> dict[str, Any]:
    results = {}
    for check in checks:
        code = compile(check, "<check>", "eval")
        try:
            results[check] = plain(eval(code, names))
        except Exception as error:
            results[check] = _failure(error, [n for n in code.co_names if n in names], names)
    return results


def _failure(error: Exception, used: list[str], names: dict[str, Any]) -> dict[str, Any]:
    """Why a check could not be worked out, in terms of the learner's code and not of the check."""
    trace = error.__traceback__
    in_their_function = trace and trace.tb_next and trace.tb_next.tb_next
    unset = [name for name in used if names[name] is ...]
    if isinstance(error, NameError) and not in_their_function:
        unset.append(str(error.name))
    if unset or "ellipsis" in str(error).lower():
        return {"unset": unset[0]} if unset else UNSET
    if in_their_function and used and isinstance(names[used[0]], types.FunctionType):
        return {"error": f"stopped with {type(error).__name__}: {error}"}
    return {"unfit": used[0] if used else "The result"}


def review(
    results: dict[str, Any], task: Task, expected: dict[str, Any], mistakes: list[dict[str, Any]]
) -> list[str | int]:
    """Sentences, or places among the author's notes: one for each requirement, then each mistake.

    None at all means a pass.
    """
    faults = _faults(results, task, expected)
    for index, mistake in enumerate(mistakes):
        if faults and matches(results, mistake, task["tolerance"]):
            return [len(task["requires"]) + index]
    return faults


def _faults(results: dict[str, Any], task: Task, expected: dict[str, Any]) -> list[str | int]:
    if stopped := results.get(STOPPED):
        if "closed" in stopped:
            return [
                f"{stopped['closed']} holds test rows, and they stay closed in this task. "
                "Work with the training rows alone."
            ]
        return list(stopped.get("gaps", ["The code stopped with an error."]))
    unset = _unset(results)
    unmet = [index for index, rule in enumerate(task["requires"]) if results[rule] is not True]
    if unmet and not unset:  # what is built wrongly comes before the numbers that follow from it
        return list(unmet)
    checked = {check: expected[check] for check in task["checks"]}
    return list(dict.fromkeys([*unset, *grade(results, checked, task["tolerance"])]))


def sketch(value: Any) -> Any:
    """Enough to know a mistake by, and light on a page: a long list's length and a sample."""
    if isinstance(value, dict):
        return {key: sketch(item) for key, item in value.items()}
    if not isinstance(value, list):
        return value
    if len(value) > 20:
        value = [len(value), *value[:: len(value) // 10]][:20]
    return [sketch(item) for item in value]


def matches(results: dict[str, Any], other: dict[str, Any], tolerance: float) -> bool:
    results, other = sketch(results), sketch(other)
    return results.keys() == other.keys() and all(
        got == other[check] or _same(got, other[check], tolerance) for check, got in results.items()
    )


def _unset(results: dict[str, Any]) -> list[str]:
    sentences = []
    for check, got in results.items():
        if _is(got, "unset"):
            name = re.split(r"[(.\[]", check)[0] if got == UNSET else got["unset"]
            is_function = got == UNSET and check.startswith(f"{name}(")
            sentences.append(f"{name} {'returns' if is_function else 'has'} no value yet.")
        elif UNSET in leaves(got):
            sentences.append(f"{check} still holds ..., which marks what is left to do.")
    return sentences


def grade(results: dict[str, Any], expected: dict[str, Any], tolerance: float) -> list[str]:
    """One sentence for each result that is wrong."""
    complaints = []
    for check, wanted in expected.items():
        got = results[check]
        if unset := _unset({check: got}):
            complaints += unset
        elif _is(got, "error"):
            complaints.append(f"{check} {got['error']}")
        elif _is(got, "unfit"):
            complaints.append(
                f"{got['unfit']} is not yet the kind of value that the task asks for."
            )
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
