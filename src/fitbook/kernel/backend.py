"""A Matplotlib backend whose `plt.show()` hands the figures to the page."""

from typing import Any
from weakref import WeakKeyDictionary

from matplotlib._pylab_helpers import Gcf
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure as Drawing

from fitbook.kernel import sheet
from fitbook.kernel.figures import encode
from fitbook.kernel.records import Figure

MAX_FIGURES = 20

_as_shown: WeakKeyDictionary[Drawing, object] = WeakKeyDictionary()


class _Manager(FigureManagerBase):
    def show(self) -> None:
        """`fig.show()` need do nothing: an open figure shows when its block ends."""


class FigureCanvas(FigureCanvasAgg):
    manager_class = _Manager


def open_figures() -> list[Drawing]:
    return [manager.canvas.figure for _, manager in sorted(Gcf.figs.items())]


def show(*args: Any, **kwargs: Any) -> None:
    drawings = open_figures()
    Gcf.destroy_all()
    for drawing in drawings:
        if drawing.axes or drawing.texts or drawing.images:
            show_figure(drawing)


def show_figure(drawing: Drawing) -> None:
    page = sheet.current
    if page.draws:
        number = sum(isinstance(part, Figure) for part in page.shown())
        if number == MAX_FIGURES:
            raise RuntimeError(f"a block may draw at most {MAX_FIGURES} figures")
        page.add(encode(drawing, page.like[number] if number < len(page.like) else None))
    _as_shown[drawing] = _contents(drawing)


def finish_block() -> None:
    """Show the figures left open, but for one that `display` has just shown as it is."""
    for drawing in open_figures():
        if _as_shown.get(drawing) == _contents(drawing):
            Gcf.destroy_fig(drawing)
    show()
    for drawing, contents in list(_as_shown.items()):
        if _contents(drawing) != contents:
            _as_shown[drawing] = _contents(drawing)
            sheet.current.refusals.append(
                "this changes a figure that has been shown, so nobody would see it; "
                "draw it all in one block, or end this block with the figure's name"
            )


def _contents(drawing: Drawing) -> object:
    return [
        (len(a.get_children()), a.get_title(), a.get_xlabel(), a.get_ylabel(), a.viewLim.bounds)
        for a in drawing.axes
    ]
