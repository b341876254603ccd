"""Each recipe of the cheat sheet works when pasted into an empty file."""

import shutil

from support import CHAPTERS, ROOT, Sandbox


def test_pytest_markdown_docs_runs_each_recipe_alone(tmp_path):
    shutil.copy(ROOT / "docs/reference/cheat-sheet.md", tmp_path)
    shutil.copytree(ROOT / "data", tmp_path / "data")
    alone = ["--markdown-docs", "-p", "no:fitbook", "cheat-sheet.md"]
    done = Sandbox(tmp_path).run("pytest", *alone, env={"MPLBACKEND": "agg"})
    assert done.returncode == 0, done.stdout
    assert f" {len(CHAPTERS['reference/cheat-sheet'].blocks)} passed" in done.stdout
