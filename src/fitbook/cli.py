"""The `fitbook` command."""

import argparse
import gc
import io
import os
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

# Every page's process imports this module again, and `check` should answer in a blink.
# So each command imports what it needs.
if TYPE_CHECKING:
    from fitbook.check.course import Course
    from fitbook.check.verdict import Verdict
    from fitbook.site.project import Project


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe its old code page, which has no ² or ₦.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    gc.set_threshold(100_000)  # reading a course makes many small objects, and frees few
    options = _parser().parse_args(arguments)
    from fitbook.site.project import ProjectError

    try:
        return int(options.command(options))
    except (ProjectError, OSError) as error:
        print(f"fitbook: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="fitbook", description="Build a course whose every number is checked."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    serve = commands.add_parser(
        "serve", help="show the course on this machine, and reload on edits"
    )
    serve.add_argument("-p", "--port", type=int, default=8000, help="default: 8000")
    serve.set_defaults(command=_serve)

    build = commands.add_parser("build", help="check the course and write the site")
    build.add_argument("-d", "--site-dir", type=Path, metavar="DIR", help="default: site")
    build.add_argument("--offline", action="store_true", help="make a folder that opens from disk")
    build.set_defaults(command=_build)

    for name, command, summary in (
        ("check", _check, "report everything stale or broken"),
        ("update", _update, "rewrite stale outputs and values"),
    ):
        subparser = commands.add_parser(name, help=summary)
        subparser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="default: all")
        subparser.add_argument("--no-cache", action="store_true", help="run every page afresh")
        subparser.set_defaults(command=command)

    importer = commands.add_parser("import", help="make a chapter of a Jupyter notebook")
    importer.add_argument("notebook", type=Path, metavar="NOTEBOOK.ipynb")
    importer.add_argument("page", type=Path, metavar="PAGE.md", help="a new file in the docs")
    importer.set_defaults(command=_import)
    return parser


def _progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _site_project() -> "Project":
    from fitbook.site.project import PACKED_COURSE, ProjectError, project_in

    project = project_in(Path.cwd()) or project_in(PACKED_COURSE)
    if project is None:
        raise ProjectError("there is no mkdocs.yml in this folder")
    if not project.uses_fitbook:
        raise ProjectError("mkdocs.yml:1: nothing would be checked; add fitbook under plugins:")
    return project


def _serve(options: argparse.Namespace) -> int:
    from fitbook.site.commands import serve

    return serve(_site_project(), options.port)


def _build(options: argparse.Namespace) -> int:
    from fitbook.site.commands import build

    project = _site_project()
    return build(project, options.site_dir or project.site_dir, offline=options.offline)


def _nearest_course() -> "Course":
    from fitbook.site.project import course_at, nearest_project

    project = nearest_project(Path.cwd())
    return project.course if project else course_at(Path.cwd(), Path.cwd() / "docs")


def _select(paths: Sequence[Path]) -> tuple["Course", list[str]]:
    from fitbook.site.project import ProjectError

    course = _nearest_course()
    pages: list[str] = []
    for path in paths or [course.docs]:
        if not path.exists():
            raise ProjectError(f"{course.name(path)} does not exist")
        found = course.pages(path)
        if not found:
            raise ProjectError(f"{course.name(path)} holds no Markdown page")
        pages += found
    return course, list(dict.fromkeys(pages))


def _verdicts(options: argparse.Namespace) -> tuple["Course", list["Verdict"]]:
    course, pages = _select(options.paths)
    chapters = course.read(pages)
    if options.no_cache:
        course.forget_results(chapters)
    return course, course.check(chapters, _progress)


def _check(options: argparse.Namespace) -> int:
    return _report(_verdicts(options)[1])


def _update(options: argparse.Namespace) -> int:
    return _report(_mended(*_verdicts(options), show_changes=True))


def _import(options: argparse.Namespace) -> int:
    from fitbook.chapter.source import inert
    from fitbook.notebook.importing import import_notebook

    course = _nearest_course()
    notes, page = (
        import_notebook(options.notebook, options.page, course, _progress),
        course.name(options.page),
    )
    print(inert("\n".join([f"Wrote {page}. If mkdocs.yml has a nav, add it there.", *notes])))
    verdicts = _mended(course, course.check(course.read([page]), _progress), show_changes=False)
    if verdicts[0].problems:
        print(f"Left to do, before `fitbook update {page}`:")
    _report(verdicts)
    return 0


def _mended(course: "Course", verdicts: list["Verdict"], *, show_changes: bool) -> list["Verdict"]:
    from fitbook.chapter.source import inert
    from fitbook.check.outputs import difference
    from fitbook.check.repeat import confirmed
    from fitbook.check.update import update
    from fitbook.check.verdict import in_words

    verdicts = confirmed(course, verdicts, _progress)
    done = update(course, verdicts)
    for stale in done.mended if show_changes else ():
        print(inert(f"{stale.place}: updated\n{difference(stale.old, stale.new)}"))
    count = in_words(Counter(update=len(done.mended)), ["update"])
    print(f"Made {count}." if count else "Nothing was updated.", *done.unwritten, sep="\n")
    for verdict in verdicts:
        if verdict.code_failed:
            print(inert(f"{verdict.chapter.path} was left alone: mend its code and fences first."))
    if not (done.mended or done.unwritten):
        return verdicts
    sound = [verdict.chapter.path for verdict in verdicts if not verdict.code_failed]
    return [*course.check(course.read(sound), _progress), *(v for v in verdicts if v.code_failed)]


def _report(verdicts: Sequence["Verdict"]) -> int:
    from fitbook.check.course import problems_by_page
    from fitbook.check.verdict import in_order, in_words

    problems = in_order(
        problem for found in problems_by_page(verdicts).values() for problem in found
    )
    for problem in problems:
        print(problem)
        if os.environ.get("GITHUB_ACTIONS") == "true":
            print(problem.annotation())
    counts: Counter[str] = sum((verdict.counts() for verdict in verdicts), Counter())
    counts["problem"] = len(problems)
    checked = in_words(counts, [noun for noun in counts if noun not in ("given", "problem")])
    given = f"; {counts['given']:,} marked as given" if counts["given"] else ""
    print(f"Checked {checked}{given}. Found {in_words(counts, ['problem']) or 'no problems'}.")
    return 1 if problems else 0
