import shutil
import sys
import urllib.request
from contextlib import contextmanager, suppress

import psutil
import pytest
from support import CONFIG, block, free_port, wait_until

CODE = """
    from pathlib import Path
    --8<-- "snippets/add.py"
    print(int(Path("data/n").read_text()) + add)
"""


@contextmanager
def serving(sandbox, program="fitbook"):
    port, log = free_port(), sandbox.root.parent / "log"
    address = ["--port", str(port)] if program == "fitbook" else ["-a", f"127.0.0.1:{port}"]

    def get(path=""):
        with (
            suppress(OSError),
            urllib.request.urlopen(f"http://127.0.0.1:{port}/{path}", timeout=30) as page,
        ):
            return page.read().decode()
        return ""

    with log.open("w") as file:
        launcher = psutil.Process(sandbox.start(program, "serve", *address, stdout=file).pid)
        try:
            wait_until(get)
            # On Windows, a virtual environment's python.exe only starts the real one.
            yield get, log, [launcher, *launcher.children(recursive=True)]
        finally:
            for process in [*launcher.children(recursive=True), launcher]:
                with suppress(psutil.NoSuchProcess):
                    process.terminate()
            launcher.wait()


@pytest.fixture(params=["fitbook", "mkdocs"])
def served(request, sandbox):
    sandbox.write("mkdocs.yml", CONFIG.replace("[fitbook]", "[search, fitbook]"))
    sandbox.write("data/n", "1")
    sandbox.write("snippets/add.py", "add = 1")
    sandbox.write(
        "docs/index.md", "# Home\n\n## Part\n\nFirst words.\n\n" + block(CODE, output="2")
    )
    sandbox.write("docs/other.md", "# Other\n\n[Back](index.md#part)\n")
    with serving(sandbox, request.param) as server:
        yield server


def test_the_server_listens_on_loopback_alone(sandbox):
    sandbox.write("docs/index.md", "Text.")
    with serving(sandbox) as (_, _, family):
        sockets = [c for process in family for c in process.net_connections()]
        assert {c.laddr.ip for c in sockets if c.status == "LISTEN"} == {"127.0.0.1"}


def test_edits_reload_and_problems_show(sandbox, served):
    get, log, _ = served

    def edit(name, old, new, path, wanted):
        sandbox.write(name, sandbox.read(name).replace(old, new))
        wait_until(lambda: wanted in get(path))

    edit("docs/index.md", "First", "Second", "", "Second words")
    index = wait_until(lambda: "Second" in (text := get("search/search_index.json")) and text)
    assert "First" not in index
    assert "Other" in index

    edit("data/n", "1", "5", "", "docs/index.md:13: stale output")
    assert "docs/index.md:13: stale output" in log.read_text(encoding="utf-8")
    edit("snippets/add.py", "1", "2", "", "<samp>7</samp>")
    edit("docs/index.md", "\n2\n", "\n7\n", "", "Second words")
    wait_until(lambda: "would fail the build" not in get() and get())
    edit("docs/index.md", "print(", "1 / 0; print(", "", "ZeroDivisionError")

    # Edits that show on another page.
    edit("docs/index.md", "## Part", "## Piece", "other/", "has no anchor #part")
    edit("docs/index.md", "# Home", "# Start", "other/", "Start")
    sandbox.write("docs/new.md", b"# Caf\xe9")
    wait_until(lambda: "not UTF-8" in get("new/"))
    assert "Traceback" not in log.read_text(encoding="utf-8")


def test_folders_that_are_made_anew_are_still_watched(sandbox):
    def write(value):
        sandbox.write("data/n", value)
        sandbox.write("docs/index.md", f"Word {value}\n\n" + block("print(open('data/n').read())"))

    write("a")
    with serving(sandbox) as (get, _, _):
        for folder in ("data", "docs"):  # as git does on a change of branch
            shutil.rmtree(sandbox.root / folder)
        write("b")
        wait_until(lambda: "<samp>b</samp>" in get())
        sandbox.write("data/n", "c")
        wait_until(lambda: "<samp>c</samp>" in get())
        sandbox.write("docs/index.md", "Word d")
        wait_until(lambda: "Word d" in get())


def test_an_edit_saved_during_the_first_build_shows(sandbox):
    page = sandbox.write("docs/other.md", "First")
    sandbox.write("docs/index.md", block(f"open({str(page)!r}, 'w').write('Second');"))
    with serving(sandbox) as (get, _, _):
        wait_until(lambda: "Second" in get("other/"))


@pytest.mark.skipif(sys.platform == "win32", reason="links need special rights")
def test_an_edit_to_a_linked_page_shows(sandbox):
    page = sandbox.write("README.md", "First")
    (sandbox.root / "docs/index.md").symlink_to(page)
    with serving(sandbox) as (get, _, _):
        page.write_text("Second")
        wait_until(lambda: "Second" in get())


INTERRUPTED_TWICE = """
import sys
from mkdocs.livereload import LiveReloadServer
from fitbook.cli import main

def interrupt(*_):
    raise KeyboardInterrupt

LiveReloadServer._build_loop = LiveReloadServer.shutdown = interrupt
sys.exit(main())
"""


def test_a_second_interrupt_does_not_leave_the_server_running(sandbox):
    sandbox.write("docs/index.md", "Text.")
    sandbox.write("twice.py", INTERRUPTED_TWICE)
    server = sandbox.start("twice", "serve", "--port", str(free_port()))
    try:
        assert "Shutting down" in server.communicate(timeout=120)[0]
    finally:
        server.kill()
