"""The Jinja macros in `templates/`, as functions."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup


@cache
def macros() -> Any:
    """Line breaks and indentation in the template are for its reader, and are left out."""
    source = (Path(__file__).with_name("templates") / "widgets.html").read_text(encoding="utf-8")
    environment = Environment(autoescape=True, undefined=StrictUndefined)
    return environment.from_string(re.sub(r"\n\s*", "", source), {"data": _data}).module


def _data(**values: object) -> Markup:
    """`data-` attributes, with JSON for all but text. Empty text is left out."""
    texts = {
        name: v if isinstance(v, str) else json.dumps(v, separators=(",", ":"))
        for name, v in values.items()
    }
    attribute = Markup(' data-{}="{}"')
    return Markup().join(attribute.format(name, text) for name, text in texts.items() if text)
