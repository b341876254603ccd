"""Turn Matplotlib figures into image files. Imported only once a page has imported Matplotlib."""

import base64
import io
import re
from collections.abc import Sequence

import matplotlib as mpl
import numpy as np
from matplotlib.figure import Figure as Drawing
from matplotlib.text import Text

from fitbook.kernel.records import Figure

PIXELS_PER_INCH = 116  # on a wide screen; a phone scales the figure down
LEGIBLE_TEXT_PIXELS = 8.5
MAX_VECTOR_MARKS = 1500  # an SVG of more is larger than a WebP, and slow to paint


def encode(drawing: Drawing, like: Figure | None = None) -> Figure:
    """`like` is another frame of the same slider, whose axes this one must line up with."""
    _lay_out(drawing, like)
    file = io.BytesIO()
    dense = _marks(drawing) > MAX_VECTOR_MARKS
    if dense:
        drawing.savefig(file, format="webp", dpi=190, pil_kwargs={"quality": 72, "method": 2})
        data = file.getvalue()
    else:
        drawing.savefig(
            file, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
        )
        data = _compact(file.getvalue())
    width, height = drawing.get_size_inches()
    sizes = [
        float(t.get_fontsize()) for t in drawing.findobj(Text) if t.get_visible() and t.get_text()
    ]
    return Figure(
        format="webp" if dense else "svg",
        base64=base64.b64encode(data).decode(),
        width=round(width * PIXELS_PER_INCH),
        height=round(height * PIXELS_PER_INCH),
        legible_width=round(width * 72 * LEGIBLE_TEXT_PIXELS / min(sizes, default=12)),
        boxes=[list(map(float, axes.get_position(original=True).bounds)) for axes in drawing.axes],
        limits=[
            np.round([*axes.get_xlim(), *axes.get_ylim()], 9).tolist() for axes in drawing.axes
        ],
    )


def _lay_out(drawing: Drawing, like: Figure | None) -> None:
    if like is not None and len(like.boxes) == len(drawing.axes):
        for axes, (left, bottom, width, height) in zip(drawing.axes, like.boxes, strict=True):
            axes.set_position((left, bottom, width, height))
    elif engine := drawing.get_layout_engine():
        engine.execute(drawing)
    # While a figure has any engine, even the one named "none", saving draws it twice.
    with mpl.rc_context({"figure.constrained_layout.use": False}):
        drawing.set_layout_engine(None)


def _marks(drawing: Drawing) -> int:
    count = 0
    for axes in drawing.axes:
        count += len(axes.patches)
        count += sum(
            np.size(line.get_xdata()) for line in axes.lines if line.get_marker() != "None"
        )
        for group in axes.collections:
            mesh = group.get_array()
            count += max(len(np.asarray(group.get_offsets())), 0 if mesh is None else mesh.size)
    return count


def _compact(svg: bytes) -> bytes:
    """Drop digits of a position that no screen can show. They are most of a file's weight."""

    def shorten(attribute: re.Match[bytes]) -> bytes:
        return re.sub(rb"(\.[0-9]{2})[0-9]+", rb"\1", attribute[0]).replace(b" \n", b" ")

    return re.sub(rb' [dxy]="[^"]*"', shorten, svg)


def colour_trees() -> None:
    """Give `plot_tree` the class colours of every other figure, pale enough for black text."""
    from sklearn.tree import _export

    def palette(count: int) -> Sequence[list[int]]:
        colours = mpl.rcParams["axes.prop_cycle"].by_key()["color"]
        rgb = [mpl.colors.to_rgb(colours[index % len(colours)]) for index in range(count)]
        return [[round(255 * (0.5 + part / 2)) for part in colour] for colour in rgb]

    _export._color_brew = palette
