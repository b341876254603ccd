"""Any Material project can take the plugin on, and cannot switch the checks off by accident."""

import pytest
from bs4 import BeautifulSoup
from support import CONFIG, block

WRONG = block("x = 41") + "It is 99<!--= x -->."
POST = "---\ndate: 2027-01-01\n---\n# Post\n\n" + block("print(2)", output="2")
OWN_THEME = CONFIG.replace("font: false", "font: false, custom_dir: own")
MERMAID = """markdown_extensions:
  - pymdownx.superfences:
      custom_fences:
        - name: mermaid
          class: mermaid
          format: !!python/name:pymdownx.superfences.fence_code_format
"""


def page(site, path="index.html"):
    return BeautifulSoup((site / path).read_bytes(), "html.parser")


def check_and_build(sandbox):
    return [sandbox.run("fitbook", command) for command in ("check", "build")]


def test_a_list_of_plugins_that_replaces_an_inherited_one_is_refused(sandbox):
    sandbox.write("base.yml", CONFIG)
    sandbox.write("mkdocs.yml", "INHERIT: base.yml\nplugins: [search]")
    sandbox.write("docs/index.md", WRONG)
    done = sandbox.run("fitbook", "build")
    assert (done.returncode, "add fitbook under plugins" in done.stdout) == (2, True)


@pytest.mark.parametrize(
    ("plugins", "name", "text", "words"),
    [
        ("[fitbook]", "lesson.ipynb", "{}", "a notebook here would be published unchecked"),
        ("[blog, fitbook]", "blog/posts/a.md", POST, "the blog plugin shows a post without"),
    ],
)
def test_what_would_go_round_the_checks_is_refused(sandbox, plugins, name, text, words):
    sandbox.write("mkdocs.yml", CONFIG.replace("[fitbook]", plugins))
    sandbox.write(f"docs/{name}", text)
    for done in check_and_build(sandbox):
        assert (done.returncode, f"docs/{name}:1: {words}" in done.stdout) == (1, True), done.stdout


def test_the_checks_can_be_limited_to_some_pages(sandbox):
    plugins = "[blog, {fitbook: {only: course/}}]\nexclude_docs: course/draft.md"
    sandbox.write("mkdocs.yml", CONFIG.replace("[fitbook]", plugins))
    sandbox.write("docs/index.md", "Release 12.5.\n\n" + block("import absent"))
    sandbox.write("docs/blog/posts/a.md", POST)
    sandbox.write("docs/course/draft.md", WRONG)
    sandbox.write("docs/course/one.md", WRONG)
    for done in check_and_build(sandbox):
        assert ("ound 1 problem" in done.stdout, "one.md:5: the text" in done.stdout) == (
            True,
            True,
        )
    sandbox.update()
    site = sandbox.build()
    assert page(site).select_one(".highlight").text.strip() == "import absent"
    assert "print(2)" in page(site, "blog/index.html").text
    assert page(site, "course/one/index.html").select_one(".fb-claim").text == "41"


def test_mermaid_is_left_to_a_project_that_draws_it(sandbox):
    sandbox.write("mkdocs.yml", CONFIG + MERMAID)
    sandbox.write("docs/index.md", "```mermaid\ngraph LR\n```")
    assert [done.returncode for done in check_and_build(sandbox)] == [0, 0]
    assert page(sandbox.root / "site").select_one(".mermaid")


@pytest.mark.parametrize(
    "blocks",
    ["", "{% block extrahead %}{% endblock %}{% block content %}{{ page.content }}{% endblock %}"],
)
def test_a_projects_own_template_keeps_our_parts(sandbox, blocks):
    sandbox.write("mkdocs.yml", OWN_THEME)
    announcement = "{% block announce %}Our own{% endblock %}"
    sandbox.write("own/main.html", '{% extends "base.html" %}' + announcement + blocks)
    sandbox.write("docs/a/b.md", block("x = 1"))
    site = sandbox.build()
    html = page(site, "a/b/index.html")
    assert ("Our own" in html.text, bool(html.select(".fb-colophon"))) == (True, True)
    assert (site / "a/b" / html.head.select("script[src]")[-1]["src"]).is_file()
    assert html.select("#fb-runtime")
    assert page(site, "404.html").select("#fb-runtime")


def test_a_template_without_the_themes_scripts_is_refused(sandbox):
    sandbox.write("mkdocs.yml", OWN_THEME)
    sandbox.write("own/main.html", '{% extends "base.html" %}{% block scripts %}{% endblock %}')
    sandbox.write("docs/index.md", block("x = 1"))
    assert "Run needs the theme's scripts" in sandbox.run("fitbook", "build").stdout


def test_the_title_and_description_stay_text(sandbox):
    words = 'Say "hi" <b>&</b> go'
    sandbox.write("docs/index.md", f"---\ntitle: '{words}'\ndescription: '{words}'\n---\nText.")
    html = page(sandbox.build())
    assert html.select_one("meta[name=description]")["content"] == words
    assert (html.h1.text, html.title.text, html.b) == (words, f"{words} - Test", None)


def test_a_page_that_the_browser_cannot_run_offers_no_run(sandbox):
    sandbox.write("docs/index.md", "---\nbrowser: false\n---\n" + block("import yaml"))
    (cell,) = page(sandbox.build()).select(".fb-cell")
    assert not cell.has_attr("data-role")
