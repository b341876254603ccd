"""Put our parts around a page. Not through the theme's blocks, which a project may replace."""

import re

from jinja2.utils import htmlsafe_json_dumps
from mkdocs.exceptions import PluginError
from mkdocs.structure.pages import Page
from mkdocs.utils.templates import TemplateContext

from fitbook.check.verdict import in_words
from fitbook.notebook.downloads import LIBRARIES, library_versions
from fitbook.site.edition import Edition

_THEME_SETTINGS = re.compile(r'(?s)<script id="__config".*?</script>')


def with_notices_and_colophon(page: Page, edition: Edition, context: TemplateContext) -> str:
    uri, takeaways = page.file.src_uri, edition.takeaways
    counts = verdict.counts() if (verdict := edition.verdicts.get(uri)) else None
    return edition.env.get_template("fitbook/around.html").render(
        context,
        problems=[str(problem) for problem in edition.problems.get(uri, ())],
        checked=counts and in_words(counts, ["value", "statement", "output"]),
        ran=counts and counts["block"],
        is_chapter=counts and counts["question"] + counts["exercise"],
        is_workbook=uri in takeaways.workbooks,
        workbook=takeaways.workbook_file(uri),
        downloads=takeaways.downloads.get(uri, []),
        tables=takeaways.tables.get(uri),
        versions=", ".join(f"{LIBRARIES[name]} {v}" for name, v in library_versions().items()),
    )


def with_scripts(html: str, edition: Edition) -> str:
    """One must run before the theme's first script, and one before its last."""
    ours = re.search(r'<script src="([^"]*)assets/fitbook/fitbook\.', html)
    settings = _THEME_SETTINGS.search(html)
    if not (ours and settings):
        if "fb-colophon" in html:
            raise PluginError("Run needs the theme's scripts; call super() in the `scripts` block")
        return html
    head, _, body = html[: settings.end()].partition("</head>")
    addresses = htmlsafe_json_dumps(edition.addresses)
    return (
        f'{head}<script src="{ours[1]}{edition.addresses["theme"]}"></script></head>{body}'
        f'<script id="fb-runtime" type="application/json">{addresses}</script>'
        f"<script>fitbookTheme.adapt()</script>{html[settings.end() :]}"
    )
