"""Seeded properties of the parser and of `update`."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import block

from fitbook.check.stale import Stale
from fitbook.check.update import update
from fitbook.check.verdict import judge
from fitbook.kernel.records import Claimed, Outcome
from fitbook.notebook.export import notebook_cells
from fitbook.render.page import prepare

quick = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=200,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
PIECES = [
    *("\n", "\n\n", "\r\n", "    ", "\t", "> ", "- ", "1. ", "---\n", "!!! note\n", "|", "\\"),
    *("```", "```python\n", "```output\n", "```\n", "~~~", '```python { check="x" }\n', "`"),
    *("<!--", "-->", "<!--= x -->", "<!--? x -->", "<!--key x -->", "<!-- given -->"),
    *("$", "$$", "**", "_", "^", "{", "}", "[", "](a.md)", "0.94", "1,000", "−2", "%", "1e999"),
    *("/// choose-one | a\n", "/// number | b\n", "/// exercise | c\n", "//// hint\n", "///\n"),
    *("- [x] ", "- [ ] ", "Answer: 1<!--= x --> ± 1\n", '--8<-- "', "timeout: ", "x = 1\n"),
]
any_text = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map("".join)


@quick
@given(text=any_text)
def test_any_text_gives_a_page_or_located_problems(sandbox, text):
    chapter = sandbox.chapter(text)
    for problem in chapter.problems:
        assert problem.place.path == "docs/index.md"
        assert 1 <= problem.place.line <= len(chapter.source.lines)
    verdict = judge(chapter, {})
    assert isinstance(prepare(verdict, "./", sandbox.course.cache).markdown, str)
    assert all(text for _, text in notebook_cells(verdict, lambda _: None))


def verdict_with(sandbox, values):
    (chapter,) = sandbox.course.read(["docs/index.md"])
    outcomes = [Outcome(claimed=Claimed(value, str(value))) for value in values]
    return judge(chapter, dict(zip(chapter.claims, outcomes, strict=True)))


FORMS = ["{:.2f}", "**{:.0f}**", "${:,.1f}", "{:.2e}", "$y = {:.3f}$"]
numbers = st.floats(-1e9, 1e9)


@quick
@given(
    claims=st.lists(
        st.tuples(st.sampled_from(FORMS), numbers, st.none() | numbers), min_size=1, max_size=6
    ),
    ending=st.sampled_from(["\n", "\r\n"]),
)
def test_update_is_idempotent_and_changes_only_stale_values(sandbox, claims, ending):
    lines = [f"Née {form.format(abs(old))}<!--= x -->  " for form, old, _ in claims]
    values = [abs(old) if new is None else new for _, old, new in claims]
    sandbox.write("docs/index.md", ending.join(lines))
    before = verdict_with(sandbox, values)
    stale = {problem.place.line for problem in before.problems if isinstance(problem, Stale)}
    too_small = [problem for problem in before.problems if "read as zero" in problem.message]
    update(sandbox.course, [before])

    after = sandbox.read().split(ending)
    assert {
        n for n, pair in enumerate(zip(lines, after, strict=True), 1) if pair[0] != pair[1]
    } == stale
    assert all(claims[line - 1][2] is not None for line in stale)
    assert verdict_with(sandbox, values).problems == tuple(too_small)


@pytest.mark.parametrize("piece", ["`", "$", "[", "<!--", "**a", "1,", "> ", "\n", "$a ", "` ``"])
def test_a_long_run_of_one_piece_is_read_to_its_end(sandbox, piece):
    chapter = sandbox.chapter("Text " + piece * 20_000 + "\n\n" + block("x = 1"))
    assert [found.code for found in chapter.blocks] == ["x = 1"]
