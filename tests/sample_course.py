"""A small course with one of each widget, so that these tests outlive a lesson's rewording."""

from support import block

CONFIG = """
site_name: Sample
theme: {name: material, font: false, features: [navigation.instant]}
plugins: [search, fitbook]
nav: [index.md, widgets.md, code.md, more.md]
"""
FRAME = """
    import matplotlib.pyplot as plt
    print(f"square {k * k}")
    plt.plot([0, k])
    plt.ylim(0, 3)
    plt.show()
"""
WIDGETS = f"""# Widgets

{block("share, big = 4 / 7, 1250")}
The share is 0.57<!--= share -->.

/// choose-one | one
Which?

- [ ] Apple
    > Not apple.
- [x] Bean
    > Yes, bean.
- [ ] Corn
    > Not corn.
///

/// select-all | many
Which ones?

- [x] Ant
    > Ant is.
- [ ] Bat
    > Bat is not.
- [x] Cat
    > Cat is.
///

/// number | share
What share?

Answer: 57.1%<!--= share --> ± 0.2

Four of seven.
///

/// number | big
How far?

Answer: 1250<!--= big --> ± 0 km

It is far.
///

{block("    k = 2" + FRAME, 'slider="k in [1, 2, 3]" alt="A line"')}
/// worked
| Row | Value |
|---|---|
| a | first |
| b | second |
///

[On](code.md)
"""
CODE = f"""# Code

{block("items = [1, 2]")}
{block("items.append(3)" + chr(10) + "print(sum(items))")}
/// exercise | mean
Find the mean.

{block("mean = ...", 'check="mean"')}
//// hint
Divide.
////

//// solution
{block("mean = sum(items) / len(items)")}
////
///

{block("int('ten')", 'raises="ValueError"')}
{block("print(len(items))")}
[More](more.md)
"""
MORE = f"""# More

{block("print('items' in dir())")}
{block("open('data/pairs.csv').close()")}
<script>document.body.dataset.greeted = "yes"</script>
"""


def write_sample(sandbox):
    sandbox.write("mkdocs.yml", CONFIG)
    sandbox.write("data/pairs.csv", "a,b\n1,2\n")
    sandbox.write("docs/widgets.md", WIDGETS)
    sandbox.write("docs/code.md", CODE)
    sandbox.write("docs/more.md", MORE)
    sandbox.update('# Home\n\n<div data-fb-progress="summary"></div>\n\n[Start](widgets.md)\n')
