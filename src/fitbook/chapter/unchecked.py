"""The rule that a number in the text is a claim, a given or an input."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from fitbook.chapter.code import nodes_of
from fitbook.chapter.model import Chapter
from fitbook.chapter.numbers import Number
from fitbook.chapter.source import Problem, Source

# Calls that draw data. Their other arguments only style it.
_DRAWS = re.compile(
    r"(?:line|scatter|box|violin|stem|stack|hist|kde|reg|pair)?plot|plot_\w+|scatter(?:_matrix)?|barh?"
    r"|hist(?:2d)?|hexbin|pie|step|stem|errorbar|fill(?:_betweenx?)?|ax[hv]?(?:line|span)|[hv]lines"
    r"|imshow|matshow|pcolormesh|contourf?|heatmap|arrow|quiver|dendrogram|Circle|Rectangle"
    r"|from_(?:estimator|predictions)"
)
_DATA = {"x", "y", "xmin", "xmax", "ymin", "ymax", "bins", "levels", "slope", "max_depth"}
# Calls that do nothing but style a figure.
_STYLES = re.compile(
    r"figure|subplots?|subplots_adjust|add_(?:axes|subplot)|tight_layout|savefig|legend|grid|colorbar"
    r"|axis|margins|text|annotate|bar_label|tick_params|rc|rc_context|(?:sup)?title"
    r"|(?:set_)?(?:[xy](?:lim|ticks|ticklabels|label)|title|alpha|aspect|size_inches|linewidth)"
)


@dataclass(frozen=True)
class Unchecked(Problem):
    number: Number
    offset: int


def inputs_of(chapter: Chapter) -> set[Decimal]:
    wrong = {mistake.block for exercise in chapter.exercises for mistake in exercise.mistakes}
    blocks = (b for b in chapter.blocks if not (b.notest or b.vary or b in wrong))
    return {value for block in blocks for value in _inputs(block.code)}


def inputs_at(chapter: Chapter, offset: int, inputs: set[Decimal]) -> set[Decimal] | None:
    """None in a question with fresh numbers, where even a single digit might be meant to change."""
    return None if any(q.varied and q.panel.holds(offset) for q in chapter.questions) else inputs


@lru_cache(maxsize=4096)
def _inputs(code: str) -> set[Decimal]:
    """The numbers in the code, but for those that only style a figure."""
    nodes = nodes_of(code)
    styling = {inner for node in nodes for part in _styling_in(node) for inner in ast.walk(part)}
    constants = (node for node in nodes if isinstance(node, ast.Constant) and node not in styling)
    return {Decimal(repr(node.value)) for node in constants if type(node.value) in (int, float)}


def _styling_in(node: ast.AST) -> list[ast.AST]:
    match node:
        case ast.Assign([ast.Subscript(settings)]) if "rcParams" in ast.unparse(settings):
            return [node]
        case ast.Call(ast.Attribute(attr=name) | ast.Name(name)):
            if _STYLES.fullmatch(name) or _sets_a_style(node):
                return [*node.args, *node.keywords]
            if _DRAWS.fullmatch(name):
                return [keyword for keyword in node.keywords if keyword.arg not in _DATA]
    return []


def _sets_a_style(call: ast.Call) -> bool:
    return isinstance(call.func, ast.Attribute) and (
        call.func.attr == "set" or ast.unparse(call.func).endswith("rcParams.update")
    )


def unchecked(
    source: Source, numbers: Iterable[tuple[int, Number]], inputs: set[Decimal] | None
) -> Iterator[Problem]:
    for offset, number in numbers:
        if inputs is None:
            if not number.script:
                message = f"{number} would stay when the others change; make it a claim or a given"
                yield Unchecked(source.place(offset), message, number, offset)
            continue
        size = None if number.value is None else number.value.copy_abs()
        if (len(number.digits) == 1 and not number.power) or size in inputs:
            continue
        if size is not None and number.percent and size / 100 in inputs:
            continue
        message = (
            f"unchecked number {number}: it is no input of this page's code; "
            "follow a result with <!--= expr -->, and anything else with <!-- given -->"
        )
        yield Unchecked(source.place(offset), message, number, offset)
