"""Turn Matplotlib figures into image files. Imported only once a page has imported Matplotlib."""

import base64
import io
import math
import re
import warnings

import numpy as np
from matplotlib import rcParams
from matplotlib.figure import Figure as Drawing
from matplotlib.image import AxesImage
from matplotlib.layout_engine import ConstrainedLayoutEngine, TightLayoutEngine
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from fitbook.kernel.records import Figure

PIXELS_PER_INCH = 116  # on a wide screen; a phone scales the figure down
LEGIBLE_TEXT_PIXELS = 8.5
MAX_UNCROPPED_INCHES = 7  # a wider figure scrolls on a phone, and must not open on its margin
MAX_VECTOR_MARKS = 1500  # an SVG of more is larger than a WebP, and slow to paint


def encode(drawing: Drawing, like: Figure | None = None) -> Figure:
    """`like` is another frame of the same slider, whose axes this one must line up with."""
    _make_room_for_row_labels(drawing)
    frame = _lay_out(drawing, like)
    if drawing.get_figwidth() > MAX_UNCROPPED_INCHES:
        frame = drawing.get_tightbbox().padded(0.1)
    file = io.BytesIO()
    dense = _marks(drawing) > MAX_VECTOR_MARKS
    if dense:
        quality = {"quality": 72, "method": 2}
        drawing.savefig(file, format="webp", bbox_inches=frame, dpi=190, pil_kwargs=quality)
        data = file.getvalue()
    else:
        unsigned = dict.fromkeys(("Date", "Creator", "Format", "Type"))
        drawing.savefig(file, format="svg", bbox_inches=frame, metadata=unsigned)
        data = _compact(file.getvalue())
    width, height = (frame or drawing.bbox_inches).size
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
        is_photo=bool(_photos(drawing)),
    )


def _make_room_for_row_labels(drawing: Drawing) -> None:
    """Our figures are lower than Jupyter's, so the names of many bars would run together."""
    if len(drawing.axes) == 1 and drawing.get_figheight() == rcParams["figure.figsize"][1]:
        labels = [label for label in drawing.axes[0].get_yticklabels() if label.get_text()]
        points = sum(float(label.get_fontsize()) for label in labels)
        needed = 1.15 * points / 72 + 0.6
        drawing.set_figheight(max(min(needed, 12), drawing.get_figheight()))


def _lay_out(drawing: Drawing, like: Figure | None) -> Bbox | None:
    """Fit the axes to the figure. If the code placed them itself, fit a frame to them instead."""
    if drawing.get_layout_engine() or not _has_default_places(drawing):
        drawing.draw_without_rendering()
        return Bbox.union([drawing.bbox_inches, drawing.get_tightbbox().padded(0.04)])
    if like is not None and len(like.boxes) == len(drawing.axes):
        for axes, (left, bottom, width, height) in zip(drawing.axes, like.boxes, strict=True):
            axes.set_position((left, bottom, width, height))
        return None
    # Only now, so that the code met Matplotlib's defaults and none of its own calls could clash.
    # The better engine cannot place a colour bar that was made without it.
    has_bar = any(axes.get_label() == "<colorbar>" for axes in drawing.axes)
    engine = TightLayoutEngine(pad=0.5) if has_bar else ConstrainedLayoutEngine()
    with warnings.catch_warnings(action="ignore"):  # where it cannot improve on them, they stay
        engine.execute(drawing)
    return None


def _has_default_places(drawing: Drawing) -> bool:
    on_a_grid = all(axes.get_subplotspec() for axes in drawing.axes)
    return on_a_grid and vars(drawing.subplotpars) == vars(type(drawing.subplotpars)())


def _photos(drawing: Drawing) -> list[AxesImage]:
    """Pictures, but not a heat map with its numbers written on it."""
    images = [(image, len(axes.texts)) for axes in drawing.axes for image in axes.images]
    return [
        image
        for image, texts in images
        if len(image.get_shape()) == 3 or texts < min(image.get_size())
    ]


def _marks(drawing: Drawing) -> int:
    count = sum(math.prod(image.get_size()) for image in _photos(drawing))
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
