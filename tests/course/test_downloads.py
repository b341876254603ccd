"""Every download runs in an empty folder, with no Fitbook or network, as the page says."""

import re
import shutil
import zipfile

import pytest
from notebook_runner import printed_by, run_notebook
from support import CHAPTERS

from fitbook.kernel.records import tidy

WITH_CODE = [
    page for page, c in CHAPTERS.items() if any(not (b.hide or b.notest) for b in c.blocks)
]
LABS = [page for page, chapter in CHAPTERS.items() if chapter.settings.lab]


def unpack(site, stem, folder):
    (download,) = (site / "downloads").glob(f"{stem}.*")
    if download.suffix == ".zip":
        shutil.unpack_archive(download, folder)
    else:
        shutil.copy(download, folder)
    (notebook,) = folder.glob("*.ipynb")
    assert not re.search(r"<!--|--8<--|^///", notebook.read_text(encoding="utf-8"))
    return notebook


@pytest.mark.parametrize("page", WITH_CODE)
def test_a_notebook_gives_the_stated_outputs(course_site, tmp_path, page):
    chapter = CHAPTERS[page]
    cells = run_notebook(unpack(course_site, page, tmp_path))[bool(chapter.exercises) :]
    solutions = [block for exercise in chapter.exercises for block in exercise.solutions]
    mistakes = [mistake.block for exercise in chapter.exercises for mistake in exercise.mistakes]
    visible = [b for b in chapter.blocks if not (b.hide or b.notest or b in mistakes)]
    for block, cell in zip(visible, cells, strict=True):
        stated, printed = tidy(block.output.text) if block.output else "", printed_by(cell)
        if block.checks:
            assert "Right." not in printed
        elif block.raises or block.warns:
            assert f"{block.raises or block.warns}: " in printed
        else:
            verdict = "\nRight. Well done." if block in solutions else ""
            assert printed == tidy(stated + verdict), block.place
            drew = any("image/png" in output.get("data", {}) for output in cell.outputs)
            assert drew == bool(block.alt), block.place


@pytest.mark.parametrize("page", LABS)
def test_a_workbook_runs_and_no_starter_passes(course_site, tmp_path, page):
    cells = run_notebook(unpack(course_site, f"{page}-workbook", tmp_path))
    starters = [cell for cell in cells if cell.source.startswith("%%exercise")]
    assert len(starters) == len(CHAPTERS[page].exercises)
    assert not any("Right." in printed_by(cell) for cell in starters)
    shown = (course_site / f"{page}-workbook/index.html").read_text(encoding="utf-8")
    assert "jp-Notebook" in shown


def test_the_course_zip_holds_every_download(course_site):
    whole = zipfile.ZipFile(course_site / "downloads/course.zip")
    for stem in [*WITH_CODE, *(f"{lab}-workbook" for lab in LABS)]:
        (download,) = (course_site / "downloads").glob(f"{stem}.*")
        if download.suffix == ".ipynb":
            assert whole.read(f"{stem}.ipynb") == download.read_bytes()
            continue
        folder, archive = stem[: stem.rfind("/") + 1], zipfile.ZipFile(download)
        for name in archive.namelist():
            assert whole.read(folder + name) == archive.read(name)


def test_the_course_zip_holds_each_wrap_up_and_none_of_the_sites_layout(course_site):
    whole = zipfile.ZipFile(course_site / "downloads/course.zip")
    notebooks = {name for name in whole.namelist() if name.endswith(".ipynb")}
    assert {f"{page}.ipynb" for page in CHAPTERS if page.endswith("wrap-up")} < notebooks
    assert [name for name in notebooks if b"<div" in whole.read(name)] == []
