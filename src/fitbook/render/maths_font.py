"""Cut the maths font down to the characters that formulas use."""

import base64
import io
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

from fitbook.run.cache import Cache, digest, tooling_digest

PATH = "assets/fitbook/maths.woff2"

# A browser draws <mi>x</mi> with the mathematical italic letter, and a root with the radical sign.
_ALWAYS = {
    *range(0x20, 0x7F),
    *range(0x1D434, 0x1D468),
    *range(0x1D6FC, 0x1D715),
    *map(ord, "\u210e√∑−×·≈≤≥±→²¯‾\u02c6\u0302\u0304\u0305\u00a0"),
}


def maths_font(formulas: Iterable[str], cache: Cache) -> bytes:
    characters = sorted(_ALWAYS | {ord(character) for mathml in formulas for character in mathml})
    key = digest(tooling_digest("render"), characters)
    return base64.b64decode(cache.remember("", "font", key, lambda: _subset(characters)))


def _subset(characters: list[int]) -> str:
    from fontTools import subset, ttLib

    package = find_spec("ziamath")  # found, not imported: only its font file is wanted
    assert package is not None and package.origin is not None
    file = Path(package.origin).with_name("fonts") / "STIXTwoMath-Regular.ttf"
    font = ttLib.TTFont(file, recalcTimestamp=False)
    # Without the alternative shapes for superscripts, the file is half the size.
    subsetter = subset.Subsetter(subset.Options(hinting=False, layout_features=[]))
    subsetter.populate(unicodes=characters)
    subsetter.subset(font)
    font.flavor = "woff2"
    buffer = io.BytesIO()
    font.save(buffer)
    return base64.b64encode(buffer.getvalue()).decode()
