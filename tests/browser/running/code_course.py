"""A small course whose blocks change state in every way that is hard to undo."""

from support import block

CONFIG = """
site_name: Code
theme: {name: material, font: false, features: [navigation.instant, content.code.copy]}
plugins: [search, fitbook]
nav: [index.md, state.md, slides.md, tables.md]
"""
LINKS = "[Home](index.md), [State](state.md), [Slides](slides.md), [Tables](tables.md)\n\n"
STATE_SET_UP = """
    import io, os, random, tempfile
    import numpy as np
    from pathlib import Path

    def counter():
        count = 0
        def step():
            nonlocal count
            count += 1
            return count
        return step

    class Tally:
        seen = []

    step, numbers = counter(), (n * n for n in range(2, 9))
    whole = np.zeros(3)
    view, holder = whole[:1], {"whole": whole}
    random.seed(1)
    np.random.seed(1)
    rng = np.random.default_rng(1)
    Path("log.txt").write_text("a")
    Path("gone.txt").touch()
    reading, nameless = open("log.txt"), tempfile.TemporaryFile(buffering=0)
"""
STATE_CHANGE = """
    Tally.seen.append(step())
    view += 1
    np.marks = getattr(np, "marks", 0) + 1
    os.environ["MARKS"] = os.environ.get("MARKS", "") + "x"
    print(Tally.seen, next(numbers), holder["whole"] / 3, np.marks, os.environ["MARKS"])
    print(random.randrange(999), np.random.randint(999), rng.integers(999))
    print(reading.read(1), nameless.write(b"abc"), nameless.tell(), Path("log.txt").read_text())
    np.set_printoptions(precision=2)
    reading.close()
    nameless.close()
    with open("log.txt", "r+") as log:
        log.write("b")
    Path("gone.txt").unlink()
    Path("made").mkdir()
    os.chdir("made")
"""
SOLUTION = """
    doubled = 2 * (Tally.seen[-1] + 1)
    Path("../answer.txt").write_text(str(doubled));
"""
STATE = f"""# State

{LINKS}
{block(STATE_SET_UP)}
{block(STATE_CHANGE)}
/// exercise | secret
Double the next step.

{block("doubled = ...", 'check="doubled"')}
//// hint
Call it.
////

//// solution
{block(SOLUTION)}
////
///

{block("print(step(), sorted(os.listdir()), np.ones(1) / 3)")}
/// number | steps
What does the next step give?

Answer: 3<!--= len(Tally.seen) + 2 --> ± 0

It has been called twice.
///
"""
DRAWN = """
    k = 2
    import matplotlib.pyplot as plt
    print(f"square {k * k}")
    plt.plot([0, k])
    plt.ylim(0, 3)
    plt.show()
"""
LAYOUTS = ("above", "below", "tabbed-left", "tabbed-right")
SLIDERS = "".join(
    block(f"size = 2\nprint(size * 10, {name!r})", f'slider="size in range(1, 4)" source="{name}"')
    for name in LAYOUTS
)
SLIDES = "# Slides\n\n" + LINKS + SLIDERS + block("print('later', size)")
TABLES = f"""# Tables

{LINKS}
{block("from pathlib import Path" + chr(10) + "print(Path('data/pairs.csv').read_text())")}
{block("from snippets.helper import twice" + chr(10) + "print(twice(4))")}
/// choose-one | rows
How many rows?

- [x] One
    > Yes.
- [ ] Two
    > The first line is a heading.
///

/// number | triple
{block("a = 2", 'hide vary="a in range(2, 6)"')}
What is three times **2**<!--= a -->?

Answer: 6<!--= 3 * a --> ± 0

Add it up three times.
///

/// worked
| Row | Double |
|---|--:|
| 1 | 2 |
| 2 | 4 |
///
"""
HOME = f"""# Home

{LINKS}
{block(DRAWN, 'slider="k in [1, 2, 3]" alt="A line"')}
{block("from pathlib import Path" + chr(10) + "print(Path('data/other.csv').read_text())")}
"""


def write_course(sandbox):
    sandbox.write("mkdocs.yml", CONFIG)
    sandbox.write("data/pairs.csv", "a,b\n1,2\n")
    sandbox.write("data/other.csv", "c\n3\n")
    sandbox.write("snippets/helper.py", "def twice(n):\n    return 2 * n\n")
    for name, text in {"state": STATE, "slides": SLIDES, "tables": TABLES}.items():
        sandbox.write(f"docs/{name}.md", text)
    sandbox.update(HOME)
