"""Imports run one way, between folders and between files."""

from graphlib import TopologicalSorter

import pytest
from support import ROOT

from fitbook.chapter.code import imported_modules

SOURCE = ROOT / "src"
MAY_IMPORT = {
    "chapter": set(),
    "kernel": set(),
    "run": {"chapter", "kernel"},
    "check": {"chapter", "kernel", "run"},
    "render": {"chapter", "kernel", "run", "check"},
    "notebook": {"chapter", "kernel", "run", "check", "render"},
    "web": {"run"},
    "site": {"chapter", "kernel", "run", "check", "render", "notebook", "web"},
}
IMPORTS = {
    ".".join(file.relative_to(SOURCE).with_suffix("").parts): set(
        imported_modules(file.read_text(encoding="utf-8"))
    )
    for file in SOURCE.rglob("*.py")
}


def test_every_folder_has_its_place():
    assert {name.split(".")[1] for name in IMPORTS if name.count(".") > 1} == MAY_IMPORT.keys()


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_folder_imports_only_those_below_it(layer):
    files = [imported for name, imported in IMPORTS.items() if name.split(".")[1] == layer]
    modules = [module.split(".") for imported in files for module in imported]
    ours = {parts[1] for parts in modules if parts[0] == "fitbook" and parts[1:]}
    assert ours - {layer} <= MAY_IMPORT[layer]
    assert any(parts[0] == "mkdocs" for parts in modules) == (layer == "site")


def test_no_files_import_each_other():
    TopologicalSorter(IMPORTS).prepare()  # raises CycleError, which names the files
    assert "fitbook.kernel.figures" in IMPORTS["fitbook.run.warm"]
