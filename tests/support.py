"""A throw-away course for tests, and ways to run each interface on it."""

import os
import re
import socket
import subprocess
import sys
import time
from pathlib import Path
from textwrap import dedent

import markdown
import pytest

from fitbook.check.repeat import confirmed
from fitbook.check.update import update
from fitbook.render.extension import REQUIRED_EXTENSIONS, PageExtension
from fitbook.render.page import prepare
from fitbook.site.project import course_at, project_in

ROOT = Path(__file__).parents[1]
CONFIG = "site_name: Test\ntheme: {name: material, font: false}\nplugins: [fitbook]\n"


def block(code, options="", output=None):
    text = f"```python{f' {{ {options} }}' if options else ''}\n{dedent(code).strip()}\n```\n\n"
    return text if output is None else f"{text}```output\n{output}\n```\n\n"


def unavailable(reason):
    """A missing tool skips a test on a contributor's machine, and fails it in CI."""
    if os.environ.get("FITBOOK_NO_SKIPS"):
        pytest.fail(reason)
    pytest.skip(reason)


def html_of(verdict, cache):
    """A page's article, without the cost of a build."""
    prepared, extension = prepare(verdict, "./", cache), PageExtension()
    extension.stash = prepared.stash
    extensions = [*REQUIRED_EXTENSIONS, "tables", extension]
    return markdown.markdown(prepared.markdown, extensions=extensions)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)
    return result


class Sandbox:
    def __init__(self, root, config=CONFIG):
        self.root = root
        self.write("mkdocs.yml", config)
        (root / "docs").mkdir(exist_ok=True)

    @property
    def course(self):
        return project_in(self.root).course

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def read(self, name="docs/index.md"):
        return (self.root / name).read_bytes().decode()

    def chapter(self, text):
        self.write("docs/index.md", text)
        return self.course.read(["docs/index.md"])[0]

    def verdicts(self, text=None):
        if text is not None:
            self.write("docs/index.md", text)
        return self.course.check(self.course.read(self.course.pages()), lambda _: None)

    def problems(self, text=None):
        return [str(problem) for verdict in self.verdicts(text) for problem in verdict.problems]

    def update(self, text=None):
        verdicts = confirmed(self.course, self.verdicts(text), lambda _: None)
        return update(self.course, verdicts).mended

    def start(self, module, *arguments, env=None, **options):
        environment = {
            **os.environ,
            "GITHUB_ACTIONS": "",
            "PYTHONIOENCODING": "utf-8",
            **(env or {}),
        }
        return subprocess.Popen(
            [sys.executable, "-m", module, *arguments],
            cwd=self.root,
            env=environment,
            encoding="utf-8",
            **{"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, **options},
        )

    def run(self, module, *arguments, env=None):
        process = self.start(module, *arguments, env=env)
        output, _ = process.communicate(timeout=900)
        return subprocess.CompletedProcess(process.args, process.returncode, output)

    def build(self, *arguments, env=None):
        done = self.run("fitbook", "build", *arguments, env=env)
        assert done.returncode == 0, done.stdout
        return self.root / "site"


def snapshot(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


def address(page):
    return re.sub(r"(^|/)index/$", r"\1", f"{page}/")


_course = course_at(ROOT, ROOT / "docs")
CHAPTERS = {
    c.path.removeprefix("docs/").removesuffix(".md"): c for c in _course.read(_course.pages())
}
