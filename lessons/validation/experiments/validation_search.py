"""A grid search over k and the scaling, one combination at a time."""

from itertools import product

import numpy as np

from lab import ml
from lab.experiments.controls import Number
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.experiments.problems import load_problem
from lab.figures.grids import Grid, Tile
from lab.ml.model_selection.cross_validation import score_each_fold

from .validation import FOLDS, NOT_YET

KS = (3, 7, 15, 31, 61, 121)
SCALERS = {
    "no scaling": "passthrough",
    "min-max": ml.MinMaxScaler(),
    "standardised": ml.StandardScaler(),
}
COMBINATIONS = list(product(SCALERS, KS))
SHADED_ACCURACIES, WEAKEST_SHADE = (0.65, 0.8), 0.25


@memo
def grid_search() -> list[float]:
    """Each combination's mean accuracy. Each round fits its own scaler."""
    data = load_problem("heart")
    steps = [("scaler", "passthrough"), ("knn", ml.KNeighborsClassifier())]
    scalers = SCALERS.values()
    grids = [{"scaler": [s], "knn__n_neighbors": KS} for s in scalers]
    search = ml.GridSearchCV(ml.Pipeline(steps), grids, cv=ml.KFold(FOLDS))
    search.fit(data.X_train, data.y_train)
    return list(search.cv_results_["mean_test_score"])


@experiment(tried=Number("combinations tried", 1, range(1, len(COMBINATIONS) + 1), playable=True))
def grid(tried: int) -> Result:
    accuracies = grid_search()[:tried]
    best = int(np.argmax(accuracies))
    strengths = np.interp(accuracies, SHADED_ACCURACIES, (WEAKEST_SHADE, 1))
    tiles = [Tile(f"{a:.1%}", fill=0, strength=s) for a, s in zip(accuracies, strengths)]
    tiles[best] = Tile(f"★{accuracies[best]:.1%}", fill=1)
    tiles += [NOT_YET] * (len(COMBINATIONS) - tried)
    figure = Grid(
        [tiles[start : start + len(KS)] for start in range(0, len(tiles), len(KS))],
        "cross-validated accuracy",
        list(SCALERS),
        [f"k={k}" for k in KS],
    )
    readings = {"folds": FOLDS, "fits": FOLDS * tried, "best": accuracies[best]}
    return Result({"grid": figure}, readings, [grid_search, score_each_fold])
