"""Spoil a solution in the ways that learners do. Each way gives the code that replaces one node."""

import ast
import re

from fitbook.chapter.code import names_in

FITS = ("fit", "fit_transform", "cross_val_score", "cross_val_predict", "polyfit")
ORDERED = ("r2_score", "precision_score", "recall_score", "confusion_matrix", "polyfit", "fit")
SETTINGS = ("stratify", "cv", "scoring", "max_depth", "n_neighbors", "alpha", "test_size", "axis")
OPPOSITES = [
    ("min", "max"),
    ("argmin", "argmax"),
    ("idxmin", "idxmax"),
    ("mean", "sum"),
    ("precision_score", "recall_score"),
    ("mean_absolute_error", "mean_squared_error"),
    ("Ridge", "Lasso"),
    ("RandomForestRegressor", "HistGradientBoostingRegressor"),
]
CONFUSED = dict(OPPOSITES) | {second: first for first, second in OPPOSITES}
CONFUSED |= {"transform": "fit_transform", "root_mean_squared_error": "mean_squared_error"}
IMPORTS = """from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestRegressor
from sklearn.linear_model import Lasso, Ridge
from sklearn.metrics import mean_absolute_error, mean_squared_error, precision_score, recall_score
"""


def name_of(call):
    return getattr(call.func, "attr", getattr(call.func, "id", ""))


def with_parts(call, **parts):
    return ast.unparse(
        ast.Call(**{"func": call.func, "args": call.args, "keywords": call.keywords} | parts)
    )


def other_rows(node):
    text = ast.unparse(node)
    if isinstance(node, ast.Call) and name_of(node) in FITS:
        arguments = ", ".join(map(ast.unparse, [*node.args, *node.keywords]))
        for rows in ("_test", ""):  # the test rows, or all of them
            spoilt = re.sub(r"\b([Xy])_(?:train|small)\b", rf"\1{rows}", arguments)
            yield f"{ast.unparse(node.func)}({spoilt})"
    elif isinstance(node, ast.Assign | ast.Expr | ast.Return):
        yield re.sub(r"\b([Xy])_test\b", r"\1_train", text)


def other_call(node):
    if isinstance(node, ast.Call) and (other := CONFUSED.get(name_of(node))):
        is_method = isinstance(node.func, ast.Attribute)
        yield with_parts(
            node, func=ast.Attribute(node.func.value, other) if is_method else ast.Name(other)
        )


def step_dropped(node):
    if isinstance(node, ast.Call):
        if name_of(node) == "make_pipeline":
            for index in range(len(node.args) - 1):
                yield with_parts(node, args=node.args[:index] + node.args[index + 1 :])
        if name_of(node) in ("abs", "sqrt", "transform", "fit_transform") and node.args:
            yield ast.unparse(node.args[0])
        if name_of(node) == "dropna":
            yield ast.unparse(node.func.value)
        for keyword in (keyword for keyword in node.keywords if keyword.arg in SETTINGS):
            yield with_parts(node, keywords=[k for k in node.keywords if k is not keyword])
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        yield "pass"
    elif isinstance(node, ast.UnaryOp) and not isinstance(node.operand, ast.Constant):
        yield ast.unparse(node.operand)


def swapped(node):
    if isinstance(node, ast.Call) and name_of(node) in ORDERED and len(node.args) > 1:
        yield with_parts(node, args=[node.args[1], node.args[0], *node.args[2:]])
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div):
        yield ast.unparse(ast.BinOp(node.right, node.op, node.left))
    elif isinstance(node, ast.Compare) and isinstance(
        node.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE
    ):
        yield ast.unparse(ast.Compare(node.comparators[0], node.ops[:1], [node.left]))


def only_shows(statement):
    return bool(re.match(r"print\(|plt\.|ax\.|plot_tree\(", ast.unparse(statement)))


def nodes_that_count(tree, checked):
    """Those of the statements that the checked names depend on."""
    needed = set(checked)
    for statement in reversed(tree.body):
        names = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
        if isinstance(statement, ast.Assign):
            changed = names_in(ast.unparse(ast.Tuple(statement.targets)))
        else:
            changed = {statement.name} if isinstance(statement, ast.FunctionDef) else names
        if changed & needed and not only_shows(statement):
            needed |= names
            pending = [statement]
            while pending:
                yield (node := pending.pop())
                pending += [child for child in ast.iter_child_nodes(node) if not only_shows(child)]


def spoilt_versions(code, checked):
    """By a description of the change."""
    code = ast.unparse(ast.parse(code))  # so that every statement is on a line of its own
    lines, versions = [line.encode() for line in code.split("\n")], {}
    for node in nodes_that_count(ast.parse(code), checked):
        for way in (other_rows, other_call, step_dropped, swapped):
            for new in way(node):
                if new != (old := ast.unparse(node)):
                    line, spoilt = lines[node.lineno - 1], list(lines)
                    piece = new if isinstance(node, ast.stmt) else f"({new})"
                    spoilt[node.lineno - 1] = (
                        line[: node.col_offset] + piece.encode() + line[node.end_col_offset :]
                    )
                    versions.setdefault(f"{old} -> {new}", IMPORTS + b"\n".join(spoilt).decode())
    return versions
