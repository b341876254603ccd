import json
from types import SimpleNamespace

from bs4 import BeautifulSoup
from material.plugins.search.plugin import SearchIndex
from support import CONFIG, block


def test_sparing_the_index_the_highlighting_changes_nothing_in_it(sandbox):
    sandbox.write("mkdocs.yml", CONFIG.replace("[fitbook]", "[search, fitbook]"))
    sandbox.write("docs/index.md", "# Home\n\n" + block("def mean(a):\n    return a < 'b'  # why"))
    site = sandbox.build()
    cell = BeautifulSoup((site / "index.html").read_bytes(), "html.parser").select_one(".fb-cell")
    assert cell.select("span.k")

    index = SearchIndex()
    page = SimpleNamespace(content=f'<h1 id="a">A</h1>{cell}', meta={}, toc=[], url="")
    index.add_entry_from_context(page)
    (entry,) = json.loads((site / "search/search_index.json").read_bytes())["docs"]
    assert entry["text"] == index.entries[0]["text"]
