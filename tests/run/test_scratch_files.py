"""A page's later blocks see the files that they would see in the browser."""

from support import block

SPOIL = """
    Path("kept.txt").write_text("spoilt")
    Path("old/lost.txt").unlink()
    Path("old").rmdir()
    Path("new/deep").mkdir(parents=True)
    Path("new/deep/answer.txt").touch()
    done = 1
"""
PAGE = f"""
{
    block('''
    from pathlib import Path
    Path("old").mkdir()
    Path("old/lost.txt").touch()
    Path("kept.txt").write_text("kept");
''')
}
/// exercise | spoil
{block("done = ...", 'check="done"')}
//// hint
Do it.
////

//// solution
{block(SPOIL)}
The text sees what it wrote.<!--? Path("new/deep/answer.txt").exists() -->
////
///

The page does not.<!--? not Path("new").exists() and Path("old/lost.txt").exists() -->
Its own file is as it was.<!--? Path("kept.txt").read_text() == "kept" -->
"""


def test_a_solution_leaves_no_file_made_changed_or_removed(sandbox):
    assert sandbox.problems(PAGE) == []
