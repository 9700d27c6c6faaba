"""Splitting a table, and preparing its columns from the training rows alone."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lab import ml
from lab.data.table import Table
from lab.experiments.memo import large_memo
from lab.experiments.problems import Problem
from lab.ml.arrays import Array
from lab.ml.base import Estimator
from lab.text import count
from lab.workbench.columns import columns_of, doubts
from lab.workbench.plan import TEST_SHARE, VALIDATION_SHARE, Setup, usable_rows

MOST_CATEGORIES = 30
MOST_WORDS = 500


@dataclass(frozen=True, eq=False)
class Split:
    """Row numbers in the source's table, and each row's answer: an amount, or a class's place."""

    train: Array
    validation: Array
    test: Array
    y: Array
    classes: list[str]


def split_options(setup: Setup) -> list[dict[str, Any]]:
    """How the test rows are cut off, and then the validation rows.

    The first cut ignores the seed. Otherwise a new seed would unseal rows without a count.
    """
    cuts = [(TEST_SHARE, 0), (VALIDATION_SHARE, setup.seed)]
    return [
        {"test_size": share} | ({"shuffle": False} if setup.time else {"random_state": seed})
        for share, seed in cuts
    ]


def is_stratified(setup: Setup) -> bool:
    return setup.classifies and not setup.time


def sample(setup: Setup) -> slice:
    """The training rows that are used: by time, the latest."""
    return slice(-setup.rows, None) if setup.time else slice(setup.rows)


@large_memo
def split(setup: Setup) -> Split:
    table = setup.source.table
    rows = usable_rows(setup.source, setup.target, setup.time)
    if setup.time:
        rows = rows[np.argsort(table[setup.time][rows], kind="stable")]
    y, classes = table[setup.target], []
    if setup.classifies:
        names, codes = np.unique(y[rows], return_inverse=True)
        classes = [name if isinstance(name, str) else f"{name:.15g}" for name in names]
        y = np.full(len(table), -1)
        y[rows] = codes
    held = []
    for options in split_options(setup):
        labels = y[rows] if is_stratified(setup) else None
        rows, part = ml.train_test_split(rows, stratify=labels, **options)
        held.append(part)
    return Split(rows[sample(setup)], held[1], held[0], y, classes)


def by_treatment(setup: Setup) -> tuple[list[str], list[str], list[str]]:
    """The chosen columns that are numbers, categories, and free text."""
    table, known = setup.source.table, columns_of(setup.source)
    numbers = [name for name in setup.columns if table.is_numeric(name)]
    texts = [name for name in setup.columns if known[name].kind == "text"]
    return numbers, [name for name in setup.columns if name not in numbers + texts], texts


def preparation(setup: Setup) -> list[Estimator]:
    numbers, categories, texts = by_treatment(setup)
    filling: Estimator = ml.SimpleImputer(strategy=setup.fill)
    if setup.scale:
        filling = ml.make_pipeline(filling, ml.StandardScaler())
    one_hot = ml.OneHotEncoder(handle_unknown="ignore", max_categories=MOST_CATEGORIES)
    parts: list[tuple[str, Any, Any]] = [
        ("numbers", filling, numbers),
        ("categories", one_hot, categories),
    ]
    parts += [("words", ml.CountVectorizer(max_features=MOST_WORDS), name) for name in texts]
    steps: list[Estimator] = [ml.ColumnTransformer([part for part in parts if part[2]])]
    return steps + ([ml.PCA(setup.components)] if setup.components else [])


def rows_of(setup: Setup, rows: Array) -> Table:
    return Table({name: setup.source.table[name][rows] for name in setup.columns})


def problem_of(setup: Setup, train: Array, judged: Array) -> Problem:
    """Prepared from `train` alone, with `judged` in the place of the validation rows."""
    parts, preparer = split(setup), ml.make_pipeline(*preparation(setup))
    X_train = preparer.fit_transform(rows_of(setup, train).records(setup.columns))
    X_judged = preparer.transform(rows_of(setup, judged).records(setup.columns))
    return Problem(
        X_train,
        parts.y[train],
        X_judged,
        parts.y[judged],
        setup.columns,
        setup.target,
        parts.classes,
    )


@large_memo
def main_problem(setup: Setup) -> Problem:
    return problem_of(setup, split(setup).train, split(setup).validation)


def assumptions(setup: Setup) -> list[str]:
    """All that was skipped, filled, grouped or doubted on the way to the model."""
    source, parts, known = setup.source, split(setup), columns_of(setup.source)
    numbers, categories, texts = by_treatment(setup)
    said = list(source.notes)
    if left_out := len(source.table) - len(usable_rows(source, setup.target, setup.time)):
        lacking = " or ".join(map(repr, filter(None, (setup.target, setup.time))))
        said.append(f"Left out {count(left_out, 'row')} with no value of {lacking}.")
    for name, doubt in doubts(source, setup.target, setup.classifies).items():
        if name != setup.time or name in setup.columns:
            said.append(
                f"{'Kept' if name in setup.columns else 'Left out'} {name!r}, which {doubt.reason}."
            )
    how = f"by time ({setup.time!r}), the latest last" if setup.time else "at random"
    uses = {"to train": parts.train, "to validate": parts.validation, "to test": parts.test}
    sizes = ", ".join(f"{len(rows):,} {use}" for use, rows in uses.items())
    said.append(f"Split the rows {how}: {sizes}.")
    if gaps := sum(known[name].gaps for name in numbers):
        said.append(f"Filled {count(gaps, 'missing number')} with the training rows' {setup.fill}.")
    if numbers and setup.scale:
        said.append("Scaled each column of numbers by the training rows' mean and spread.")
    if categories:
        gaps = sum(known[name].gaps for name in categories)
        said.append(
            f"One-hot coded {_listed(categories)}{'; a gap is its own category' * bool(gaps)}."
        )
    if crowded := [name for name in categories if known[name].distinct >= MOST_CATEGORIES]:
        said.append(
            f"In {_listed(crowded)}, all but the {MOST_CATEGORIES - 1} commonest share a column."
        )
    if texts:
        said.append(f"Counted up to {MOST_WORDS} of the commonest words in {_listed(texts)}.")
    return said


def _listed(names: list[str]) -> str:
    return ", ".join(map(repr, names[:6])) + (f" and {len(names) - 6} more" if names[6:] else "")
