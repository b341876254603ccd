"""Run a notebook in a real Jupyter kernel that has no Fitbook and no network."""

import os

import nbformat
from nbclient import NotebookClient

from fitbook.kernel.records import tidy

ISOLATE = """
import socket, sys
sys.modules["fitbook"] = None

def refuse(event, arguments):
    connects = event == "socket.connect" and arguments[0].family == socket.AF_INET
    if connects or event == "socket.getaddrinfo":
        raise RuntimeError("no network")

sys.addaudithook(refuse)

# Only the wrapping of a wide table differs from the site, so take that away.
def as_text(table, printer, cycle):
    options = sys.modules["pandas"].options.display
    most, columns = options.max_rows, options.max_columns
    rows = min(most, 10) if len(table) > most else None
    printer.text(table.to_string(max_rows=rows, max_cols=columns, show_dimensions="truncate"))

formatter = get_ipython().display_formatter.formatters["text/plain"]
formatter.for_type_by_name("pandas", "DataFrame", as_text);
"""


def run_notebook(path):
    """The code cells, with their outputs. An error in any cell raises."""
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(ISOLATE))
    client = NotebookClient(
        notebook,
        timeout=300,
        shutdown_kernel="immediate",
        resources={"metadata": {"path": path.parent}},
    )
    client.execute(env=os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"})
    return [cell for cell in notebook.cells[1:] if cell.cell_type == "code"]


def printed_by(cell):
    parts = []
    for output in cell.outputs:
        if output.output_type == "stream":
            parts.append(output.text)
        elif output.output_type == "execute_result":
            parts.append(output.data["text/plain"] + "\n")
    return tidy("".join(parts))
