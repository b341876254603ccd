"""A Matplotlib backend whose `plt.show()` hands the figures to the page."""

from typing import Any

from matplotlib._pylab_helpers import Gcf
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

FigureCanvas = FigureCanvasAgg

_shown: list[Figure] = []


def show(*args: Any, **kwargs: Any) -> None:
    _shown.extend(manager.canvas.figure for _, manager in sorted(Gcf.figs.items()))
    Gcf.destroy_all()


def take_figures() -> list[Figure]:
    """The figures shown since the last call, and, as in a notebook, any left open."""
    show()
    figures = [figure for figure in _shown if figure.axes or figure.texts]
    _shown.clear()
    return figures
