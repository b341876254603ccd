"""Run a block's code as Jupyter runs a cell."""

import ast
import builtins
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from fitbook.kernel.showing import display, is_a

Note = Callable[[str, Any], None]  # hears an expression that the block shows, and its value


def run_cell(code: str, file: str, names: dict[str, Any], note: Note) -> None:
    tree = ast.parse(code, file)
    _overhear_prints(tree, note)
    last = _run_all_but_the_last_expression(tree, file, names)
    if last is None:
        return
    with _noting_changes_to_figures() as changed:
        value = eval(_compiled(ast.Expression(last.value), file), names)
    note(ast.unparse(last), value)
    rest_of_line = code.split("\n")[(last.end_lineno or 1) - 1].encode()[last.end_col_offset :]
    if value is None or rest_of_line.lstrip().startswith(b";"):
        return
    is_figure = is_a(value, "matplotlib.figure", "Figure") and not changed
    if is_figure or not (_holds_artists(value) or (changed and _calls_a_library(last, names))):
        display(value)


def value_of(code: str, file: str, names: dict[str, Any]) -> Any:
    """That of the code's last expression."""
    last = _run_all_but_the_last_expression(ast.parse(code, file), file, names)
    return last and eval(_compiled(ast.Expression(last.value), file), names)


def _run_all_but_the_last_expression(
    tree: ast.Module, file: str, names: dict[str, Any]
) -> ast.Expr | None:
    last = tree.body[-1] if tree.body else None
    if isinstance(last, ast.Expr):
        tree.body.pop()
    exec(_compiled(tree, file), names)
    return last if isinstance(last, ast.Expr) else None


def _compiled(tree: ast.Module | ast.Expression, file: str) -> Any:
    mode = "exec" if isinstance(tree, ast.Module) else "eval"
    return compile(tree, file, mode, optimize=0)  # an `assert` counts, however Python was started


def _overhear_prints(tree: ast.Module, note: Note) -> None:
    """Pass each value that a top-level `print` shows through `note`."""

    def overheard(expression: str, value: Any) -> Any:
        note(expression, value)
        return value

    def wrapped(node: ast.expr) -> ast.expr:
        written = ast.Constant(ast.unparse(node))
        match node:
            case ast.JoinedStr(parts):
                for part in parts:
                    if isinstance(part, ast.FormattedValue):
                        part.value = wrapped(part.value)
            case ast.Call(ast.Attribute(ast.Constant(), "format"), values) | ast.Tuple(values):
                values[:] = map(wrapped, values)
            case ast.BinOp(ast.Constant(str()), ast.Mod(), right):
                node.right = wrapped(right)
        if isinstance(node, ast.JoinedStr | ast.Tuple | ast.Starred | ast.Constant):
            return node
        call = ast.Call(ast.Name("__overheard__", ast.Load()), [written, node], [])
        return ast.fix_missing_locations(ast.copy_location(call, node))

    vars(builtins)["__overheard__"] = overheard
    for statement in tree.body:
        match statement:
            case ast.Expr(ast.Call(ast.Name("print")) as call):
                call.args = [wrapped(argument) for argument in call.args]


@contextmanager
def _noting_changes_to_figures() -> Iterator[list[Any]]:
    """On leaving, the list holds the open figures that were made or changed inside."""

    def open_figures() -> list[Any]:
        backend = sys.modules.get("fitbook.kernel.backend")
        return backend.open_figures() if backend else []

    changed: list[Any] = []
    for figure in open_figures():
        figure.stale = False
    yield changed
    changed += [figure for figure in open_figures() if figure.stale]


def _calls_a_library(statement: ast.Expr, names: dict[str, Any]) -> bool:
    """A function of the page's own may draw, and still return a result that is worth showing."""
    match statement.value:
        case ast.Call(ast.Name(name)):
            return getattr(names.get(name), "__globals__", None) is not names
        case ast.Call():
            return True
    return False


def _holds_artists(value: Any, depth: int = 3) -> bool:
    if is_a(getattr(value, "figure_", value), "matplotlib.artist", "Artist"):
        return True
    if isinstance(value, dict):
        value = list(value.values())
    elif is_a(value, "numpy", "ndarray") and value.dtype == object:
        value = list(value.flat[:10])
    parts = value[:10] if isinstance(value, list | tuple) and depth else ()
    return any(_holds_artists(part, depth - 1) for part in parts)
