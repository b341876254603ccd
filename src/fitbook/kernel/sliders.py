"""Run a slider's block once for each of its values."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from fitbook.kernel.records import Fault, Figure, Outcome, Step
from fitbook.kernel.session import Session

MAX_FRAMES = 60


@dataclass(frozen=True)
class _Settings:
    values: list[Any]
    written: int  # which of them the block's first line sets


def slide(session: Session, step: Step, name: str, values: str) -> Outcome:
    """The outcome at the written value, with a frame for every value."""
    first_line, _, rest = step.code.partition("\n")
    with session.scratch(values, first_line):
        listing, settings = session.evaluate(f"{first_line}\n{name}, ({values})", _settings)
    if settings is None or listing.faults:
        return Outcome(faults=tuple(replace(fault, line=0) for fault in listing.faults))

    body = replace(step, code=f"\n{rest}")  # the blank line keeps the line numbers
    frames: list[Outcome] = []

    def frame_at(value: Any, *, for_real: bool) -> Outcome:
        with nullcontext() if for_real else session.scratch(rest):
            session.names[name] = value
            outcome = session.run(body, like=frames[0].figures if frames else ())
        return replace(outcome, setting=f"{value:g}" if isinstance(value, float) else str(value))

    for index, value in enumerate(settings.values):
        if index != settings.written:
            frames.append(frame_at(value, for_real=False))
    # The written value goes last and for real, so later blocks see only that one.
    written = frame_at(settings.values[settings.written], for_real=True)
    faults = next(_faults_by_frame([*frames, written], name), ())
    frames.insert(settings.written, written)
    return replace(written, frames=tuple(frames), faults=faults)


def _settings(pair: tuple[Any, Any]) -> _Settings:
    written, listed = pair
    values = list(islice(listed, MAX_FRAMES + 1))
    if not 2 <= len(values) <= MAX_FRAMES:
        raise ValueError(f"a slider takes from 2 to {MAX_FRAMES} values")
    for index, value in enumerate(values):
        if value == written or (isinstance(value, float) and abs(value - written) < 1e-9):
            values[index] = written
            return _Settings(values, index)
    raise ValueError(f"the block's own value, {written!r}, is not one of the slider's values")


def _faults_by_frame(frames: Sequence[Outcome], name: str) -> Iterator[tuple[Fault, ...]]:
    for frame in frames:
        where = f"at {name} = {frame.setting}"
        if frame.faults:
            yield tuple(replace(f, message=f"{f.message} ({where})") for f in frame.faults)
        elif _limits(frame.figures) != _limits(frames[0].figures):
            yield (Fault("", f"the axes move {where}; fix them with xlim and ylim"),)


def _limits(figures: Sequence[Figure]) -> list[list[list[float]]]:
    return [figure.limits for figure in figures]
