"""Nothing about an option but its meaning says whether it is right."""

import re
from collections import Counter

import pytest
from support import CHAPTERS

PARTS = sorted({page.partition("/")[0] for page, c in CHAPTERS.items() if c.exercises})
QUESTIONS = [question for chapter in CHAPTERS.values() for question in chapter.questions]


def starting(words):
    return lambda options: [o for o in options if re.match(rf"(?:{words})\b", o.words)]


def holding(words):
    return lambda options: [o for o in options if re.search(rf"(?i)\b(?:{words})\b", o.words)]


def by_length(pick):
    def picked(options):
        length = pick(len(option.words) for option in options)
        return [option for option in options if len(option.words) == length]

    return picked


# What a learner who knows nothing might go by.
GUESSES = {
    "the first": lambda options: options[:1],
    "the second": lambda options: options[1:2],
    "the third": lambda options: options[2:3],
    "the last": lambda options: options[-1:],
    "the longest": by_length(max),
    "the shortest": by_length(min),
    "a denial": starting("Nothing|Neither|None|Nobody"),
    "a no": starting("No"),
    "a yes": starting("Yes"),
    "an absolute": holding("always|never|every|all|only|must|exactly|proves?|any"),
    "a hedge": holding("may|might|can|could|usually|often|probably|about|some|likely"),
    "a reason": holding("because|so"),
}


def hits_and_chance(questions, guess):
    hits = chance = tries = 0
    for question in questions:
        picked = guess(question.options)
        if 0 < len(picked) < len(question.options):
            tries += 1
            hits += sum(option.right for option in picked) / len(picked)
            chance += sum(option.right for option in question.options) / len(question.options)
    return hits, chance, tries


@pytest.mark.parametrize("kind", ["choose-one", "select-all"])
@pytest.mark.parametrize("name", GUESSES)
def test_no_guess_does_much_better_or_worse_than_chance(kind, name):
    hits, chance, _ = hits_and_chance([q for q in QUESTIONS if q.panel.kind == kind], GUESSES[name])
    assert abs(hits - chance) <= max(1.5, 0.25 * chance), (
        f"{hits:.1f} right, {chance:.1f} by chance"
    )


def test_a_select_all_may_have_any_number_of_right_options():
    marks = [[o.right for o in q.options] for q in QUESTIONS if q.panel.kind == "select-all"]
    counts = Counter(map(sum, marks))
    assert max(counts.values()) <= 0.45 * len(marks)
    assert min(counts[1], counts[2], counts[3], sum(map(all, marks))) >= 3


def test_every_part_has_questions_with_fresh_numbers(course_verdicts):
    varied = Counter(
        verdict.chapter.path.split("/")[1]
        for verdict in course_verdicts
        for variants in verdict.variants.values()
        if len(variants) >= 20
    )
    assert varied.total() >= 40
    assert min(varied[part] for part in PARTS) >= 4
