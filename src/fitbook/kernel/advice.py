"""One plain line for each error that beginners meet most, and the heading that explains it."""

import re

# The first that matches wins. The course's page on errors has each of these anchors.
ADVICE = (
    (
        r"feature names",
        "feature-names",
        "Give predict a table with the same columns, by name and in order, as fit had.",
    ),
    (r"^NotFittedError", "notfittederror", "Call fit on this model before you use it."),
    (
        r"Expected 2D array|2-dimensional container",
        "valueerror-expected-a-2-dimensional-container",
        "The features must be a table, even with one column or one row. Use double brackets.",
    ),
    (
        r"could not convert string to float",
        "valueerror-could-not-convert-string-to-float",
        "A feature holds text. Leave it out, or turn it into numbers.",
    ),
    (
        r"inconsistent numbers of samples|does not match number of samples|not be broadcast",
        "different-lengths",
        "Two things that go together differ in length. Look for training rows beside test rows.",
    ),
    (
        r"features, but \w+ is expecting",
        "the-wrong-number-of-features",
        "New rows need the same features that the model was fitted on.",
    ),
    (
        r"contains NaN",
        "missing-values",
        "The table has empty cells. Drop those rows, or fill them.",
    ),
    (
        r"Unknown label type|continuous is not supported|mix of .*continuous",
        "a-number-as-a-class",
        "The target is a quantity, so use a regressor and a metric for regression.",
    ),
    (
        r"^NameError",
        "nameerror",
        "Check the spelling, and that the name is made before it is used.",
    ),
    (r"^KeyError", "keyerror", "Nothing has that name. Capital letters and spaces count."),
    (r"^IndexError", "indexerror", "That position is past the end. Python counts from 0."),
    (
        r"^AttributeError",
        "attributeerror",
        "Check the spelling after the dot. A name that ends in _ exists only after fit.",
    ),
    (r"^TypeError", "typeerror", "A call got too few values, too many, or the wrong kind."),
    (
        r"^(Syntax|Indentation|Tab)Error",
        "syntaxerror-and-indentationerror",
        "Check the brackets, quotes, colons and spaces of this line and of the one above.",
    ),
    (
        r"^ModuleNotFoundError",
        "modulenotfounderror",
        "The browser has NumPy, pandas, Matplotlib, SciPy and scikit-learn.",
    ),
    (
        r"^FileNotFoundError",
        "filenotfounderror",
        "In the browser, a chapter has only the tables that it uses.",
    ),
)


def advice_on(message: str) -> tuple[str, str] | None:
    """The anchor and the line, for the text of an error or a warning."""
    return next(((at, line) for sign, at, line in ADVICE if re.search(sign, message)), None)
