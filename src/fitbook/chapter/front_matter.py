"""The YAML at the top of a page."""

import re
from dataclasses import dataclass
from difflib import get_close_matches

import yaml

from fitbook.chapter.model import Settings
from fitbook.chapter.source import Problem, Source

_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*\n", re.DOTALL)
_MAX_TIMEOUT = 3600


@dataclass(frozen=True)
class FrontMatter:
    end: int
    settings: Settings
    texts: dict[int, str]  # the title and description, by offset: readers see them too


def read_front_matter(source: Source, problems: list[Problem]) -> FrontMatter:
    match = _FRONT_MATTER.match(source.text)
    if match is None:
        return FrontMatter(0, Settings(), {})
    try:
        values = yaml.safe_load(match[1])
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        line, reason = describe_yaml_error(error)
        place = source.lines[
            min(line, source.index(match.end() - 1))
        ].place  # one line down, for the opening ---
        problems.append(Problem(place, f"the front matter is not valid YAML: {reason}"))
        return FrontMatter(match.end(), Settings(), {})
    if not isinstance(values, dict):
        return FrontMatter(0, Settings(), {})

    settings, texts = {}, {}
    for name, value in values.items():
        offset = match[0].find(f"\n{name}") + 1
        if fault := _fault(str(name), value):
            problems.append(source.problem(offset, fault))
        elif name in ("title", "description"):
            texts[offset] = str(value)
        elif name in Settings.__dataclass_fields__:
            settings[name] = value
    return FrontMatter(match.end(), Settings(**settings), texts)


def describe_yaml_error(error: Exception) -> tuple[int, str]:
    """The line, counted from 1, and the reason."""
    mark = getattr(error, "problem_mark", None)
    return mark.line + 1 if mark else 1, str(getattr(error, "problem", None) or error)


def _fault(name: str, value: object) -> str | None:
    if name == "timeout":
        valid = isinstance(value, int | float) and value is not True and 0 < value <= _MAX_TIMEOUT
        return None if valid else f"timeout: takes seconds, above 0 and up to {_MAX_TIMEOUT}"
    if name in ("checked", "lab", "browser"):
        return None if isinstance(value, bool) else f"{name}: takes true or false"
    close = get_close_matches(name.lower(), Settings.__dataclass_fields__, 1, 0.8)
    return f"unknown setting `{name}`; use `{close[0]}`" if close else None
