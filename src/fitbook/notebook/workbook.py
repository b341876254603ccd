"""Show a lab's workbook on the site, through mkdocs-jupyter."""

import io
from pathlib import Path

from fitbook.notebook.export import SELF_CHECK_TAG, Cell, notebook_json


def workbook_html(cells: list[Cell]) -> str:
    # Most of a second to import, so only a build whose workbook changed pays for it.
    from mkdocs_jupyter.config import settings
    from mkdocs_jupyter.convert import get_nbconvert_app
    from nbconvert import HTMLExporter

    config = get_nbconvert_app(remove_tag_config={"remove_cell_tags": [SELF_CHECK_TAG]}).config
    config.Highlight2HTML.extra_formatter_options = {
        "wrapcode": True
    }  # as Material's styles expect
    exporter = HTMLExporter(
        config=config,
        template_file="workbook.html.j2",
        extra_template_paths=[str(Path(__file__).with_name("templates")), settings.templates_dir],
    )
    html, _ = exporter.from_file(io.StringIO(notebook_json(cells)))
    return html
