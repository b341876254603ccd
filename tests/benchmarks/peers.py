"""Time Fitbook beside its fastest peers on the same lessons, interleaved, and print median ratios.

Run it with: uv run python tests/benchmarks/peers.py
"""

import argparse
import itertools
import os
import re
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import lessons

from fitbook.notebook.downloads import library_versions

PEERS = [
    "zensical==0.1.6",
    "markdown-exec==1.14.1",
    "mkdocs-material==9.8.3",
    "mkdocs<2",
    "sphinx-gallery==0.22.1",
    "pytest-markdown-docs==0.9.2",
]
PEER_ENVIRONMENT = Path(__file__).parents[2] / ".venv" / "peers"
ENVIRONMENT = os.environ | {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MPLBACKEND": "agg",
}
edits = itertools.count(1)


class Tool:
    page = "page3"  # the one that is edited

    def __init__(self, name, folder, programs, build):
        self.name, self.folder, self.programs, self.build_command = name, folder, programs, build

    def command(self, line):
        program, *arguments = line.split()
        return [shutil.which(program, path=self.programs), *arguments]

    def run(self, *lines):
        start = time.perf_counter()
        for line in lines:
            done = subprocess.run(
                self.command(line), cwd=self.folder, env=ENVIRONMENT, capture_output=True
            )
            if done.returncode:
                sys.exit(f"{line} failed:\n{done.stdout.decode()}{done.stderr.decode()}")
        return time.perf_counter() - start

    def cold(self, *then):
        for made in (".cache", "site", "source/built"):
            shutil.rmtree(self.folder / made, ignore_errors=True)
        return self.run(self.build_command, *then)

    def edit(self, kind):
        file, mark = self.folder / f"docs/{self.page}.md", f"{kind}_edit_{next(edits)}"
        file.write_text(re.sub(rf"{kind}_edit_\d+", mark, file.read_text("utf-8")), "utf-8")
        return mark

    def rebuild(self, kind):
        mark = self.edit(kind)
        seconds = self.run(self.build_command)
        assert mark in (self.folder / f"site/{self.page}/index.html").read_text("utf-8")
        return seconds

    def serve(self, stack, line):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        server = subprocess.Popen(
            self.command(f"{line}{self.port}"), cwd=self.folder, env=ENVIRONMENT, **quiet
        )
        stack.callback(server.terminate)
        self.wait_for("prose_edit")
        self.save("code")  # the first one pays for imports, in both tools

    def wait_for(self, mark):
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline:
            with (
                suppress(OSError),
                urllib.request.urlopen(f"http://127.0.0.1:{self.port}/{self.page}/") as page,
            ):
                if mark.encode() in page.read():
                    return
            time.sleep(0.01)
        sys.exit(f"{self.name} never showed {mark}")

    def save(self, kind):
        time.sleep(2)  # let both servers fall idle
        start = time.perf_counter()
        self.wait_for(self.edit(kind))
        return time.perf_counter() - start


def install_peers():
    uv = os.environ.get("UV", "uv")
    pins = [f"{name}=={version}" for name, version in library_versions().items()]
    subprocess.run(
        [uv, "venv", "-q", "--allow-existing", "-p", sys.executable, PEER_ENVIRONMENT], check=True
    )
    install = [uv, "pip", "install", "-q", "--compile-bytecode", "-p", PEER_ENVIRONMENT]
    subprocess.run([*install, *PEERS, *pins], check=True)
    return PEER_ENVIRONMENT / Path(sys.executable).parent.name


def compare(case, ours, peer, theirs, rounds):
    pairs = [(ours(), theirs()) for _ in range(rounds)]
    mine, other = (statistics.median(times) for times in zip(*pairs, strict=True))
    ratio = statistics.median(b / a for a, b in pairs)
    print(f"| {case} | {mine:.2f} s | {peer}: {other:.2f} s | {ratio:.1f}× |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=24)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", default="", help="time only the cases whose name holds this")
    options = parser.parse_args()
    peers = install_peers()

    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:

        def tool(name, write, programs, build):
            write(Path(scratch, name), options.pages)
            return Tool(name, Path(scratch, name), programs, build)

        ours = tool("Fitbook", lessons.fitbook, Path(sys.executable).parent, "fitbook build")
        zensical = tool("Zensical", lessons.markdown_exec, peers, "zensical build")
        stock = tool("markdown-exec", lessons.markdown_exec, peers, "mkdocs build")
        gallery = tool("Sphinx-Gallery", lessons.sphinx_gallery, peers, "sphinx-build source site")
        ours.run("fitbook update", "fitbook build")
        zensical.run("zensical build")

        def case(name, mine, peer, theirs):
            if options.only.lower() in name.lower():
                compare(name, mine, peer, theirs, options.rounds)

        print("| Case | Fitbook | Peer | Fitbook is faster by |\n|---|--:|---|--:|")
        for peer in (gallery, zensical):
            case("Cold build", ours.cold, peer.name, peer.cold)
        case(
            "Cold build and check",
            lambda: ours.cold("fitbook check"),
            "markdown-exec, then pytest-markdown-docs",
            lambda: stock.cold("pytest --markdown-docs tested"),
        )
        for kind in ("prose", "code"):
            mine, theirs = (partial(t.rebuild, kind) for t in (ours, zensical))
            case(f"Build after a {kind} edit", mine, "Zensical", theirs)
        unchanged = partial(ours.run, "fitbook check"), partial(zensical.run, "zensical build")
        case("Check, nothing changed", unchanged[0], "Zensical's build", unchanged[1])
        ours.serve(stack, "fitbook serve --port ")
        zensical.serve(stack, "zensical serve -a 127.0.0.1:")
        for kind in ("prose", "code"):
            mine, theirs = (partial(t.save, kind) for t in (ours, zensical))
            case(f"Save to served page, {kind}", mine, "Zensical", theirs)


if __name__ == "__main__":
    main()
