"""Which files of the docs are checked, and what the project can show."""

import re
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING

from fitbook.chapter.model import Chapter
from fitbook.chapter.source import Place, Problem

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_NEVER_PUBLISHED = ".*\n/templates/\n"


@dataclass(frozen=True)
class Scope:
    """The first three hold patterns, in the manner of .gitignore."""

    excluded: str = ""
    drafts: str = ""
    only: str = ""
    blog_folders: tuple[str, ...] = ()
    draws_mermaid: bool = False

    def publishes(self, uri: str) -> bool:
        if self.excluded or self.drafts:
            lists = _NEVER_PUBLISHED + self.excluded, self.drafts
            return not any(_patterns(text).match_file(uri) for text in lists)
        return not re.search(r"^templates/|(^|/)\.(?!\./)", uri)  # the same, with no import

    def checks(self, uri: str) -> bool:
        return not self.only or _patterns(self.only).match_file(uri)

    def with_refusals(self, chapter: Chapter, uri: str) -> Chapter:
        problems = [
            Problem(place, "this site cannot draw Mermaid; draw it in a { hide } block instead")
            for place in chapter.diagrams
            if not self.draws_mermaid
        ]
        needs_us = chapter.blocks or chapter.claims or chapter.formulas or chapter.panels
        if needs_us and uri.startswith(self.blog_folders):
            message = (
                "the blog plugin shows a post without its results; "
                "make this a page, or keep the blog out of the checks with the plugin's `only:`"
            )
            problems.append(Problem(Place(chapter.path, 1), message))
        return replace(chapter, problems=(*chapter.problems, *problems)) if problems else chapter


@cache
def _patterns(text: str) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec  # an eighth of a small check, so only if it is needed

    return GitIgnoreSpec.from_lines(text.splitlines())
