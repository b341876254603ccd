import os
import shutil
import signal
import socket
import subprocess
import sys

import psutil
import pytest
from support import ROOT, block, free_port, snapshot, unavailable, wait_until

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")


def test_check_takes_files_and_folders(sandbox):
    sandbox.write("docs/good/a.md", "Fine.")
    sandbox.write("docs/bad.md", "It is 0.77.")
    assert sandbox.run("fitbook", "check", "docs/good").returncode == 0
    assert sandbox.run("fitbook", "check", "docs/good/a.md", "docs/bad.md").returncode == 1


@pytest.mark.parametrize(
    ("path", "words"), [("docs/no.md", "does not exist"), ("mkdocs.yml", "no Markdown")]
)
def test_a_path_that_checks_nothing_is_an_error(sandbox, path, words):
    done = sandbox.run("fitbook", "check", path)
    assert (done.returncode, words in done.stdout) == (2, True)


def test_a_broken_configuration_names_its_line(sandbox):
    sandbox.write("mkdocs.yml", "site_name: Test\nplugins: [fitbook\nnav: x: y\n")
    assert sandbox.run("fitbook", "build").stdout.startswith("fitbook: mkdocs.yml:3: ")


def test_update_prints_old_and_new_and_fails_on_what_it_cannot_mend(sandbox):
    sandbox.write("docs/index.md", block("x = 0.94") + "0.50<!--= x --> is big.<!--? x > 1 -->\n")
    done = sandbox.run("fitbook", "update")
    assert "- 0.50\n    + 0.94" in done.stdout
    assert "is False" in done.stdout
    assert done.returncode == 1


def test_problems_become_annotations_on_github(sandbox):
    sandbox.write("docs/a,b.md", block("print('100%')"))
    output = sandbox.run("fitbook", "check", env={"GITHUB_ACTIONS": "true"}).stdout
    assert "::error file=docs/a%2Cb.md,line=1::missing output" in output
    assert "%0A    + 100%25\n" in output


def test_symbols_survive_the_c_locale(sandbox):
    page = block("print('R² ₦')", output="old") + "R² costs ₦5.\n"
    sandbox.write("docs/index.md", b"\xef\xbb\xbf" + page.replace("\n", "\r\n").encode())
    ascii_only = {"LANG": "C", "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    ascii_only["PYTHONIOENCODING"] = ""
    assert sandbox.run("fitbook", "update", env=ascii_only).returncode == 0
    sandbox.build(env=ascii_only)
    assert "<samp>R² ₦</samp>" in sandbox.read("site/index.html")


def test_two_cold_builds_are_byte_identical(sandbox):
    code = """
        import matplotlib.pyplot as plt, numpy as np
        print({"a", "b", "c", "d", "e"})
        plt.plot([1, 2]); plt.show()
        plt.scatter(*np.random.default_rng(0).normal(size=(2, 3000))); plt.show()
    """
    sandbox.update("---\nlab: true\n---\n# Lab\n\n$x^2$\n\n" + block(code, 'alt="Dots"'))
    builds = []
    for _ in range(2):
        shutil.rmtree(sandbox.root / ".cache")
        builds.append(snapshot(sandbox.build(env={"SOURCE_DATE_EPOCH": "1800000000"})))
    assert builds[0] == builds[1]
    assert {name.rpartition(".")[2] for name in builds[0] if "figures/" in name} == {"svg", "webp"}


def test_two_runs_at_once_agree(sandbox):
    for page in "abc":
        sandbox.write(f"docs/{page}.md", block("print(2)", output="1"))
    runs = [sandbox.start("fitbook", "update") for _ in range(2)]
    assert not any("Traceback" in run.communicate()[0] for run in runs)
    assert {sandbox.read(f"docs/{page}.md") for page in "abc"} == {block("print(2)", output="2")}
    assert sandbox.problems() == []


def test_a_long_run_shows_progress(sandbox):
    sandbox.write("docs/slow.md", block("import time\ntime.sleep(2.5)"))
    assert "Ran 0 of 1 pages; now docs/slow.md" in sandbox.run("fitbook", "check").stdout


@posix_only
@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGKILL"])
@pytest.mark.parametrize("command", ["update", "build", "serve"])
def test_an_interrupted_run_leaves_nothing_behind(sandbox, tmp_path, how, command):
    mark = tmp_path / "pid"
    page = block(
        f"""
        import os, pathlib
        pathlib.Path({str(mark)!r}).write_text(str(os.getpid()))
        while True: pass
    """
    )
    sandbox.write("docs/index.md", page)
    port = ["--port", str(free_port())] if command == "serve" else []
    (scratch := tmp_path / "scratch").mkdir()
    run = sandbox.start(
        "fitbook", command, *port, env={"TMPDIR": str(scratch)}, start_new_session=True
    )
    worker = psutil.Process(int(wait_until(lambda: mark.exists() and mark.read_text())))
    os.killpg(run.pid, getattr(signal, how))
    assert "Traceback" not in run.communicate(timeout=60)[0]
    wait_until(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
    assert sandbox.read() == page
    assert how == "SIGKILL" or [*scratch.iterdir(), *sandbox.root.glob("site")] == []


def test_the_wheel_carries_the_course(tmp_path):
    uv = shutil.which("uv") or os.environ.get("UV") or unavailable("uv is not on the PATH")
    subprocess.run([uv, "build", "--quiet", "--wheel", "-o", tmp_path, ROOT], check=True)
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), tmp_path / "installed", "zip")
    packed = tmp_path / "installed/fitbook/course"
    for folder in ("docs", "data", "snippets"):
        assert snapshot(packed / folder) == snapshot(ROOT / folder)
    # Reuse the checkout's results: they are keyed by content, so they hold for the copy too.
    (tmp_path / "elsewhere").mkdir()
    if (ROOT / ".cache").exists():
        shutil.copytree(ROOT / ".cache", tmp_path / "elsewhere/.cache")
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    command = [sys.executable, "-m", "fitbook", "build"]
    subprocess.run(command, cwd=tmp_path / "elsewhere", env=environment, check=True)
    page = tmp_path / "elsewhere/site/fit-scale-test/polynomial-regression/index.html"
    assert "88.87" in page.read_text(encoding="utf-8")
    assert not (packed / ".cache").exists()


def test_serve_says_at_once_that_its_port_is_taken(sandbox):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = sandbox.run("fitbook", "serve", "--port", str(taken.getsockname()[1]))
    assert (done.returncode, "choose another with --port" in done.stdout) == (2, True)


@pytest.mark.parametrize("command", ["check", "update", "build"])
def test_no_line_of_a_message_is_a_command_to_github(sandbox, command):
    words = "a\n::add-mask::b\n ##[error]c"
    sandbox.write("docs/a.md", block(f"raise ValueError({words!r})"))
    sandbox.write("docs/b.md", block(f"print({words!r})"))
    output = sandbox.run("fitbook", command, env={"GITHUB_ACTIONS": "true"}).stdout
    lines = [line.strip() for line in output.splitlines() if not line.startswith("::error file=")]
    assert any("add-mask" in line for line in lines)
    assert [line for line in lines if line.startswith("::") or "##[" in line] == []


def test_piped_output_is_utf_8(sandbox):
    sandbox.write("docs/index.md", block("print('R² ₦')"))
    assert "R² ₦" in sandbox.run("fitbook", "check", env={"PYTHONIOENCODING": "cp1252"}).stdout


def test_check_can_ignore_the_cache(sandbox):
    sandbox.write("docs/index.md", block("import os\nprint(os.environ['N'])", output="1"))
    runs = [("1", []), ("2", []), ("2", ["--no-cache"])]
    statuses = [sandbox.run("fitbook", "check", *how, env={"N": n}).returncode for n, how in runs]
    assert statuses == [0, 0, 1]
