"""What a build removes from its folder, and what it puts there."""

import zipfile
from pathlib import Path

import pytest
from support import block, snapshot

from fitbook.site.project import ProjectError
from fitbook.site.publish import publish, workshop_in


def test_a_failed_build_keeps_the_last_good_site(sandbox):
    sandbox.write("docs/index.md", "Good.")
    good = snapshot(sandbox.build())
    sandbox.write("docs/index.md", "[Bad](gone.md).")
    assert sandbox.run("fitbook", "build").returncode == 1
    assert snapshot(sandbox.root / "site") == good
    assert not list(sandbox.root.glob("site/.*"))


@pytest.mark.parametrize("target", [".", "docs", "docs/out", "notes", "notes/thesis.txt"])
def test_build_never_replaces_what_is_not_a_site(sandbox, target):
    sandbox.write("docs/index.md", "Good.")
    sandbox.write("notes/thesis.txt", "years of work")
    sandbox.write("notes/sitemap.xml.gz", "any tool writes one")
    before = snapshot(sandbox.root)
    assert sandbox.run("fitbook", "build", "-d", target).returncode == 2
    assert snapshot(sandbox.root) == before


@pytest.mark.parametrize("first", ["fitbook", "mkdocs"])
def test_only_our_own_files_are_removed(sandbox, first):
    sandbox.write("docs/index.md", "Good.")
    old = sandbox.write("docs/old/page.md", "Old.")
    assert sandbox.run(first, "build").returncode == 0
    added = {
        "CNAME": b"example.org",
        "slides/one.html": b"Mine",
        "assets/a.png": b"",
        ".git/b": b"",
    }
    for name, content in added.items():
        sandbox.write(f"site/{name}", content)
    site = sandbox.build()
    site.chmod(0o750)
    folder = site.stat()
    old.unlink()
    assert added.items() <= snapshot(sandbox.build()).items()
    assert not (site / "old").exists()
    assert (site.stat().st_ino, site.stat().st_mode) == (folder.st_ino, folder.st_mode)


def test_an_added_file_is_never_overwritten(sandbox):
    sandbox.write("docs/index.md", "Good.")
    sandbox.build()
    sandbox.write("site/slides/index.html", "Mine")
    before = snapshot(sandbox.root / "site")
    sandbox.write("docs/slides.md", "Slides.")
    done = sandbox.run("fitbook", "build")
    assert (done.returncode, "index.html is not ours" in done.stdout) == (2, True)
    assert snapshot(sandbox.root / "site") == before


def build_of(site, files):
    with workshop_in(site) as workshop:
        for name, text in {"assets/fitbook/a.js": "", **files}.items():
            (workshop / "new" / name).parent.mkdir(parents=True, exist_ok=True)
            (workshop / "new" / name).write_text(text)
        publish(workshop / "new", site)


def test_a_file_that_cannot_be_replaced_leaves_the_last_good_site(tmp_path, monkeypatch):
    build_of(tmp_path, {"a.css": "old", "gone.css": "old", "held.html": "old"})
    before, rename = snapshot(tmp_path), Path.rename

    def rename_unless_held(source, target):
        if source == tmp_path / "held.html":
            raise PermissionError(13, "In use", str(source))
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", rename_unless_held)
    with pytest.raises(ProjectError, match=r"held\.html: In use; close any program"):
        build_of(tmp_path, {"a.css": "new", "b.css": "new", "held.html": "new"})
    assert snapshot(tmp_path) == before


def test_the_list_of_files_cannot_reach_outside_the_site(tmp_path):
    site, thesis = tmp_path / "site", tmp_path / "thesis"
    thesis.write_text("years of work")
    build_of(site, {})
    (site / "assets/fitbook/files.txt").write_text(f"../thesis\n{thesis}\nassets/fitbook/a.js")
    build_of(site, {})
    assert thesis.exists()


def unpacked(site):
    """Every published byte, with each zip opened."""
    for path in filter(Path.is_file, site.rglob("*")):
        yield path.relative_to(site).as_posix(), path.read_bytes()
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                yield from ((name, archive.read(name)) for name in archive.namelist())


def test_only_the_files_that_visible_code_reads_are_published(sandbox):
    for name in (".git/config", ".ipynb_checkpoints/a.csv", "unused.csv", "key.csv", "NOTES.md"):
        sandbox.write(f"data/{name}", "a secret")
    for name in ("data/a.csv", "data/b.csv", "data/SOURCES.md", "snippets/helper.py"):
        sandbox.write(name, "n = 1")
    reads = "import pathlib\nfor n in '{}':\n    pathlib.Path('data', n + '.csv').read_text()"
    sandbox.write("docs/a.md", block(reads.format("a")) + block("open('data/key.csv');", "hide"))
    sandbox.write("docs/b.md", block(reads.format("b")) + block("import snippets.helper"))
    site = sandbox.build()
    assert [name for name, content in unpacked(site) if b"a secret" in content] == []

    def sent_to(page):
        html = (site / page / "index.html").read_text(encoding="utf-8")
        zips = [path for path in (site / "assets/files").iterdir() if path.name in html]
        return {name for path in zips for name in zipfile.ZipFile(path).namelist()}

    assert (sent_to("a"), sent_to("b")) == ({"data/a.csv"}, {"data/b.csv", "snippets/helper.py"})
    download = zipfile.ZipFile(site / "downloads/a.zip").namelist()
    assert download == ["a.ipynb", "data/a.csv", "data/SOURCES.md"]


def test_a_table_saved_during_a_build_is_not_published_beside_old_numbers(sandbox):
    table = sandbox.write("data/n", "41")
    save = block(f"open({str(table)!r}, 'w').write('99');", "hide")
    sandbox.write("docs/index.md", block("print(open('data/n').read())", output="41") + save)
    done = sandbox.run("fitbook", "build")
    assert (done.returncode, "data/n changed after the pages had read it" in done.stdout) == (
        1,
        True,
    )
    assert not (sandbox.root / "site").exists()


def test_a_dirty_build_keeps_no_old_figure(sandbox):
    code = "import matplotlib.pyplot as plt\nplt.plot([0, int(open('data/n').read())]);"
    sandbox.write("docs/index.md", block(code, 'hide alt="A line"'))
    pages = []
    for value in "12":
        sandbox.write("data/n", value)
        assert sandbox.run("mkdocs", "build", "--dirty").returncode == 0
        pages.append(sandbox.read("site/index.html"))
    assert pages[0] != pages[1]


def test_from_disk_a_notebook_comes_as_a_zip(sandbox):
    sandbox.write("docs/index.md", block("x = 1"))
    sandbox.build("--offline")
    assert 'href="downloads/index.zip"' in sandbox.read("site/index.html")
