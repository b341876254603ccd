"""`fitbook build` and `fitbook serve`."""

import logging
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fitbook.run.processes import tidy_ending
from fitbook.site.project import Project, ProjectError
from fitbook.site.publish import publish, refuse_a_strangers_folder, workshop_in


def build(project: Project, site_dir: Path, *, offline: bool = False) -> int:
    """Build aside and move the files in at the end, so a failure keeps the last good site."""
    site_dir = site_dir.resolve()
    _refuse_the_courses_folders(site_dir, project)
    refuse_a_strangers_folder(site_dir)
    project.course.start_early()
    with tidy_ending(), workshop_in(site_dir) as workshop:
        if not _build_into(workshop / "new", project, offline):
            return 1
        publish(workshop / "new", site_dir)
    print(f"Built the site in {site_dir}", file=sys.stderr)
    return 0


def serve(project: Project, port: int) -> int:
    try:  # now, and not after a first build that may take a minute
        socket.create_server(("127.0.0.1", port)).close()
    except (OSError, OverflowError):
        raise ProjectError(f"port {port} is not free; choose another with --port") from None
    print(f"The course will be at http://127.0.0.1:{port}/ once its code has run.", file=sys.stderr)
    project.course.start_early()
    with tidy_ending(), _mkdocs_messages() as failures:
        from mkdocs.commands.serve import serve as mkdocs_serve

        mkdocs_serve(str(project.config_file), dev_addr=f"127.0.0.1:{port}")
    return len(failures)


def _refuse_the_courses_folders(site_dir: Path, project: Project) -> None:
    course = project.course
    sources = [course.docs, course.root / "data", course.root / "snippets"]
    if any(site_dir.is_relative_to(path.resolve()) for path in sources) or any(
        path.resolve().is_relative_to(site_dir) for path in (*sources, Path.cwd())
    ):
        raise ProjectError(
            f"building in {site_dir} would overwrite the course; choose another folder"
        )


def _build_into(folder: Path, project: Project, offline: bool) -> bool:
    with _mkdocs_messages() as failures:
        from mkdocs.commands.build import build as mkdocs_build
        from mkdocs.config import load_config

        config = load_config(str(project.config_file), site_dir=str(folder))
        if offline:  # not Material's offline plugin, which loads a script from another host
            config.use_directory_urls, config.site_url = False, None
        config.plugins.on_startup(command="build", dirty=False)
        try:
            mkdocs_build(config)
        finally:
            config.plugins.on_shutdown()
    return not failures


@contextmanager
def _mkdocs_messages() -> Iterator[list[Exception]]:
    """Show MkDocs' log and its errors as its own command would, without a traceback."""
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")  # a notice for maintainers, not learners
    from mkdocs.exceptions import MkDocsException

    logger, handler = logging.getLogger("mkdocs"), logging.StreamHandler()
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    failures: list[Exception] = []
    try:
        yield failures
    except MkDocsException as error:
        print(error.message, file=sys.stderr)
        failures.append(error)
    finally:
        logger.removeHandler(handler)
