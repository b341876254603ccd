from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from fitbook.kernel.grading import closing, collect, grade, results_of, review, sketch


def complaints(got, wanted):
    return grade(collect({"a": got}, ["a"]), collect({"a": wanted}, ["a"]), 0.005)


@pytest.mark.parametrize(
    ("got", "wanted"),
    [
        (0.94, 0.9432),
        (np.array([0.9432]), 0.9432),
        (Fraction(1, 3), 0.3333),
        ((1, 2), np.array([1.0, 2.0])),
        (np.array([[1], [2]]), pd.Series([1, 2])),
        ([[1, 2], [3, 4]], pd.DataFrame({"a": [1, 3], "b": [2, 4]})),
        ({"b": 2, "a": 1}, {"a": 1, "b": 2}),
        (pd.Series({"b": 2, "a": 1}), {"a": 1, "b": 2}),
        ({"b": 2, "a": 1}, pd.Series({"a": 1, "b": 2})),
        ([2, 1], {1, 2}),
        (" happy", np.array(["Happy"])),
        (np.True_, True),
    ],
)
def test_any_right_form_passes(got, wanted):
    assert complaints(got, wanted) == []


@pytest.mark.parametrize(
    ("got", "wanted", "message"),
    [
        (0.95, 0.9432, "a: expected 0.9432, got 0.95."),
        (..., 1, "a has no value yet."),
        (None, 1, "a: expected 1, got None."),
        ("1", 1, "a: expected 1, got '1'."),
        (float("nan"), 1, "a: expected 1, got nan."),
        ([1, 5], [1, 2], "a: for value 2 of 2, expected 2, got 5."),
        ([1, 2, 3], [1, 2], "a: expected 2 values, got 3: [1, 2, 3]."),
        (object(), 1, "a: expected 1, got a value of type object."),
        ({"a": 1, "b": 5}, {"a": 1, "b": 2}, "a: at 'b', expected 2, got 5."),
        ({"a": 1}, {"b": 1}, "a: expected {'b': 1}, got {'a': 1}."),
    ],
)
def test_says_what_was_expected_and_what_came(got, wanted, message):
    assert complaints(got, wanted) == [message]


def test_a_check_that_fails_says_why():
    results = collect({"f": lambda: 1 / 0}, ["f()", "missing"])
    assert grade(results, {"f()": 1, "missing": 1}, 0) == [
        "f() stopped with ZeroDivisionError: division by zero",
        "missing has no value yet.",
    ]


TASK = {
    "starter": "table = ...\nsize = table.shape",
    "checks": ["table.shape", "size", "double(2)"],
    "requires": ["table.sum() > 0"],
    "closed": ["test_rows"],
    "tolerance": 0.005,
}
RIGHT = "table = np.ones(3)\nsize = 3\ndef double(n): return 2 * n\n"


def results(code):
    names, error = {"np": np, "test_rows": [1]}, ""
    try:
        with closing(names, TASK):
            exec(code, names)
    except Exception as caught:
        error = f"{type(caught).__name__}: {caught}"
    assert names["test_rows"] == [1]
    return results_of(code, error, names, TASK)


@pytest.mark.parametrize(
    ("code", "said"),
    [
        (RIGHT, []),
        (TASK["starter"], ["Line 1 is still to do: table = ..."]),
        (RIGHT + "table = ...", ["table has no value yet."]),
        (
            RIGHT + "size = {'a': [1, ...]}",
            ["size still holds ..., which marks what is left to do."],
        ),
        (RIGHT + "del table", ["table has no value yet."]),
        (RIGHT + "def double(n): return ...", ["double returns no value yet."]),
        (
            RIGHT + "def double(n): return m",
            ["double(2) stopped with NameError: name 'm' is not defined"],
        ),
        (RIGHT + "table = [1, 1, 1]", [0]),
        (RIGHT + "table = np.zeros(3)", [0]),
        (RIGHT + "double = 4", ["double is not yet the kind of value that the task asks for."]),
        (RIGHT + "size = 2", [1]),
        (RIGHT + "size = 1", ["size: expected 3, got 1."]),
        (RIGHT + "size = table.length", [2]),
        (RIGHT + "size = 1 / 0", ["The code stopped with an error."]),
        (
            RIGHT + "len(test_rows)",
            ["test_rows holds test rows, and they stay closed in this task. "],
        ),
    ],
)
def test_what_a_learner_is_told(code, said):
    mistakes = [results(RIGHT + "size = 2.001"), results(RIGHT + "size = table.lenght")]
    found = review(results(code), TASK, results(RIGHT), mistakes)
    assert [item if isinstance(item, int) else item.partition("Work")[0] for item in found] == said


def test_a_long_mistake_is_known_by_its_sketch_which_never_fails_a_right_answer():
    task = TASK | {"checks": ["values"], "requires": []}
    right, doubled = {"values": list(range(9999))}, {"values": list(range(0, 19998, 2))}
    slip = {"values": [0, -1, *range(2, 9999)]}
    mistakes = [sketch(doubled), sketch(slip)]
    assert len(repr(mistakes)) < 300
    assert [review(got, task, right, mistakes) for got in (right, doubled, slip)] == [[], [0], [1]]
