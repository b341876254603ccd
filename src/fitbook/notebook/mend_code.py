"""A notebook's code, as plain Python."""

import ast
import re
import textwrap
import warnings
from collections.abc import Callable

from fitbook.chapter.code import nodes_of

# These only time or hush the code that they wrap, so the code stays.
_WRAPPERS = re.compile(r"%%(?:time|timeit|capture)\b.*|%time +")
_COMMAND = re.compile(r"(?:\w+ *= *)?[%!]|\?|[\w.]+\?+$")
_NEEDLESS = re.compile(r"(?m)^(?:from IPython\.display import display *|get_ipython\(\)\..*\))$\n?")
_READERS = re.compile(r"read_\w+|loadtxt|genfromtxt|load|imread|open")


def as_python(cell: str) -> tuple[str, list[str]]:
    """The code without IPython's commands, and the commands that went."""
    code = _NEEDLESS.sub("", textwrap.dedent(cell).strip("\n"))
    if code.startswith("%%") and not _WRAPPERS.match(code):
        return "", [code.partition("\n")[0] + " and its cell"]
    lines, dropped = code.split("\n"), []
    while (index := _first_command(lines)) is not None:
        command = lines[index].strip()
        indent = lines[index][: lines[index].index(command)]
        wrapper = _WRAPPERS.match(command)
        rest = command[wrapper.end() :] if wrapper else ""
        lines[index : index + 1] = [indent + (rest or "pass")] if rest or indent else []
        dropped.append(wrapper[0].strip() if wrapper else command)
    return "\n".join(line.rstrip() for line in lines).strip("\n"), dropped


def _first_command(lines: list[str]) -> int | None:
    """Only a line that Python refuses: `%` may also start a line of a string or of a formula."""
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse("\n".join(lines))
    except SyntaxError as error:
        index = min(error.lineno or 1, len(lines)) - 1
        return index if _COMMAND.match(lines[index].strip()) else None
    return None


def with_files_moved(code: str, move: Callable[[str], str | None]) -> str:
    """`move` takes the name of a file that the code reads, and gives its new one if it has one."""
    for node in nodes_of(code):
        match node:
            case ast.Call(ast.Attribute(attr=call) | ast.Name(call), [ast.Constant(str(name)), *_]):
                if _READERS.fullmatch(call) and (moved := move(name)):
                    code = code.replace(f'"{name}"', f'"{moved}"').replace(
                        f"'{name}'", f"'{moved}'"
                    )
    return code
