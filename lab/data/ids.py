"""Telling a column that only names the rows, from which no model should learn."""

import re

import numpy as np

from lab.ml.arrays import Array

LEAST_EVIDENCE = 10  # rows needed before a pattern in a column is more than chance
ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|uuid|key|index|idx|row|serial|no|nr)\.?$|^id[\W_]|^#$)|[a-z]I[Dd]$"
)


def looks_like_an_id(name: str, values: Array, distinct: int) -> bool:
    """`values` has no gaps, and holds `distinct` different ones."""
    all_differ, enough = distinct > 0.9 * len(values), len(values) >= LEAST_EVIDENCE
    named_as_id = all_differ and bool(ID_NAME.search(name))
    if values.dtype == object:
        return named_as_id or (enough and all_differ)
    counts_rows = enough and values[0] in (0, 1) and (np.diff(values) == 1).all()
    return bool(counts_rows or (named_as_id and (values % 1 == 0).all()))
