"""Time Run on loopback, with a new browser profile for each chapter.

Run it with: uv run python tests/benchmarks/first_run.py SITE [CHAPTER ...]
where SITE was built with FITBOOK_PYODIDE. It times four presses:

- first: the first block, with nothing downloaded;
- last: the last block, which needs all those above it;
- again: the last block once more;
- return: the first block on a later visit, once the page has been open for 20 s.
"""

import shutil
import statistics
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))
from hosting import host
from support import CHAPTERS, address

READING_MS = 20_000
PRESS = """cell => new Promise((done) => {
    const start = performance.now();
    const seconds = () => done((performance.now() - start) / 1000);
    new MutationObserver(seconds).observe(cell.querySelector(".fb-own"), { childList: true });
    cell.querySelector(".fb-run").click();
})"""
LINE = "{}: first {:.1f} s, last {:.2f} s, again {:.2f} s, return {:.2f} s, {:.0f} MB"


def measure(browser, server, name):
    page = browser.new_page()
    page.goto(server.url + address(name))
    blocks = page.locator("[data-role=block]")
    server.sent.clear()
    times = [block.evaluate(PRESS) for block in (blocks.first, blocks.last, blocks.last)]
    megabytes = sum(size for _, size in server.sent) / 1e6
    page.reload()
    page.wait_for_timeout(READING_MS)
    times.append(blocks.first.evaluate(PRESS))
    page.context.close()
    return *times, megabytes


if __name__ == "__main__":
    names = sys.argv[2:] or [name for name, chapter in CHAPTERS.items() if chapter.exercises]
    with host(Path(sys.argv[1])) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        results = []
        for name in names:
            results.append(measure(browser, server, name))
            print(LINE.format(name, *results[-1]), flush=True)
        for title, summary in (("Median", statistics.median), ("Worst", max)):
            print(LINE.format(title, *map(summary, zip(*results, strict=True))))
