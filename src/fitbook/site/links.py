"""Find broken links, with their lines. MkDocs only logs them, and `-q` silences that."""

import posixpath
from collections.abc import Iterator
from urllib.parse import unquote, urlsplit

from mkdocs.structure.files import File, Files

from fitbook.chapter.model import Chapter
from fitbook.chapter.source import Problem


def linked_file(file: File, target: str, files: Files) -> File | None:
    path = unquote(urlsplit(target).path)
    if not path:
        return file
    uri = posixpath.normpath(posixpath.join(posixpath.dirname(file.src_uri), path))
    found = files.get_file_from_path(uri)
    return found if found and found.inclusion.is_in_serve() else None


def link_problems(chapter: Chapter, file: File, files: Files) -> Iterator[Problem]:
    for link in chapter.links:
        if link.is_malformed:
            yield chapter.source.problem(link.span[0], f"broken link: {link.target} is no address")
        if link.is_external:
            continue
        destination = linked_file(file, link.target, files)
        anchor = unquote(link.target.partition("#")[2])
        if destination is None:
            message = f"broken link: there is no {link.target}; give the path from this file"
        elif anchor and destination.page and not _has_anchor(destination.page.content, anchor):
            message = f"broken link: {destination.src_uri} has no anchor #{anchor}"
        else:
            continue
        yield chapter.source.problem(link.span[0], message)


def _has_anchor(html: str | None, anchor: str) -> bool:
    """A page that another plugin makes later has no HTML to look in yet."""
    return html is None or any(f' {name}="{anchor}"' in html for name in ("id", "name"))
