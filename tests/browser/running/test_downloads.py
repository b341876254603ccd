"""What Run downloads, what it says about that, and what is started without asking."""

import json
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import wait_until

from fitbook.web.assets import PYODIDE, PYODIDE_FILES

from ..cells import SLOW, cell, edit, follow, own, press, pythons, run, start, status


def runtime_requests(server):
    return [
        path for path, _ in server.sent if any(p in path for p in ("pyodide", "worker.", ".zip"))
    ]


def test_the_stated_files_are_the_real_ones(pyodide):
    assert {name: Path(pyodide, name).stat().st_size for name in PYODIDE_FILES} == PYODIDE_FILES
    lock = json.loads(Path(pyodide, "pyodide-lock.json").read_bytes())["packages"]
    for name, package in PYODIDE["packages"].items():
        stated = [package[field] for field in ("file", "imports", "depends")]
        assert stated == [lock[name][field] for field in ("file_name", "imports", "depends")]


def test_a_chapter_states_its_size_and_downloads_just_that(open_page, server):
    page = open_page(server.url + "tables/")
    price = cell(page, 0).locator(".fb-price")
    expect(price).to_have_text("Run downloads about 14 MB.")
    follow(page, "State")
    expect(price).to_have_text("Run downloads about 17 MB.")
    assert runtime_requests(server) == []
    assert pythons(page) == []

    page.evaluate("""() => new MutationObserver(() => window.said += document.body.innerText)
        .observe(document.querySelector("article"), {childList: true, subtree: true})""")
    run(page, 0)
    assert "Downloading what this code needs: about 17 MB" in page.evaluate("said")
    names = [path.rpartition("/")[2] for path in runtime_requests(server)]
    assert round(sum(PYODIDE_FILES.get(name, 0) for name in names) / 1e6) == 17
    expect(price).to_be_hidden()
    follow(page, "Home")
    expect(price).to_have_text("Run downloads about 10 MB.")


def test_a_chapter_gets_its_own_tables_and_modules_and_no_others(open_page, server):
    page = open_page(server.url + "tables/")
    expect(own(run(page, 1))).to_have_text("8")
    expect(own(run(page, 0))).to_have_text("a,b\n1,2")
    assert len([path for path, _ in server.sent if "/files/" in path]) == 2
    result = run(page, 0, "open('data/other.csv')").locator(".fb-own")
    expect(result).to_contain_text("only the tables that it uses. Here: data/pairs.csv.")


def test_python_starts_in_the_background_from_the_device_alone(open_page, server):
    page = open_page(server.url + "state/")
    run(page, 0)
    edit(cell(page, 0), "while True: pass")  # would hold up the run below, if anything ran it
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    server.sent.clear()
    with page.expect_worker(lambda worker: worker.url.startswith("blob:")) as started:
        page.reload()
    page.context.set_offline(True)
    imported = run(page, 0, "import sys\nprint('numpy' in sys.modules)")
    expect(own(imported)).to_have_text("True")
    assert pythons(page) == [started.value]

    page.context.set_offline(False)
    page.goto(server.url)  # this one needs Matplotlib too
    expect(cell(page, 0).locator(".fb-price")).to_contain_text("10 MB")
    assert pythons(page) == []
    assert runtime_requests(server) == []


def test_a_library_is_fetched_when_its_import_fails(open_page, server):
    def fetched(library):
        return any(library in path for path in runtime_requests(server))

    page = open_page(server.url + "tables/")
    error = run(page, 0, "# import pandas, and .plot() it\nimport seaborn").locator(".fb-own")
    expect(error).to_contain_text("No module named 'seaborn'")
    expect(error).to_contain_text("The browser has NumPy")
    assert not fetched(".whl")

    # scikit-learn looks for pandas as it is imported, and remembers that there was none.
    run(page, 0, "from sklearn.preprocessing import StandardScaler")
    run(page, 1, "StandardScaler().fit([[0], [2]]).oops")
    assert not fetched("pandas")
    code = "StandardScaler().set_output(transform='pandas').fit_transform([[0], [2]])"
    expect(run(page, 1, code).locator(".fb-own td")).to_have_text(["-1.0", "1.0"])
    assert not fetched("matplotlib")

    code = "import pandas as pd\npd.plotting.scatter_matrix(pd.DataFrame({'a': [1, 2]}));"
    figure = run(page, 0, code).locator(".fb-own img")
    assert figure.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
    assert len(runtime_requests(server)) == len(set(runtime_requests(server)))


@pytest.mark.parametrize(
    ("file", "damage", "message"),
    [
        ("numpy", lambda body: body[:-9] + b"corrupted", "was damaged"),
        ("numpy", lambda body: None, "failed (HTTP 404)"),
        (".asm.wasm", lambda body: body[:9999], "was damaged"),
        ("stdlib", lambda body: body[:9999], "was damaged"),
        ("pyodide-lock", lambda body: b"<html>", "was damaged"),
        ("pyodide.asm.js", lambda body: body[:9999], "was damaged"),
        ("/worker.", lambda body: b"<html>", "was damaged"),
        ("/kernel.", lambda body: b"<html>", "was damaged"),
        ("/files/", lambda body: b"<html>", "was damaged"),
    ],
)
def test_a_bad_download_says_so_and_can_be_retried(open_page, server, file, damage, message):
    server.tamper = lambda path, body: damage(body) if file in path else body
    page = open_page(server.url + ("state/" if file == "numpy" else "tables/"))
    block = run(page, 0, "print(3)")
    expect(status(block)).to_contain_text(f"The download {message}.")
    assert len(status(block).text_content()) < 70
    server.tamper = lambda path, body: body
    expect(own(run(page, 0))).to_have_text("3")
    page.errors.clear()  # the browser rightly logs the failure


def test_a_stalled_or_cut_download_says_so_and_keeps_what_arrived(open_page, server):
    release = threading.Event()
    server.tamper = lambda path, body: body if "numpy" not in path or release.wait(300) else None
    page = open_page("about:blank")
    page.clock.install()
    page.goto(server.url + "state/")
    block = start(page, 0, "print(3)")
    kept = "async () => (await (await caches.open('fitbook:/')).keys()).length"
    wait_until(lambda: page.evaluate(kept) == len(PYODIDE["core"]) + 2)
    page.clock.fast_forward(31_000)
    expect(status(block)).to_contain_text("The download has stalled")
    expect(block.get_by_role("button", name="Run")).to_be_visible()

    page.context.set_offline(True)
    expect(status(run(page, 0))).to_contain_text("The download failed. Check your connection")
    page.context.set_offline(False)
    release.set()
    expect(own(run(page, 0))).to_have_text("3")
    assert len([path for path in runtime_requests(server) if path.endswith(".wasm")]) == 1
    page.errors.clear()


def test_run_works_without_cache_storage(open_page, server):
    page = open_page(server.url + "tables/", "delete window.caches; delete Window.prototype.caches")
    assert page.evaluate("typeof caches") == "undefined"
    run(page, 0)
    page.context.set_offline(True)
    block = start(page, 1, "while True: pass")
    press(block, "Stop")
    expect(own(run(page, 1, "print(2)"))).to_have_text("2", timeout=SLOW)


@pytest.mark.parametrize(("fingers", "avoided"), [(5, "True"), (0, "False")], ids=["iPad", "Mac"])
def test_an_ipad_that_calls_itself_a_mac_avoids_webkits_fault(open_page, server, fingers, avoided):
    device = f"""Object.defineProperties(navigator, {{
        platform: {{ value: "MacIntel" }}, maxTouchPoints: {{ value: {fingers} }} }})"""
    page = open_page(server.url + "tables/", device)
    # Pyodide leaves this pointer null when it does without the WebAssembly feature at fault.
    code = "import pyodide_js\nprint(pyodide_js._module._PyEM_CountArgsPtr == 0)"
    expect(own(run(page, 0, code))).to_have_text(avoided)
