"""Do some work for a block, and keep all that it shows, warns of and raises."""

import itertools
import re
import sys
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from types import FrameType
from typing import Any, TypeVar

from fitbook.kernel import sheet as sheets
from fitbook.kernel.records import Fault, Outcome, tidy
from fitbook.kernel.sheet import FLOOD, MAX_PRINTED_BYTES, STDERR, STDOUT, Flood, Sheet, printable

_MAX_WARNINGS = 10
_MAX_MESSAGE = 2000
_ADDRESS = re.compile(r"<[^<>\n]{1,200} at 0x[0-9A-Fa-f]+>")
_serial = itertools.count()
_Result = TypeVar("_Result")


def capture(
    work: Callable[[str], _Result], sheet: Sheet, raises: str = "", warns: str = ""
) -> tuple[Outcome, _Result | None]:
    """`work` takes the file name under which to compile the block."""
    file = f"<block {next(_serial)}>"
    warned: dict[Fault, bool] = {}  # each warning, and whether the block is meant to give it
    error, expected, result = None, False, None

    def note_warning(message: Warning | str, category: type[Warning], *_: Any) -> None:
        if len(warned) < _MAX_WARNINGS and not _is_between_libraries(category, sys._getframe(1)):
            line = _line_in(file, traceback.extract_stack())
            warned[Fault(category.__name__, str(message).strip(), line)] = _is_named(
                category, warns
            )

    sheets.current, their_way = sheet, warnings.showwarning
    warnings.showwarning = note_warning  # type: ignore[assignment]
    with redirect_stdout(STDOUT), redirect_stderr(STDERR):
        try:
            try:
                result = work(file)
            finally:  # as in Jupyter, what was drawn before an error still shows
                if backend := sys.modules.get("fitbook.kernel.backend"):
                    backend.finish_block()
        except Flood:
            pass
        except BaseException as caught:
            error, expected = _describe(caught, file), _is_named(type(caught), raises)
        with suppress(Flood):
            sheet.write("")
    warnings.showwarning = their_way

    if sheet.size > MAX_PRINTED_BYTES:
        error, expected = FLOOD, False
    meant = tuple(warning for warning, is_meant in warned.items() if is_meant)
    outcome = Outcome(tuple(sheet.shown()), meant, error)
    complaints = [*sheet.refusals, *_unpublishable(outcome.text, sheet.standard_error)]
    if raises and error is None:
        complaints.append(f"the block should raise {raises}, but it ran to its end")
    if warns and not meant and error is None:
        complaints.append(f"the block should warn with {warns}, but it did not")
    faults = [warning for warning in warned if warning not in meant]
    faults += [Fault("", complaint) for complaint in dict.fromkeys(complaints)]
    faults += [error] if error and not expected else []
    return Outcome(outcome.shown, meant, error, tuple(faults)), result


def standard_error_complaint(text: str) -> str:
    words = re.sub(r"(?m)^\S.*\.py:[0-9]+: ", "", printable(text)).strip()  # less a warning's path
    return f"wrote to standard error, which a page does not show; print it instead: {words[:300]}"


def _unpublishable(text: str, standard_error: str) -> list[str]:
    complaints = [standard_error_complaint(standard_error)] if standard_error else []
    if address := _ADDRESS.search(text):
        complaints.append(
            f"{address[0]} is only an address in memory; show what is in it, or end the line with ;"
        )
    return complaints


def _is_named(kind: type, name: str) -> bool:
    return name.rpartition(".")[2] in (base.__name__ for base in kind.__mro__)


def _is_between_libraries(category: type[Warning], frame: FrameType) -> bool:
    """One library's notice to another about its future. No lesson can mend that."""
    packages = []
    for caller, _ in traceback.walk_stack(frame):
        package = caller.f_globals.get("__name__", "").partition(".")[0]
        if package == "__main__":
            break
        if package not in sys.stdlib_module_names:
            packages.append(package)
    is_notice = issubclass(category, DeprecationWarning | FutureWarning)
    return is_notice and bool(packages) and packages[0] != packages[-1]


def _describe(error: BaseException, file: str) -> Fault:
    if isinstance(error, SyntaxError) and error.filename == file:
        text, message = (error.text or "").strip(), error.msg
        if re.match(r"(\w+ *= *)?[%!]|\??[\w.]+\?+$", text):
            message = f"`{text}` is a command of IPython, and not Python; delete it"
        return Fault(type(error).__name__, message, error.lineno or 0)
    line = _line_in(file, traceback.extract_tb(error.__traceback__))
    if isinstance(error, SystemExit):
        return Fault("SystemExit", "the code asked Python to quit; remove the exit() call", line)
    message = tidy(printable(str(error)))
    if len(message) > _MAX_MESSAGE:  # the end of a long message often holds its cause
        message = f"{message[: _MAX_MESSAGE // 2]}\n…\n{message[-_MAX_MESSAGE // 2 :]}"
    return Fault(type(error).__name__, message, line)


def _line_in(file: str, stack: traceback.StackSummary) -> int:
    return next((frame.lineno or 0 for frame in reversed(stack) if frame.filename == file), 0)
