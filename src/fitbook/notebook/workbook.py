"""Show a lab's workbook on the site, through mkdocs-jupyter."""

import logging
import re
import tempfile
from pathlib import Path

from fitbook.notebook.export import SELF_CHECK_TAG, Cell, notebook_json


def workbook_html(cells: list[Cell]) -> str:
    # Most of a second to import, so only a build whose workbook changed pays for it.
    from bs4 import BeautifulSoup
    from mkdocs_jupyter.convert import nb2html

    logging.getLogger("mkdocs.mkdocs-jupyter").setLevel(logging.WARNING)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "workbook.ipynb")
        file.write_text(notebook_json(cells), encoding="utf-8")
        html = nb2html(
            str(file),
            execute=False,
            no_prompt=True,
            remove_tag_config={"remove_cell_tags": [SELF_CHECK_TAG]},
        )
    # Its styles weigh 600 kB and its scripts come from other hosts. The site's own do the job.
    soup = BeautifulSoup(html[html.index('<div class="jupyter-wrapper">') :], "html.parser")
    for part in soup.select(
        "script, style, .zeroclipboard-container, .clipboard-copy-txt, .anchor-link"
    ):
        part.decompose()
    for cell in soup.select("[tabindex]"):
        del cell["tabindex"]
    for code in soup.select(".highlight-ipynb"):
        code["class"] = "highlight"
        if code.pre:
            code.pre.wrap(soup.new_tag("pre"))
            code.pre.pre.name = "code"  # type: ignore[union-attr]
    return re.sub(r"\n+(?=</?div)", "", str(soup))
