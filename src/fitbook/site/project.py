"""Find the course that a command should work on.

MkDocs' own loader would double the time of a check, so this reads the few settings that matter
as MkDocs does, and a test holds the two together.
"""

import os
import posixpath
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import mergedeep
import yaml
import yaml_env_tag

from fitbook.chapter.front_matter import describe_yaml_error
from fitbook.check.course import Course
from fitbook.check.scope import Scope
from fitbook.run.cache import Cache

PACKED_COURSE = Path(__file__).parents[1] / "course"


class ProjectError(Exception):
    """The command cannot start. The message says why."""


@dataclass(frozen=True)
class Project:
    config_file: Path
    course: Course
    site_dir: Path
    uses_fitbook: bool


class _Loader(yaml.CSafeLoader):
    """Tags other than !ENV name Python objects, which no setting of ours needs."""


_Loader.add_constructor("!ENV", yaml_env_tag.construct_env_tag)
_Loader.add_multi_constructor("", lambda *_: None)


def course_at(root: Path, docs: Path, scope: Scope | None = None) -> Course:
    # The packed course lives among installed packages, which are not ours to write to.
    home = Path.cwd() if root == PACKED_COURSE else root
    return Course(root, docs, Cache(home / ".cache" / "fitbook"), scope or Scope())


def project_in(folder: Path) -> Project | None:
    file = next((f for f in (folder / "mkdocs.yml", folder / "mkdocs.yaml") if f.is_file()), None)
    if file is None:
        return None
    settings = _settings(file)
    docs = Path(os.path.normpath(folder / str(settings.get("docs_dir") or "docs")))
    plugins = _plugins(settings)
    scope = replace(
        scope_of(plugins, settings.get("markdown_extensions")),
        excluded=str(settings.get("exclude_docs") or ""),
        drafts=str(settings.get("draft_docs") or ""),
    )
    return Project(
        config_file=file,
        course=course_at(folder, docs, scope),
        site_dir=Path(str(settings.get("site_dir") or "site")),
        uses_fitbook=any(name == "fitbook" and on.get("enabled", True) for name, on in plugins),
    )


def scope_of(plugins: Sequence[tuple[str, Mapping[str, Any]]], extensions: object) -> Scope:
    """From each plugin's name and options, and the settings of the Markdown extensions."""
    blogs = [on for name, on in plugins if re.fullmatch(r"(\w+/)?blog( #[0-9]+)?", name)]
    folders = [
        str(blog.get("post_dir", "{blog}/posts")).format(blog=blog.get("blog_dir", "blog"))
        for blog in blogs
        if blog.get("enabled", True)
    ]
    return Scope(
        only=str(dict(plugins).get("fitbook", {}).get("only") or ""),
        blog_folders=tuple(f"{posixpath.normpath(folder)}/" for folder in folders),
        draws_mermaid="mermaid" in repr([extensions, *(name for name, _ in plugins)]),
    )


def _settings(file: Path, heirs: tuple[Path, ...] = ()) -> dict[str, Any]:
    try:
        settings = yaml.load(file.read_bytes(), _Loader)
    except (yaml.YAMLError, ValueError) as error:
        line, reason = describe_yaml_error(error)
        raise ProjectError(f"{file.name}:{line}: {reason}") from None
    if not isinstance(settings, dict):
        raise ProjectError(f"{file.name}:1: the file holds no settings")
    if "INHERIT" not in settings:
        return settings
    parent = Path(os.path.normpath(file.parent / str(settings["INHERIT"])))
    if parent in heirs or not parent.is_file():
        raise ProjectError(f"{file.name}:1: cannot inherit from {settings['INHERIT']}")
    return dict(mergedeep.merge(_settings(parent, (*heirs, file)), settings))


def _plugins(settings: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    """Each plugin's name and options, from a list of names and mappings, or from one mapping."""
    listed = settings.get("plugins")
    entries = listed if isinstance(listed, list) else [listed]
    mappings = [entry if isinstance(entry, dict) else {str(entry): {}} for entry in entries]
    return [
        (str(name), options if isinstance(options, dict) else {})
        for mapping in mappings
        for name, options in mapping.items()
    ]


def nearest_project(start: Path) -> Project | None:
    return next(filter(None, map(project_in, (start, *start.parents))), None)
