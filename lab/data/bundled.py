"""Loading the bundled data."""

import csv
from functools import cache

import numpy as np

from lab.data.catalog import entry
from lab.data.table import Table
from lab.errors import BadInput
from lab.ml.arrays import Array


@cache
def load_table(name: str) -> Table:
    """A bundled CSV file. Its columns are shared, and so are read-only."""
    dataset = entry(name)
    if not dataset.file.endswith(".csv"):
        raise BadInput(f"{name} is not a table. Run `mlab datasets` to see the tables.")
    with dataset.path.open(encoding="utf-8") as file:
        header, *rows = csv.reader(file)
    return Table({title: _column(cells) for title, cells in zip(header, zip(*rows))})


def _column(cells: tuple[str, ...]) -> Array:
    try:
        column = np.array([cell or "nan" for cell in cells], dtype=float)
    except ValueError:
        column = np.array(cells, dtype=object)
    column.flags.writeable = False
    return column
