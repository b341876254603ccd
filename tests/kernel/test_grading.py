from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from fitbook.kernel.grading import collect, grade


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
        "f() could not be worked out. ZeroDivisionError: division by zero",
        "missing has no value yet.",
    ]
