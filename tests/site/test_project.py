"""`check` reads mkdocs.yml without MkDocs, and must agree with it."""

from pathlib import Path

import pytest
from mkdocs.config import load_config
from mkdocs.structure.files import get_files
from support import CONFIG

from fitbook.site.project import ProjectError, project_in

PAGES = (
    "index.md README.md a/README.md a/b.markdown a/.c.md .d/e.md templates/f.md a/templates/g.md"
)
CONFIGS = {
    "plain": CONFIG,
    "docs_dir": CONFIG + "docs_dir: ./lessons/",
    "from the environment": CONFIG + "docs_dir: !ENV [LESSONS, docs]",
    "excluded": CONFIG + "exclude_docs: |\n  a/*.markdown  \n  # a remark\n  !.d/e.md",
    "drafts": CONFIG + "draft_docs: /a/",
    "inherited": "INHERIT: base/parent.yml",
    "inherited, then overridden": "INHERIT: base/parent.yml\ndocs_dir: docs\nplugins: [search]",
    "inherited, then added to": "INHERIT: base/parent.yml\nplugins: {search: {}}",
    "switched off": CONFIG.replace("[fitbook]", "[{fitbook: {enabled: !ENV [UNSET, false]}}]"),
    "with Python tags": CONFIG + "extra: {slugs: !!python/name:markdown.extensions.toc.slugify ''}",
}


@pytest.mark.parametrize("name", CONFIGS)
def test_pages_and_plugins_are_those_that_mkdocs_finds(sandbox, monkeypatch, name):
    monkeypatch.setenv("LESSONS", "lessons")
    for page in PAGES.split():
        for folder in ("docs", "lessons"):
            sandbox.write(f"{folder}/{page}", "Text.")
    parent = CONFIG.replace("[fitbook]", "{fitbook: {}}") + "docs_dir: lessons\nexclude_docs: a/"
    sandbox.write("base/parent.yml", parent)
    config = load_config(str(sandbox.write("mkdocs.yml", CONFIGS[name])))
    project = project_in(sandbox.root)
    theirs = [Path(file.abs_src_path) for file in get_files(config).documentation_pages()]
    assert project.course.pages() == sorted(map(project.course.name, theirs))
    assert project.uses_fitbook == ("fitbook" in config.plugins)


@pytest.mark.parametrize("parent", ["absent.yml", "mkdocs.yml"])
def test_a_parent_that_cannot_be_inherited_is_named(sandbox, parent):
    sandbox.write("mkdocs.yml", f"INHERIT: {parent}")
    with pytest.raises(ProjectError, match=f"mkdocs.yml:1: cannot inherit from {parent}"):
        project_in(sandbox.root)
