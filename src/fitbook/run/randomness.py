"""Notice a draw from a generator that nobody seeded. Comparing outputs would miss most of them."""

import random
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np

from fitbook.kernel.libraries import when_imported


class RandomnessWatch:
    """Remembers the state of each unseeded generator. A draw is a change of that state."""

    def __init__(self) -> None:
        self._readers: dict[object, Callable[[], object]] = {}
        self._states: dict[object, object] = {}
        self._drawn = False
        self._watch_global(random, random.getstate)
        self._watch_global(np.random, _numpy_state)
        make_generator = np.random.default_rng

        def default_rng(seed: Any = None) -> np.random.Generator:
            generator = make_generator(seed)
            if seed is None and not _importing():
                self._watch(generator, lambda: generator.bit_generator.state)
            return generator

        np.random.default_rng = default_rng
        when_imported("joblib", self._watch_workers)

    def _watch_workers(self, joblib: Any) -> None:
        """Run the work of `n_jobs=` here, where it is seen, but as unseeded as a worker is."""
        run = joblib.Parallel.__call__

        def run_here(parallel: Any, tasks: Any) -> Any:
            if parallel.n_jobs in (None, 1):
                return run(parallel, tasks)
            tasks, parallel.n_jobs = list(tasks), 1
            self.look()
            restore = self.checkpoint()
            self._watch(random, random.getstate)
            self._watch(np.random, _numpy_state)
            try:
                return run(parallel, tasks)
            finally:
                self.look()
                restore()

        joblib.Parallel.__call__ = run_here

    def _watch(self, key: object, read: Callable[[], object]) -> None:
        self._readers[key], self._states[key] = read, read()

    def _watch_global(self, module: Any, read: Callable[[], object]) -> None:
        real_seed = module.seed

        def seed(*args: Any, **kwargs: Any) -> None:
            self.look()
            real_seed(*args, **kwargs)
            if next(iter((*args, *kwargs.values())), None) is None:
                self._watch(module, read)
            else:
                self._readers.pop(module, None)

        module.seed = seed
        self._watch(module, read)

    def look(self) -> None:
        for key, read in self._readers.items():
            state = read()
            self._drawn |= state != self._states[key]
            self._states[key] = state

    def drew(self) -> bool:
        """Whether there was an unseeded draw since the last call."""
        self.look()
        drawn, self._drawn = self._drawn, False
        return drawn

    def checkpoint(self) -> Callable[[], None]:
        """A way to forget what is seeded from here on, for code that runs in a copy."""
        readers = dict(self._readers)

        def restore() -> None:
            self._readers = readers
            self._states = {key: read() for key, read in readers.items()}

        return restore


def _importing() -> bool:
    """SciPy draws as it is imported, for the examples in its documentation."""
    frames = traceback.walk_stack(None)
    return any(frame.f_code.co_filename.startswith("<frozen importlib") for frame, _ in frames)


def _numpy_state() -> object:
    _, key, *position = np.random.get_state()
    return np.asarray(key).tobytes(), position
