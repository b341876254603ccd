"""Run one piece of code as a notebook would, and keep all that it shows."""

import ast
import io
import itertools
import re
import sys
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from typing import Any, TypeVar

from fitbook.kernel.records import Fault, Outcome, tidy

MAX_PRINTED_BYTES = 100_000
FLOOD = Fault("", "the block printed more than 100 kB and was stopped; print less")
_MAX_TABLE_ROWS = 60  # past this pandas shows the first and last five
_serial = itertools.count()
_Result = TypeVar("_Result")


class _Flood(BaseException):
    """Not an Exception, so that `except Exception` in a printing loop does not hold it."""


class _Sheet(io.StringIO):
    """Standard output with an end."""

    size = 0

    def write(self, text: str) -> int:
        room = MAX_PRINTED_BYTES - self.size
        self.size += len(text.encode(errors="replace"))
        super().write(text[: max(room, 0)])
        if self.size > MAX_PRINTED_BYTES:
            raise _Flood
        return len(text)


def run_cell(code: str, names: dict[str, Any], raises: str, *, bare_index: bool) -> Outcome:
    """Run the code, and show its last expression."""

    def run_and_show(file: str, printed: _Sheet) -> tuple[str, str]:
        last = _run(code, file, names)
        hidden = last is None or code.rstrip().endswith(";")
        return ("", "") if hidden else _display(last, printed, bare_index)

    outcome, table = _observe(run_and_show, raises)
    return replace(outcome, table_text=table[0], table_html=table[1]) if table else outcome


def evaluate(
    code: str, names: dict[str, Any], read: Callable[[Any], _Result]
) -> tuple[Outcome, _Result | None]:
    """Run the code, and give what `read` makes of its last expression."""
    return _observe(lambda file, _: read(_run(code, file, names)))


def observe(action: Callable[[], _Result]) -> tuple[Outcome, _Result | None]:
    """Do work of our own that can fail or warn because of what a block left behind."""
    return _observe(lambda *_: action())


def _observe(
    action: Callable[[str, _Sheet], _Result], raises: str = ""
) -> tuple[Outcome, _Result | None]:
    file = f"<block {next(_serial)}>"
    printed, complained = _Sheet(), _Sheet()
    faults: list[Fault] = []
    error, expected, result = None, False, None

    def note_warning(message: Warning | str, category: type[Warning], *_: Any) -> None:
        line = _line_in(file, traceback.extract_stack())
        fault = Fault(category.__name__, str(message).strip(), line)
        if fault not in faults and len(faults) < 10:
            faults.append(fault)

    with redirect_stdout(printed), redirect_stderr(complained), warnings.catch_warnings():
        warnings.simplefilter("always")
        warnings.showwarning = note_warning  # type: ignore[assignment]
        try:
            result = action(file, printed)
        except _Flood:
            pass
        except BaseException as caught:
            error = _describe(caught, file)
            expected = raises.rpartition(".")[2] in (c.__name__ for c in type(caught).__mro__)

    if max(printed.size, complained.size) > MAX_PRINTED_BYTES:
        error = FLOOD
    elif complained.size:
        faults.append(Fault("", f"wrote to standard error: {complained.getvalue().strip()[:300]}"))
    if error is not None and not expected:
        faults.append(error)
    elif raises and error is None:
        faults.append(Fault("", f"the block should raise {raises}, but it ran to its end"))
    return Outcome(printable(printed.getvalue()), error=error, faults=tuple(faults)), result


def printable(text: str) -> str:
    """Text that can stand in a Markdown file: no colour codes or control characters."""
    text = re.sub(r"\x1b\[[0-9;]*m", "", re.sub(r"\r\n?", "\n", text))
    escaped = re.sub(r"[\0-\x08\x0b-\x1f\ud800-\udfff]", lambda c: ascii(c[0])[1:-1], text)
    return tidy(escaped)


def _run(code: str, file: str, names: dict[str, Any]) -> Any:
    tree = ast.parse(code, file)
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr):
        exec(compile(tree, file, "exec"), names)
        return None
    tree.body.pop()
    exec(compile(tree, file, "exec"), names)
    return eval(compile(ast.Expression(last.value), file, "eval"), names)


def _display(value: Any, printed: _Sheet, bare_index: bool) -> tuple[str, str]:
    pandas = sys.modules.get("pandas")
    if pandas is None or not isinstance(value, pandas.DataFrame):
        print(("\n" if printed.getvalue()[-1:].strip("\n") else "") + repr(value), file=printed)
        return "", ""
    numbered = value.index.name is None and value.index.equals(pandas.RangeIndex(len(value)))
    shape = {
        "index": bare_index or not numbered,
        "max_rows": 10 if len(value) > _MAX_TABLE_ROWS else None,
        "show_dimensions": "truncate",
    }
    text = value.to_string(**shape)
    _Sheet().write(printed.getvalue() + text)  # a table counts towards the limit
    # A long column name may wrap at its underscores, so that more of the table fits a phone.
    html = re.sub(
        r"<th>[^<]*", lambda th: th[0].replace("_", "_<wbr>"), value.to_html(border=0, **shape)
    )
    return printable(text), re.sub(
        r'(?<=>)\n\s*|(?<=<tr) style="[^"]*"|(?<=<table) [^>]*', "", html
    )


def _describe(error: BaseException, file: str) -> Fault:
    if isinstance(error, SyntaxError) and error.filename == file:
        return Fault(type(error).__name__, error.msg, error.lineno or 0)
    line = _line_in(file, traceback.extract_tb(error.__traceback__))
    if isinstance(error, SystemExit):
        return Fault("SystemExit", "the code asked Python to quit; remove the exit() call", line)
    return Fault(type(error).__name__, printable(str(error))[:2000], line)


def _line_in(file: str, stack: traceback.StackSummary) -> int:
    return next((frame.lineno or 0 for frame in reversed(stack) if frame.filename == file), 0)
