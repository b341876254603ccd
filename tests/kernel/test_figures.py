import base64

from support import block


def svg_of(sandbox, code):
    (verdict,) = sandbox.verdicts(block(code, 'alt="A figure"'))
    assert verdict.problems == ()
    (outcome,) = verdict.outcomes.values()
    return base64.b64decode(outcome.figures[0].base64).decode()


def test_a_tree_has_the_class_colours_of_other_figures(sandbox):
    code = """
        from sklearn.tree import DecisionTreeClassifier, plot_tree
        tree = DecisionTreeClassifier(random_state=0).fit([[0], [1]], [0, 1])
        plot_tree(tree, filled=True);
    """
    pale_blue, pale_orange = "fill: #8fb7d8", "fill: #ecb285"
    svg = svg_of(sandbox, code)
    assert (pale_blue in svg, pale_orange in svg) == (True, True)
