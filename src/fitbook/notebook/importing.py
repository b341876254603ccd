"""Make a chapter of a Jupyter notebook."""

import ast
import base64
import hashlib
import mimetypes
import re
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat

from fitbook.chapter.code import nodes_of
from fitbook.chapter.fences import fence_around
from fitbook.chapter.source import LINE_END
from fitbook.check.course import Course
from fitbook.check.verdict import Verdict
from fitbook.kernel.records import UNSEEDED
from fitbook.notebook.mend_code import FileMover, as_python, with_one_job, without_idle_imports
from fitbook.notebook.mend_text import anchors_in, mended_text, with_links_mended, with_one_title
from fitbook.run.pages import Progress

MAX_NOTEBOOK_BYTES = 100_000_000
_SEEDS = "import random\n\nimport numpy as np\n\nrandom.seed(0)\nnp.random.seed(0)"


class NotebookError(OSError):
    """The notebook cannot be imported, and nothing has been written."""


@dataclass
class _Code:
    text: str
    options: dict[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        options = "".join(f'{name}="{value}" ' for name, value in self.options.items())
        fence = fence_around(self.text)
        opening = f"{fence}python{options and f' {{ {options}}}'}"
        return self.text and f"{opening}\n{self.text}\n{fence}"


@dataclass
class _Draft:
    notebook: Path
    page: Path
    root: Path
    cells: list[str | _Code] = field(default_factory=list)
    files: dict[Path, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def blocks(self) -> list[_Code]:
        return [cell for cell in self.cells if isinstance(cell, _Code)]

    def text(self) -> bytes:
        return ("\n\n".join(filter(None, map(str, self.cells))) + "\n").encode(errors="replace")


def import_notebook(notebook: Path, page: Path, course: Course, progress: Progress) -> list[str]:
    """Write the page, without its outputs. Gives a note on each change worth knowing of."""
    if page.suffix != ".md" or not page.resolve().is_relative_to(course.docs.resolve()):
        raise NotebookError(f"the page must be a .md file in {course.name(course.docs)}/")
    if page.exists():
        raise NotebookError(f"{page} exists already; choose another name")
    draft = _Draft(notebook, page, course.root)
    for number, cell in enumerate(_cells(notebook), 1):
        _add_cell(draft, number, cell)
    _mend_code(draft)
    _mend_texts(draft)
    for file, content in {page: draft.text(), **draft.files}.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("xb") as new:
            new.write(content)

    # A notebook gets away with no seed, and with warnings. Each remedy changes what the next sees.
    for remedy in (_add_seeds, _do_without_workers, _allow_warnings):
        written = draft.text()
        (verdict,) = course.check(course.read([course.name(page)]), progress)
        if page.read_bytes() != written:  # the author has begun on it
            break
        remedy(draft, verdict)
        page.write_bytes(draft.text())
    return draft.notes


def _cells(file: Path) -> list[Any]:
    if file.stat().st_size > MAX_NOTEBOOK_BYTES:
        raise NotebookError(f"{file} is larger than 100 MB; clear its outputs first")
    try:
        notebook = nbformat.convert(nbformat.reader.reads(file.read_text(encoding="utf-8-sig")), 4)
        language = notebook.metadata.get("kernelspec", {}).get("language", "python")
        cells = [cell for cell in notebook.cells if cell.cell_type and cell.source.strip()]
    except (ValueError, AttributeError, TypeError, KeyError, nbformat.ValidationError) as error:
        line = getattr(error.__cause__, "lineno", 1)
        raise NotebookError(f"{file}:{line}: this is not a Jupyter notebook in UTF-8") from None
    if not language.lower().startswith("python") or not cells:
        raise NotebookError(f"{file} is " + (f"in {language}, not Python" if cells else "empty"))
    return cells


def _add_cell(draft: _Draft, number: int, cell: Any) -> None:
    source = LINE_END.sub("\n", cell.source)
    if cell.cell_type == "markdown":
        save = partial(_save_image, draft, cell.get("attachments", {}))
        draft.cells.append(mended_text(source, save))
    elif cell.cell_type == "code":
        code, dropped = as_python(source)
        draft.notes += [f"Dropped {command} from cell {number}." for command in dropped]
        errors = [out.ename for out in cell.get("outputs", []) if out.get("output_type") == "error"]
        is_meant = errors and "raises-exception" in cell.get("metadata", {}).get("tags", [])
        draft.cells.append(_Code(code, {"raises": errors[0]} if is_meant else {}))
    else:
        draft.notes.append(f"Dropped cell {number}, which is neither Markdown nor code.")


def _mend_code(draft: _Draft) -> None:
    nodes = [node for block in draft.blocks for node in nodes_of(block.text)]
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    files = FileMover(partial(_save_table, draft))
    for block in draft.blocks:
        block.text, dropped = without_idle_imports(files.moved(block.text), used)
        draft.notes += [f"Dropped the needless import of {name}." for name in dropped]


def _mend_texts(draft: _Draft) -> None:
    texts = {i: cell for i, cell in enumerate(draft.cells) if cell and isinstance(cell, str)}
    anchors = anchors_in("\n".join(texts.values()))
    for index, text in zip(texts, with_one_title(list(texts.values())), strict=True):
        draft.cells[index], dropped = with_links_mended(text, anchors)
        draft.notes += [f"Dropped the link to {target}; its words stay." for target in dropped]


def _save_image(draft: _Draft, attachments: dict[str, dict[str, str]], address: str) -> str:
    attached = attachments.get(unquote(address).removeprefix("attachment:"), {})
    inline = re.findall(r"(?s)^data:([\w/+]+);base64,(.*)", address)
    content: bytes | None
    if carried := [*attached.items(), *inline]:
        kind, data = carried[0]
        content = data.encode() if data.lstrip().startswith("<") else base64.b64decode(data + "==")
    else:
        kind, content = (
            mimetypes.guess_type(address)[0] or "",
            _beside_the_notebook(draft, unquote(address)),
        )
    if content is None or not kind.startswith("image/"):
        if not address.startswith("http"):
            draft.notes.append(f"The image {address[:80]} is not in or beside the notebook.")
        return address
    name = f"images/{_fingerprint(content)}.{kind[6:].partition('+')[0]}"
    if not (draft.page.parent / name).exists():
        draft.files[draft.page.parent / name] = content
    return name


def _save_table(draft: _Draft, name: str) -> str | None:
    content, file = _beside_the_notebook(draft, name), draft.root / "data" / Path(name).name
    if content is None and name.startswith(("/", "../")):  # where Colab or Kaggle had it
        name = file.name
        content = _beside_the_notebook(draft, name)
    if content is None:
        if "://" not in name:
            draft.notes.append(f"The code reads {name}, which is not beside the notebook.")
        return None
    if (file.read_bytes() if file.exists() else draft.files.get(file, content)) != content:
        file = file.with_stem(f"{file.stem}-{_fingerprint(content)}")  # another table has its name
    moved = f"data/{file.name}"
    if not file.exists() and file not in draft.files:
        draft.files[file] = content
        draft.notes.append(f"Copied {name} to {moved}. It will be published with the page.")
    return moved


def _fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:10]


def _beside_the_notebook(draft: _Draft, name: str) -> bytes | None:
    """A stranger's notebook must not make us publish a file from elsewhere, or a hidden one."""
    folder = draft.notebook.resolve().parent
    try:
        file = (folder / name).resolve()
        is_hidden = any(part.startswith(".") for part in file.relative_to(folder).parts)
        return None if is_hidden else file.read_bytes()
    except (OSError, ValueError):
        return None


def _is_unseeded(verdict: Verdict) -> bool:
    return any(UNSEEDED in outcome.faults for outcome in verdict.outcomes.values())


def _add_seeds(draft: _Draft, verdict: Verdict) -> None:
    if _is_unseeded(verdict):
        draft.cells.insert(draft.cells.index(draft.blocks[0]), _Code(_SEEDS))
        draft.notes.append("Added a block of seeds at the top, so that every run gives the same.")


def _do_without_workers(draft: _Draft, verdict: Verdict) -> None:
    before = draft.text()
    for block in draft.blocks if _is_unseeded(verdict) else ():
        block.text = with_one_job(block.text)
    if draft.text() != before:
        draft.notes.append("Set n_jobs to 1, because the seeds do not reach other processes.")


def _allow_warnings(draft: _Draft, verdict: Verdict) -> None:
    faults = {
        getattr(part, "code", ""): outcome.faults for part, outcome in verdict.outcomes.items()
    }
    for block in draft.blocks:
        if kinds := {f.kind for f in faults.get(block.text, ()) if f.kind.endswith("Warning")}:
            block.options["warns"] = kinds.pop() if len(kinds) == 1 else "Warning"
            draft.notes.append(
                f"A block now shows its {block.options['warns']}; mend it if you can."
            )
