"""A notebook's code, as plain Python."""

import ast
import posixpath
import re
import textwrap
import warnings
from collections.abc import Callable, Iterable

from fitbook.chapter.code import nodes_of
from fitbook.chapter.portability import IN_THE_BROWSER

# These only time or hush the code that they wrap, so the code stays.
_WRAPPERS = re.compile(r"%%(?:time|timeit|capture)\b.*|%time +")
_COMMAND = re.compile(r"(?:\w+ *= *)?[%!]|\?|[\w.]+\?+$")
# Calls that set up Jupyter, Colab or seaborn's look.
_SET_UP = re.compile(r"get_ipython\(\)\.|drive\.mount\(|(?:sns|seaborn)\.set\w*\(")
_READERS = re.compile(r"read_\w+|loadtxt|genfromtxt|load|imread|open")
_WRITERS = re.compile(r"to_\w+|dump|save\w*|imsave")

_Change = tuple[ast.stmt | ast.expr, str]


def as_python(cell: str) -> tuple[str, list[str]]:
    """The code without what only a notebook needs, and the commands that went."""
    code = textwrap.dedent(cell).strip("\n")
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
    code = "\n".join(line.rstrip() for line in lines)
    calls = {s: ast.unparse(s) for s in _statements(code) if isinstance(s, ast.Expr)}
    set_up = {statement: call for statement, call in calls.items() if _SET_UP.match(call)}
    uncalled = [(s, "plt.show()") for s, call in calls.items() if call == "plt.show"]
    return _changed(code, [*((s, "") for s in set_up), *uncalled]), [*dropped, *set_up.values()]


def _first_command(lines: list[str]) -> int | None:
    """Only a line that Python refuses: `%` may also start a line of a string or of a formula."""
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse("\n".join(lines))
    except SyntaxError as error:
        index = min(error.lineno or 1, len(lines)) - 1
        return index if _COMMAND.match(lines[index].strip()) else None
    return None


def without_idle_imports(code: str, used: set[str]) -> tuple[str, list[str]]:
    """Less what no cell uses of the libraries that a page lacks, and the names that went."""
    changes: list[_Change] = []
    dropped = []
    for statement in _statements(code):
        if isinstance(statement, ast.Import | ast.ImportFrom):
            package = getattr(statement, "module", None)
            idle = [alias for alias in statement.names if _is_idle(package, alias, used)]
            if idle:
                kept = [alias for alias in statement.names if alias not in idle]
                rest = ast.ImportFrom(package, kept, 0) if package else ast.Import(kept)
                changes.append((statement, ast.unparse(rest) if kept else ""))
                dropped += [alias.name for alias in idle]
    return _changed(code, changes), dropped


def _is_idle(package: str | None, alias: ast.alias, used: set[str]) -> bool:
    library = (package or alias.name).partition(".")[0]
    name = (alias.asname or alias.name).partition(".")[0]
    if package and (library, name) == ("IPython", "display") and package != library:
        return True  # a page has its own
    return library not in IN_THE_BROWSER and name not in {*used, "*"}


def with_one_job(code: str) -> str:
    jobs = [n.value for n in nodes_of(code) if isinstance(n, ast.keyword) and n.arg == "n_jobs"]
    return _changed(code, [(value, "1") for value in jobs])


class FileMover:
    """Follows the paths in a notebook's cells, which it must be given in order."""

    def __init__(self, move: Callable[[str], str | None]) -> None:
        """`move` takes the name of a file that is read, and gives its new one if it has one."""
        self._move = move
        self._paths: dict[str, str | None] = {}
        self._written: set[str | None] = set()

    def moved(self, code: str) -> str:
        changes: list[_Change] = []
        for statement in _statements(code):
            nodes = list(ast.walk(statement))
            earlier = dict(self._paths)
            # In a loop or a function, a name may stand for any file.
            self._paths |= dict.fromkeys(filter(None, map(_name_set_by, nodes)))
            for node in nodes:
                changes += self._follow(node)
            match statement:
                case ast.Assign([ast.Name(name)], value):
                    self._paths = earlier
                    self._paths[name] = self._path(value)
        return _changed(code, changes)

    def _follow(self, node: ast.AST) -> list[_Change]:
        match node:
            case ast.Call(ast.Attribute(attr=call) | ast.Name(call), [first, *rest], keywords):
                modes = [*rest[:1], *(each.value for each in keywords if each.arg == "mode")]
                writes = call == "open" and any(re.search("[wx]", ast.unparse(m)) for m in modes)
                path = self._path(first)
                if writes or _WRITERS.fullmatch(call):  # the page will read what it wrote itself
                    self._written.update(map(self._path, [first, *rest]))
                elif _READERS.fullmatch(call) and path and path not in self._written:
                    return [(first, repr(new))] if (new := self._move(path)) else []
        return []

    def _path(self, node: ast.expr) -> str | None:
        match node:
            case ast.Constant(str(text)):
                return text
            case ast.Name(name):
                return self._paths.get(name)
            case ast.FormattedValue(value):
                return self._path(value)
            case ast.JoinedStr(parts):
                return self._joined(parts, "".join)
            case ast.BinOp(left, ast.Add(), right):
                return self._joined([left, right], "".join)
            case ast.BinOp(left, ast.Div(), right):
                return self._joined([left, right], _as_path)
            case ast.Call(call, parts) if ast.unparse(call).endswith(("Path", "path.join")):
                return self._joined(parts, _as_path)
        return None

    def _joined(self, nodes: list[ast.expr], join: Callable[[list[str]], str]) -> str | None:
        parts = [path for node in nodes if (path := self._path(node)) is not None]
        return join(parts) if len(parts) == len(nodes) else None


def _name_set_by(node: ast.AST) -> str | None:
    match node:
        case ast.Name(name, ast.Store()) | ast.arg(name):
            return name
    return None


def _as_path(parts: list[str]) -> str:
    return posixpath.join("", *parts)


def _statements(code: str) -> list[ast.stmt]:
    nodes = nodes_of(code)
    return nodes[0].body if nodes and isinstance(nodes[0], ast.Module) else []


def _changed(code: str, changes: Iterable[_Change]) -> str:
    """Comments and layout stay. A statement that becomes nothing takes its line or its ; along."""
    lines = code.encode().split(b"\n")  # Python counts columns in bytes
    for node, new in sorted(changes, key=lambda c: (c[0].lineno, c[0].col_offset), reverse=True):
        first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
        before, after = lines[first][: node.col_offset], lines[last][node.end_col_offset :]
        line = before + new.encode() + after
        if not new:
            line = (before + re.sub(rb"^[\s;]*(#.*)?", b"", after)).rstrip(b"; ")
        lines[first : last + 1] = [line] if line else []
    return b"\n".join(lines).decode().strip("\n")
