"""Run a block once for each of its settings: a slider's frames, or a question's fresh numbers."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, nullcontext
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


def _read(session: Session, step: Step) -> tuple[str, _Settings | None, tuple[Fault, ...]]:
    assert step.settings is not None
    (name, values), first_line = step.settings, step.code.partition("\n")[0]
    with session.scratch(values, first_line):
        listing, settings = session.evaluate(f"{first_line}\n{name}, ({values})", _settings)
    return name, settings, tuple(replace(fault, line=0) for fault in listing.faults)


def _without_first_line(step: Step) -> Step:
    return replace(step, code="\n" + step.code.partition("\n")[2])  # the line numbers stay


def vary(session: Session, step: Step, copy: ExitStack) -> Outcome:
    """Work out the claims at each other setting. The written one stays, in `copy`."""
    name, settings, faults = _read(session, step)
    if settings is None or faults:
        return Outcome(faults=faults)
    body, variants = _without_first_line(step), {}
    for value in settings.values[: settings.written] + settings.values[settings.written + 1 :]:
        with session.scratch(body.code, *step.claims):
            session.names[name] = value
            outcomes = [session.run(body), *map(session.claim, step.claims)]
        if faults := next((outcome.faults for outcome in outcomes if outcome.faults), ()):
            faults = tuple(replace(f, message=f"{f.message} (at {name} = {value})") for f in faults)
            break
        variants[f"{name} = {value}"] = [
            [o.claimed.plain, o.claimed.text] for o in outcomes if o.claimed
        ]
    copy.enter_context(session.scratch(step.code, *step.claims))
    written = session.run(step)
    if written.shown:
        faults += (Fault("", "a block with vary= shows nothing; state its values as claims"),)
    return replace(written, variants=variants, faults=written.faults or faults)


def slide(session: Session, step: Step) -> Outcome:
    """The outcome at the written value, with a frame for every value."""
    name, settings, faults = _read(session, step)
    if settings is None or faults:
        return Outcome(faults=faults)
    body = _without_first_line(step)
    frames: list[Outcome] = []

    def frame_at(value: Any, *, for_real: bool) -> Outcome:
        with nullcontext() if for_real else session.scratch(body.code):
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
        raise ValueError(f"a slider or vary= takes from 2 to {MAX_FRAMES} values")
    for index, value in enumerate(values):
        if value == written or (isinstance(value, float) and abs(value - written) < 1e-9):
            values[index] = written
            return _Settings(values, index)
    raise ValueError(f"the block's own value, {written!r}, is not one of the listed values")


def _faults_by_frame(frames: Sequence[Outcome], name: str) -> Iterator[tuple[Fault, ...]]:
    for frame in frames:
        where = f"at {name} = {frame.setting}"
        if frame.faults:
            yield tuple(replace(f, message=f"{f.message} ({where})") for f in frame.faults)
        elif _limits(frame.figures) != _limits(frames[0].figures):
            yield (Fault("", f"the axes move {where}; fix them with xlim and ylim"),)


def _limits(figures: Sequence[Figure]) -> list[list[list[float]]]:
    return [figure.limits for figure in figures]
