"""What can be read off Python source without running it."""

import ast
import builtins
import symtable
import warnings
from collections.abc import Iterator, Sequence
from functools import lru_cache

from fitbook.chapter.model import Block
from fitbook.chapter.source import Problem

_GENERATORS = {"RandomState", "Random", "SeedSequence", "MT19937", "PCG64", "Philox", "SFC64"}


@lru_cache(maxsize=4096)
def nodes_of(code: str) -> tuple[ast.AST, ...]:
    """Every node, or none if the code does not parse: running it will report that."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return tuple(ast.walk(ast.parse(code)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ()


def names_in(code: str) -> set[str]:
    """Those that the code reads or sets, but for Python's own."""
    names = {node.id for node in nodes_of(code) if isinstance(node, ast.Name)}
    return names - vars(builtins).keys()


def names_set_by(code: str) -> set[str]:
    assigned, imported, _ = _names(code)
    return assigned | imported


def imported_modules(code: str) -> Iterator[str]:
    for node in nodes_of(code):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            # Each name may be a module too, as in `from scipy import stats`.
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def expression_fault(expression: str) -> str | None:
    """Why this text cannot back a claim, if it cannot."""
    nodes = nodes_of(f"({expression}\n)")
    if not nodes or not expression:
        return f"`{expression}` is not a Python expression"
    for node in nodes:
        if isinstance(node, ast.BinOp):
            return None
        if isinstance(node, ast.Name) and not hasattr(builtins, node.id):
            return None
    if any(isinstance(node, ast.Name) for node in nodes) and not any(
        isinstance(node, ast.Constant) for node in nodes
    ):
        return None  # a page's own name that shadows a builtin, such as `sum`
    return f"`{expression}` is a bare constant, which proves nothing; compute it from the page"


def split_expressions(text: str) -> tuple[str, ...]:
    nodes = nodes_of(f"[{text}]")
    listed = next((node for node in nodes if isinstance(node, ast.List)), None)
    return tuple(ast.unparse(element) for element in listed.elts) if listed else ()


def only_assigns(line: str, name: str) -> bool:
    statements = [node for node in nodes_of(line) if isinstance(node, ast.stmt)]
    return [
        [ast.unparse(target) for target in statement.targets]
        for statement in statements
        if isinstance(statement, ast.Assign) and len(statements) == 1
    ] == [[name]]


def unseeded_generators(block: Block) -> Iterator[Problem]:
    """Generator classes made with no seed. Running cannot tell these from seeded ones."""
    if not any(name in block.code for name in _GENERATORS):
        return
    for node in nodes_of(block.code):
        if not isinstance(node, ast.Call):
            continue
        name = ast.unparse(node.func).rpartition(".")[2]
        seeds = {ast.unparse(seed) for seed in (*node.args, *(k.value for k in node.keywords))}
        if name == "SystemRandom" or (name in _GENERATORS and seeds <= {"None"}):
            yield Problem(block.origin(node.lineno), f"{name}() is unseeded; give it a seed")


def hidden_dependencies(blocks: Sequence[Block], isolated: set[int]) -> Iterator[Problem]:
    """Visible code that reads a name last set by a hidden block would fail when pasted."""
    if not any(block.hide for block in blocks):
        return
    hidden: set[str] = set()
    visible: set[str] = set()
    for block in blocks:
        assigned, imported, read = _names(block.code)
        if not block.hide:
            for name in sorted(((read - assigned - imported) | _reused(block.code)) & hidden):
                message = f"`{name}` was last set in a hidden block; visible code must set it"
                yield Problem(block.place, message)
        if block.span[0] in isolated:
            continue
        if block.hide:
            hidden |= assigned | (imported - visible)
        else:
            visible |= assigned | imported
            hidden -= assigned | imported


def _reused(code: str) -> set[str]:
    """Names that the code first sets from their own earlier value, as in `x = x + 1`."""
    reused: set[str] = set()
    known: set[str] = set()
    nodes = nodes_of(code)
    for statement in nodes[0].body if nodes and isinstance(nodes[0], ast.Module) else ():
        names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
        stored = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        if isinstance(statement, ast.AugAssign):
            reused |= ({ast.unparse(statement.target)} & stored) - known
        elif isinstance(statement, ast.Assign):
            loaded = {name.id for name in names if isinstance(name.ctx, ast.Load)}
            reused |= ({ast.unparse(target) for target in statement.targets} & loaded) - known
        known |= stored
    return reused


def _names(code: str) -> tuple[set[str], set[str], set[str]]:
    """The page-level names that the code assigns, imports and reads."""
    try:
        with warnings.catch_warnings(action="ignore"):
            top = symtable.symtable(code, "<block>", "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return set(), set(), set()
    read: set[str] = set()
    tables = [top]
    while tables:
        table = tables.pop()
        tables += table.get_children()
        read |= {s.get_name() for s in table.get_symbols() if s.is_referenced() and s.is_global()}
    # Python 3.12 lists a comprehension's variables as the module's, though they do not leak.
    loops = [node.target for node in nodes_of(code) if isinstance(node, ast.comprehension)]
    local = {n.id for target in loops for n in ast.walk(target) if isinstance(n, ast.Name)}
    assigned = {s.get_name() for s in top.get_symbols() if s.is_assigned()} - local
    return assigned, {s.get_name() for s in top.get_symbols() if s.is_imported()}, read - local
