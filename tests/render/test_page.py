"""What a built page holds, before any script runs."""

import io
import zipfile

import pytest
from bs4 import BeautifulSoup
from packaging.requirements import Requirement
from support import CONFIG, Sandbox, block

from fitbook.render.cells import stored_key

HOSTILE = "<script>alert(1)</script> <class 'int'> &amp; $x$ **b** \ue0000\ue001\n```"
PAGE = f"""# Title

{block("import pandas as pd; x = 0.9432")}
## Score 0.94<!--= x -->

It is **94%**<!--= x --> or **94**%<!--= x -->, named `(1,)`<!--= (int(x) + 1,) -->, and it
<!--? x < 1 --> goes on. Prices: \\$5 and $9. A model, and a model again.

| Cell | Next |
|---|---|
| 1<!--= len({{x}} | {{x}}) --> | after |

$$R^2 = 0.94$$<!--= x -->

{block(f"print({HOSTILE!r})")}
{block("pd.DataFrame({'<b>': ['<i>']})")}
{block("int('ten')", 'raises="ValueError"')}
{block("import matplotlib.pyplot as plt; secret = plt.plot([1, 2])", 'hide alt="A <rising> line"')}
!!! note
    ```python
    print("in a note")
    ```

1. Item

    ```python
    print("in a list")
    ```

Steps, with ![a score of 0.94<!--= x -->](https://example.org/a.png):

1. First

   ```python
   y = 1
   ```

2. Second

> ```python
> print("in a quote")
> ```

=== "Tab"

    ```python
    print("in a tab")
    ```

/// choose-one | pick
Which?

- [x] The *first*<!--key x < 1 -->
    > Because $x$ is small.
- [ ] The second, not 0.94<!--= x -->
    > It is not.
///
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    config = CONFIG.replace("[fitbook]", "[{fitbook: {glossary: terms.md}}]")
    sandbox = Sandbox(tmp_path_factory.mktemp("page"), config)
    sandbox.write(
        "docs/terms.md",
        "Model\n:   A rule that predicts. See more.\n\nPrice { .everyday }\n:   Cost.\n",
    )
    sandbox.update(PAGE)
    return sandbox.build()


@pytest.fixture(scope="module")
def article(built):
    return BeautifulSoup((built / "index.html").read_bytes(), "html.parser").article


def test_output_stays_text(article):
    assert article.select_one(".fb-printed").text == HOSTILE
    assert [cell.text for cell in article.select(".fb-table :is(th, td)")] == [
        "",
        "<b>",
        "0",
        "<i>",
    ]
    assert not article.select("script, .fb-table b")


def test_claims_are_marked_and_their_comments_gone(article):
    marked = [(span.text, span["data-check"]) for span in article.select(".fb-claim")]
    assert marked[:4] == [("0.94", "x"), ("94%", "x"), ("94", "x"), ("(1,)", "(int(x) + 1,)")]
    assert "<!--" not in str(article)
    assert "94% or 94%, named (1,), and it goes on. Prices: $5 and $9." in article.text
    assert article.h2["id"] == "score-094"
    assert [cell.text for cell in article.table.select("td")] == ["1", "after"]


def test_maths_is_rendered_with_its_font(article, built):
    assert article.select_one(".fb-display-math math")["display"] == "block"
    assert (built / "assets/fitbook/maths.woff2").read_bytes().startswith(b"wOF2")


@pytest.mark.parametrize(
    ("container", "text"),
    [(".admonition", "note"), ("li", "list"), ("blockquote", "quote"), (".tabbed-block", "tab")],
)
def test_nested_blocks_stay_in_their_containers(article, container, text):
    assert (
        article.select_one(f"{container} .fb-cell .highlight").text.strip()
        == f'print("in a {text}")'
    )
    assert article.select_one(f"{container} .fb-cell .fb-printed").text == f"in a {text}"


def test_a_list_indented_as_on_github_stays_one_list(article):
    first, second = article.select("ol")[1].select("li")
    assert (first.code.text.strip(), second.text.strip()) == ("y = 1", "Second")


def test_a_claim_in_alt_text_leaves_the_image_whole(article):
    assert article.select_one("img[src$='a.png']")["alt"] == "a score of 0.94"


def test_a_hidden_block_shows_only_its_figure(article, built):
    image = article.select_one(".fb-hidden-cell img")
    assert (image["alt"], image["loading"]) == ("A <rising> line", "lazy")
    assert int(image["width"]) > int(image["height"]) > 0
    assert b"<svg" in (built / image["src"]).read_bytes()
    assert "secret" not in str(article)


def test_an_expected_error_shows_its_real_message(article):
    assert article.select_one(".fb-error").text.startswith("ValueError: invalid literal for int()")


def test_the_page_says_what_was_checked(article):
    text = " ".join(article.select_one(".fb-checked").text.split())
    assert "scikit-learn 1." in text
    assert "8 values, 2 statements and 6 outputs" in text


def test_options_carry_their_explanations(article):
    first, second = article.select(".fb-option")
    assert (first["data-right"], second["data-right"]) == ("1", "0")
    assert first.label.em.text == "first"
    assert not second.label.select(".fb-claim")
    assert first.details.math is not None
    assert first.input["value"] == stored_key("The *first*")


def test_a_term_is_explained_once(article):
    assert [(term.text, term["title"]) for term in article.select("abbr")] == [
        ("model", "A rule that predicts.")
    ]


def test_stored_keys_never_change():
    assert stored_key("abc") == "ba7816bf8f"


def test_the_course_zip_pins_its_requirements(built):
    archive = zipfile.ZipFile(io.BytesIO((built / "downloads/course.zip").read_bytes()))
    assert archive.namelist() == ["requirements.txt", "index.ipynb", "terms.ipynb"]
    pins = list(map(Requirement, archive.read("requirements.txt").decode().splitlines()))
    for python in ("3.11", "3.15"):
        names = [
            p.name for p in pins if not p.marker or p.marker.evaluate({"python_version": python})
        ]
        assert names == ["matplotlib", "numpy", "pandas", "scikit-learn", "scipy", "jupyterlab"]


def test_a_fence_that_only_the_site_sees_fails_the_build(sandbox):
    config = CONFIG + "markdown_extensions: [{pymdownx.snippets: {}}]\n"
    sandbox.write("mkdocs.yml", config + "hooks: [hook.py]\n")
    sandbox.write(
        "hook.py", "def on_page_markdown(text, **_):\n    return text + '\\n```python\\nx\\n```'"
    )
    sandbox.write("docs/index.md", "Text.\n")
    done = sandbox.run("mkdocs", "build", "-q")
    assert done.returncode == 1
    assert "docs/index.md:1: this Python fence would be shown without running" in done.stdout


def test_an_incomplete_runtime_folder_is_refused(sandbox, tmp_path):
    sandbox.write("docs/index.md", "Text.\n")
    done = sandbox.run("fitbook", "build", env={"FITBOOK_PYODIDE": str(tmp_path)})
    assert (done.returncode, "has no pyodide.js" in done.stdout) == (1, True)


def test_an_option_that_looks_like_a_list_stays_one_line(sandbox):
    options = "- [x] 1. Scale\n    > Yes.\n- [ ] # rows\n    > No.\n"
    sandbox.write("docs/index.md", f"/// choose-one | q\nWhich?\n\n{options}///\n")
    page = BeautifulSoup((sandbox.build() / "index.html").read_bytes(), "html.parser")
    assert [span.decode_contents() for span in page.select(".fb-option label > span")] == [
        "1. Scale",
        "# rows",
    ]
