"""Get the outcomes of many chapters: from the cache where it holds, else in parallel."""

import os
import threading
import time
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from fitbook.chapter.code import imported_modules
from fitbook.chapter.model import Chapter, Part
from fitbook.kernel.records import Outcome
from fitbook.run.cache import Cache, digest, tooling_digest
from fitbook.run.inputs import Inputs, Snapshot, inputs_in, take_snapshot
from fitbook.run.plan import plan

Outcomes = dict[Part, Outcome]  # a part that was never reached has none
Progress = Callable[[str], None]

_QUIET_SECONDS = 2


@dataclass(frozen=True)
class Run:
    outcomes: Outcomes
    inputs: Inputs  # as they were for this run


def run_chapters(
    chapters: Sequence[Chapter], root: Path, cache: Cache, progress: Progress
) -> list[Run]:
    inputs = inputs_in(root)
    results = _cached(chapters, inputs, cache)
    if len(results) < len(chapters):
        from fitbook.run.processes import scratch_folder

        warm_up_for(chapter for chapter in chapters if chapter not in results)
        with scratch_folder() as scratch:
            snapshot = take_snapshot(root, scratch / "inputs")
            if snapshot.inputs != inputs:  # a file was saved in this very moment
                inputs = snapshot.inputs
                results = _cached(chapters, inputs, cache)
            stale = [chapter for chapter in chapters if chapter not in results]
            with closing(_run_in_parallel(stale, snapshot, progress)) as finished:
                for chapter, outcomes in finished:
                    results[chapter] = outcomes
                    if not any(outcome.faults or outcome.read_elsewhere for outcome in outcomes):
                        stored = [asdict(outcome) for outcome in outcomes]
                        cache.put(chapter.path, "run", _key(chapter, inputs), stored)
    return [Run(dict(zip(plan(c), results[c], strict=False)), inputs) for c in chapters]


def stale_chapters(chapters: Iterable[Chapter], root: Path, cache: Cache) -> list[Chapter]:
    inputs = inputs_in(root)
    return [c for c in chapters if plan(c) and not cache.has(c.path, "run", _key(c, inputs))]


def _cached(
    chapters: Sequence[Chapter], inputs: Inputs, cache: Cache
) -> dict[Chapter, list[Outcome]]:
    stored: dict[Chapter, Any] = {
        c: cache.get(c.path, "run", _key(c, inputs)) if plan(c) else [] for c in chapters
    }
    return {c: list(map(Outcome.from_json, run)) for c, run in stored.items() if run is not None}


def _key(chapter: Chapter, inputs: Inputs) -> str:
    steps = list(plan(chapter).values())
    return digest(tooling_digest("kernel", "run"), inputs, steps, chapter.settings.timeout)


def warm_up_for(chapters: Iterable[Chapter]) -> None:
    from fitbook.run.processes import warm_up

    blocks = (block for chapter in chapters for block in chapter.blocks if not block.notest)
    warm_up(module for block in blocks for module in imported_modules(block.code))


def _run_in_parallel(
    chapters: list[Chapter], snapshot: Snapshot, progress: Progress
) -> Generator[tuple[Chapter, list[Outcome]]]:
    # Imported here because a run with nothing to do should not pay for them.
    from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

    from fitbook.run.supervisor import run_steps

    stop = threading.Event()
    pool = ThreadPoolExecutor(_cores())
    try:
        pending = {
            pool.submit(run_steps, list(plan(c).values()), snapshot, c.settings.timeout, stop): c
            for c in sorted(chapters, key=_effort, reverse=True)
        }
        last_word = time.monotonic()
        while pending:
            for future in wait(pending, _QUIET_SECONDS, FIRST_COMPLETED).done:
                yield pending.pop(future), future.result()
            if pending and time.monotonic() - last_word >= _QUIET_SECONDS:
                running = ", ".join(c.path for future, c in pending.items() if future.running())
                progress(
                    f"Ran {len(chapters) - len(pending)} of {len(chapters)} pages; now {running}"
                )
                last_word = time.monotonic()
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def _effort(chapter: Chapter) -> int:
    """A guess, so that slow pages start first. Drawing takes most of a page's time."""
    return sum(1 + bool(block.alt) * (30 if block.slider else 3) for block in chapter.blocks)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
