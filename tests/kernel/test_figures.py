import base64

import pytest
from support import block

from fitbook.kernel.display import result_html
from fitbook.kernel.figures import PIXELS_PER_INCH


def outcome_of(sandbox, code):
    (verdict,) = sandbox.verdicts(block(code, 'alt="A figure"'))
    assert verdict.problems == ()
    (outcome,) = verdict.outcomes.values()
    return outcome


def test_a_tree_has_the_class_colours_of_other_figures(sandbox):
    code = """
        from sklearn.tree import DecisionTreeClassifier, plot_tree
        tree = DecisionTreeClassifier(random_state=0).fit([[0], [1]], [0, 1])
        plot_tree(tree, filled=True);
    """
    pale_blue, pale_orange = "fill: #8fb7d8", "fill: #ecb285"
    svg = base64.b64decode(outcome_of(sandbox, code).figures[0].base64).decode()
    assert (pale_blue in svg, pale_orange in svg) == (True, True)


@pytest.mark.parametrize(
    "call",
    [
        "plt.plot([1, 2])",
        "plt.hist([1, 2, 2])",
        "plt.plot([1, 2]); plt.xlim(0, 3)",
        "plt.plot([1, 2]); plt.gca().set(xlabel='a')",
        "plt.boxplot([1, 2, 3])",
        "plt.subplots()",
        "fig, ax = plt.subplots()\nfig",
        "fig, ax = plt.subplots()\nfig.show()",
        "import matplotlib\nmatplotlib.use('agg')\nplt.plot([1, 2])",
        "import pandas as pd\npd.DataFrame({'a': [1, 2], 'b': [2, 3]}).hist()",
        "from sklearn.metrics import *\nConfusionMatrixDisplay.from_predictions([0, 1], [0, 1])",
        "from scipy.cluster.hierarchy import *\ndendrogram(linkage([[0], [1], [3]]))",
    ],
)
def test_a_plotting_call_shows_only_its_figure(sandbox, call):
    outcome = outcome_of(sandbox, f"import matplotlib.pyplot as plt\n{call}")
    assert (outcome.text, len(outcome.figures)) == ("", 1)


@pytest.mark.parametrize(
    ("call", "is_photo"),
    [
        ("plt.imshow(np.ones((4, 4, 3)))", True),
        ("plt.imshow(np.eye(8), cmap='gray')", True),
        ("plt.imshow(np.eye(8), cmap='gray'); plt.text(0, 0, 'Ada')", True),
        ("plt.imshow(np.eye(2)); plt.text(0, 0, '1'); plt.text(1, 1, '1')", False),
        ("plt.plot([1, 2])", False),
    ],
)
def test_a_photograph_is_marked_so_that_dark_mode_leaves_it(sandbox, call, is_photo):
    outcome = outcome_of(sandbox, f"import matplotlib.pyplot as plt, numpy as np\n{call}")
    assert ("fb-photo" in result_html(outcome, "", lambda _: "")) == is_photo


def test_a_wide_figure_loses_its_empty_margins(sandbox):
    code = "import matplotlib.pyplot as plt\nplt.figure(figsize=(12, 4)); plt.pie([1, 2])"
    (figure,) = outcome_of(sandbox, code).figures
    assert figure.width < 1.1 * figure.height


def test_a_figure_grows_only_if_its_rows_names_need_the_room(sandbox):
    code = "import matplotlib.pyplot as plt\nplt.barh([f'row {{n}}' for n in range({})], 1)"
    few, many = (outcome_of(sandbox, code.format(rows)).figures[0] for rows in (12, 30))
    assert few.height == round(3.3 * PIXELS_PER_INCH)
    assert many.height > 30 * 10 / 72 * PIXELS_PER_INCH


def test_what_the_code_puts_outside_its_own_layout_is_not_cut_off(sandbox):
    code = "import matplotlib.pyplot as plt\nplt.plot([1, 2]); plt.tight_layout()\n"
    inside, outside = (
        outcome_of(sandbox, code + f"plt.suptitle('Title', y={y})").figures[0] for y in (0.9, 1.2)
    )
    assert outside.height > 1.15 * inside.height
