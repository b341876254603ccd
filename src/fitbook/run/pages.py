"""Get the outcomes of many chapters: from the cache where it holds, else in parallel."""

import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

from fitbook.chapter.code import imported_modules
from fitbook.chapter.model import Chapter, Part
from fitbook.kernel.records import Outcome
from fitbook.run.cache import INPUT_FOLDERS, Cache, digest, folder_digest, tooling_digest
from fitbook.run.plan import plan

Outcomes = dict[Part, Outcome]  # a part that was never reached has none
Progress = Callable[[str], None]

_QUIET_SECONDS = 2


def run_chapters(
    chapters: Sequence[Chapter], root: Path, cache: Cache, progress: Progress
) -> list[Outcomes]:
    inputs = _inputs_digest(root)
    keys = {chapter.path: _key(chapter, inputs) for chapter in chapters}
    results: dict[str, list[Outcome]] = {}
    for chapter in chapters:
        stored = cache.get(chapter.path, "run", keys[chapter.path]) if plan(chapter) else []
        if stored is not None:
            results[chapter.path] = [Outcome.from_json(outcome) for outcome in stored]

    if stale := [chapter for chapter in chapters if chapter.path not in results]:
        for path, outcomes in _run_in_parallel(stale, root, progress):
            results[path] = outcomes
            # If a data file was saved meanwhile, these may not be the results of this key.
            if not any(outcome.faults for outcome in outcomes) and _inputs_digest(root) == inputs:
                cache.put(path, "run", keys[path], [asdict(outcome) for outcome in outcomes])
    return [dict(zip(plan(c), results[c.path], strict=False)) for c in chapters]


def stale_chapters(chapters: Iterable[Chapter], root: Path, cache: Cache) -> list[Chapter]:
    inputs = _inputs_digest(root)
    return [c for c in chapters if plan(c) and not cache.has(c.path, "run", _key(c, inputs))]


def _inputs_digest(root: Path) -> str:
    return digest(
        tooling_digest("kernel", "run"), [folder_digest(root / name) for name in INPUT_FOLDERS]
    )


def _key(chapter: Chapter, inputs: str) -> str:
    return digest(inputs, list(plan(chapter).values()), chapter.settings.timeout)


def warm_up_for(chapters: Iterable[Chapter]) -> None:
    from fitbook.run.processes import warm_up

    blocks = (block for chapter in chapters for block in chapter.blocks if not block.notest)
    warm_up(module for block in blocks for module in imported_modules(block.code))


def _run_in_parallel(
    chapters: list[Chapter], root: Path, progress: Progress
) -> Iterator[tuple[str, list[Outcome]]]:
    # Imported here because a run with nothing to do should not pay for them.
    from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

    from fitbook.run.supervisor import run_steps

    warm_up_for(chapters)
    stop = threading.Event()
    pool = ThreadPoolExecutor(_cores())
    try:
        pending = {
            pool.submit(run_steps, list(plan(c).values()), root, c.settings.timeout, stop): c.path
            for c in sorted(chapters, key=_effort, reverse=True)
        }
        last_word = time.monotonic()
        while pending:
            for future in wait(pending, _QUIET_SECONDS, FIRST_COMPLETED).done:
                yield pending.pop(future), future.result()
            if pending and time.monotonic() - last_word >= _QUIET_SECONDS:
                running = ", ".join(path for future, path in pending.items() if future.running())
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
