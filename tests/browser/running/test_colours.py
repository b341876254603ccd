"""The editor's colours, held to those that Pygments gave the listing."""

from support import CHAPTERS, address

from ..cells import cell, edit

# Each listing that looks different once Edit is pressed, up to the first letter that does.
DIFFERENCES = """() => [...document.querySelectorAll(".fb-cell[data-role]")].flatMap((cell) => {
    const letters = (root) => {
        const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), found = [];
        while (texts.nextNode()) {
            const { color } = getComputedStyle(texts.currentNode.parentElement);
            for (const letter of texts.currentNode.data) found.push(letter + color);
        }
        return found.filter((letter) => /^\\S/.test(letter));
    };
    if (!cell.querySelector("textarea")) cell.querySelector(".fb-run + button").click();
    const listing = cell.querySelector(".highlight code");
    const [listed, painted] = [listing, cell.querySelector(".fb-paint")].map(letters);
    const at = listed.findIndex((letter, at) => letter !== painted[at]);
    return at < 0 ? [] : [listing.textContent.replace(/\\s/g, "").slice(0, at + 1).slice(-30)];
})"""


def test_every_block_of_the_course_keeps_its_colours_in_the_editor(open_page, course):
    page = open_page(course)
    differences = []
    for name in (name for name, chapter in CHAPTERS.items() if chapter.exercises):
        page.goto(course + address(name))
        page.locator(".fb-run").first.wait_for(state="attached")
        differences += page.evaluate(DIFFERENCES)
    assert differences == []


def test_unfinished_or_odd_code_is_painted_letter_for_letter(open_page, server):
    block = cell(open_page(server.url + "tables/"), 0)
    for code in ('f"{a', "'''open\n\\", 'f"{{a}} {b!r:>{c}} {d["e"]}', "<b>é😀\t1e", "'\\", ""):
        assert edit(block, code).locator(".fb-paint").text_content() == code
