"""Settings for the libraries that a page may import. None is imported for the sake of them."""

import logging
import os
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

# Matplotlib reads these when it is first imported, so a page that draws nothing never loads it.
PLOT_ENVIRONMENT = {
    "MATPLOTLIBRC": str(Path(__file__).with_name("matplotlibrc")),
    "MPLBACKEND": "module://fitbook.kernel.backend",
}

_waiting: dict[str, Callable[[Any], None]] = {}


def set_up_libraries() -> None:
    os.environ.update(PLOT_ENVIRONMENT)
    logging.getLogger("matplotlib.font_manager").addFilter(_is_not_first_start_notice)
    when_imported("pandas", _print_tables_as_in_jupyter)
    when_imported("matplotlib", _keep_the_backend)
    when_imported("sklearn.tree._export", _colour_trees)


def when_imported(name: str, adjust: Callable[[Any], None]) -> None:
    if name in sys.modules:
        adjust(sys.modules[name])
        return
    _waiting[name] = adjust
    if _Announcer not in sys.meta_path:
        sys.meta_path.insert(0, _Announcer)


class _Announcer:
    """Finds a module in the usual way, and adjusts it as soon as it has run."""

    @staticmethod
    def find_spec(name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in _waiting else None
        if spec and spec.loader:
            run = spec.loader.exec_module

            def run_and_adjust(module: Any) -> None:
                run(module)
                _waiting[name](module)

            spec.loader.exec_module = run_and_adjust  # type: ignore[method-assign]
        return spec


def _is_not_first_start_notice(record: logging.LogRecord) -> bool:
    return "building the font cache" not in record.getMessage()


def _print_tables_as_in_jupyter(pandas: Any) -> None:
    pandas.set_option("display.max_columns", 20)  # elsewhere it depends on the terminal's width


def _keep_the_backend(matplotlib: Any) -> None:
    """After `matplotlib.use("agg")`, figures would vanish without a word."""
    matplotlib.use = lambda *_, **__: None


def _colour_trees(export: Any) -> None:
    """Give `plot_tree` the class colours of every other figure, pale enough for black text."""

    def palette(count: int) -> list[list[int]]:
        import matplotlib as mpl

        colours = mpl.rcParams["axes.prop_cycle"].by_key()["color"]
        rgb = [mpl.colors.to_rgb(colours[index % len(colours)]) for index in range(count)]
        return [[round(255 * (0.5 + part / 2)) for part in colour] for colour in rgb]

    export._color_brew = palette
