"""Read one Markdown file into a Chapter."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from fitbook.chapter.blocks import fence_span, read_blocks
from fitbook.chapter.code import hidden_dependencies, names_in, unseeded_generators
from fitbook.chapter.exercises import read_exercise
from fitbook.chapter.fences import find_fences
from fitbook.chapter.front_matter import read_front_matter
from fitbook.chapter.includes import expand_includes
from fitbook.chapter.listings import mistaken_language, outputs_in_disguise, read_listings
from fitbook.chapter.model import Chapter
from fitbook.chapter.numbers import numbers_in_text
from fitbook.chapter.panels import FOLDS, NOTES, QUESTIONS, read_panels, read_question
from fitbook.chapter.portability import unsupported_code
from fitbook.chapter.prose import Prose, read_prose
from fitbook.chapter.source import (
    Line,
    Place,
    Problem,
    Source,
    SourceError,
    blank_out,
    read_lines,
)
from fitbook.chapter.unchecked import inputs_at, inputs_of, unchecked

NOTEBOOK_SUFFIX = ".ipynb"


def read_chapter(root: Path, path: str) -> Chapter:
    """Never raises on bad text: every mistake becomes one of the chapter's problems."""
    problems: list[Problem] = []
    try:
        if path.endswith(NOTEBOOK_SUFFIX):
            message = "a notebook here would be published unchecked; move it out of the docs"
            raise SourceError(Place(path, 1), f"{message}, and make a page with `fitbook import`")
        lines = expand_includes(root, read_lines(root, path), problems)
    except SourceError as error:
        return Chapter(path, Source([Line("", Place(path, 1))]), problems=(error.problem,))
    return _parse(path, tuple(lines), tuple(problems))


@lru_cache(maxsize=512)  # a server reads every page again whenever the data changes
def _parse(path: str, lines: tuple[Line, ...], include_problems: tuple[Problem, ...]) -> Chapter:
    source, problems = Source(lines), list(include_problems)
    front = read_front_matter(source, problems)
    fences = [f for f in find_fences(source.lines) if source.starts[f.first] >= front.end]
    blocks = read_blocks(source, fences, problems)
    listings = read_listings(source, fences)
    mistaken = {each: fault for each in listings if (fault := mistaken_language(each))}
    problems += [source.problem(each.span[0], fault) for each, fault in mistaken.items()]
    problems[:] = [replace(problem, is_cause=True) for problem in problems]
    code_is_sound = not problems
    givens = [listing.given for listing in listings if listing.given]
    not_prose = sorted([(0, front.end), *(fence_span(source, fence) for fence in fences), *givens])
    text = blank_out(source.text, not_prose)
    panels = read_panels(source, text, problems)
    text = blank_out(text, [panel.opening for panel in panels if panel.kind not in FOLDS])
    prose = read_prose(source, text, frozenset().union(*(names_in(b.code) for b in blocks)))

    questions, exercises = [], []
    for index, panel in enumerate(panels):
        inner = panels[index + 1 : bisect_left(panels, panel.closing, key=lambda p: p.opening)]
        try:
            if panel.kind in QUESTIONS:
                questions.append(read_question(source, text, panel, inner, blocks, prose.claims))
            elif panel.kind == "exercise":
                exercises.append(read_exercise(source, panel, inner, blocks))
        except SourceError as error:
            # A starter with a mistyped option has been reported, and would be again as missing.
            if code_is_sound or panel.kind in QUESTIONS:
                problems.append(error.problem)

    chapter = Chapter(
        path=path,
        source=source,
        body_start=front.end,
        settings=front.settings,
        blocks=tuple(blocks),
        claims=tuple(prose.claims),
        givens=(*prose.givens, *givens),
        formulas=tuple(prose.formulas),
        links=tuple(prose.links),
        panels=tuple(panels),
        questions=tuple(questions),
        exercises=tuple(exercises),
        diagrams=tuple(source.lines[f.first].place for f in fences if f.language == "mermaid"),
    )
    in_code = [replace(problem, is_cause=True) for problem in _code_problems(chapter)]
    problems += [*prose.problems, *_misplaced(chapter), *in_code]
    if chapter.settings.checked:
        shown = [listing for listing in listings if listing not in mistaken]
        labels = [label for listing in shown for label in listing.labels(source)]
        problems += _unchecked_numbers(chapter, prose, [*front.texts.items(), *labels])
        problems += outputs_in_disguise(source, shown, blocks)
    return replace(chapter, problems=tuple(problems), code_is_sound=code_is_sound and not in_code)


def _misplaced(chapter: Chapter) -> Iterator[Problem]:
    def outside(kinds: tuple[str, ...], offset: int) -> bool:
        return not any(panel.kind in kinds and panel.holds(offset) for panel in chapter.panels)

    keys = {option.key for question in chapter.questions for option in question.options}
    read = [question.panel for question in chapter.questions]
    for claim in chapter.claims:
        if claim.kind != "key" or claim in keys:
            continue
        # In a question that could not be read, the question's own problem says enough.
        if outside(QUESTIONS, claim.span[0]) or any(panel.holds(claim.span[0]) for panel in read):
            yield Problem(claim.place, "<!--key … --> belongs on an option's own line, once")
    for exercise in () if chapter.settings.browser else chapter.exercises:
        yield Problem(exercise.starter.place, "with `browser: false`, nobody could check an answer")
    for panel in chapter.panels:
        homes = ("exercise",) if panel.kind == "require" else ("exercise", "number")
        if panel.kind in NOTES and outside(homes, panel.opening[0]):
            message = f"a {panel.kind} belongs inside `/// {'` or `/// '.join(homes)}`"
            yield chapter.source.problem(panel.opening[0], message)
    for block in chapter.blocks:
        if block.vary and outside(QUESTIONS, block.span[0]):
            yield Problem(block.place, "vary= belongs on a block inside a question")
        if block.checks and outside(("exercise",), block.span[0]):
            yield Problem(block.place, "check= belongs on the starter of a `/// exercise`")


def _code_problems(chapter: Chapter) -> Iterator[Problem]:
    running = [block for block in chapter.blocks if not block.notest]
    isolated = {block.span[0] for exercise in chapter.exercises for block in exercise.blocks}
    isolated |= {block.span[0] for block in running if block.vary}
    yield from hidden_dependencies(running, isolated)
    for block in running:
        yield from unseeded_generators(block)
        yield from unsupported_code(block, runs_in_browser=chapter.settings.browser)


def _unchecked_numbers(
    chapter: Chapter, prose: Prose, labels: list[tuple[int, str]]
) -> Iterator[Problem]:
    covered = prose.exempt
    tolerances = {q.answer.tolerance_span[0] for q in chapter.questions if q.answer}
    loose = [n for n in prose.numbers if n.span[1] not in covered and n.span[0] not in tolerances]
    for block in chapter.blocks:
        title = dict(block.look.highlighting).get("title", "")
        labels.append((block.span[0], "; ".join([block.alt, title, *block.look.tabs])))
    numbers = [(number.span[0], number) for number in loose]
    numbers += [(at, n) for at, text in (*labels, *prose.labels) for n in numbers_in_text(text)]
    inputs = inputs_of(chapter)
    for offset, number in numbers:
        yield from unchecked(chapter.source, [(offset, number)], inputs_at(chapter, offset, inputs))
