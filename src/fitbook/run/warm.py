"""The fork server's last import: pay here, once, what every page would pay on first use."""

import gc
import sys

from fitbook.run import supervisor, worker  # noqa: F401

if "matplotlib.pyplot" in sys.modules:
    from matplotlib import pyplot

    from fitbook.kernel import figures

    pyplot.scatter([0, 1], [0, 1], label="fonts and caches")
    pyplot.legend()
    figures.encode(pyplot.gcf())
    pyplot.close()

gc.freeze()  # a fork then shares these objects instead of copying their pages
gc.enable()
