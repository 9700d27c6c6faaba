"""Fit plus predict on the bundled tables, as a ratio of scikit-learn's time."""

import time
import warnings

import numpy as np
from sklearn.utils import all_estimators

from lab import ml
from lab.experiments.problems import load_problem
from tests.benchmarks.measure import report

CLASSES = ("iris", "wine", "breast_cancer", "digits", "body")
SEEDED = {"random_state": 0}
MODELS = {
    "KNeighborsClassifier": {},
    "Perceptron": SEEDED,
    "LogisticRegression": {},
    "GaussianNB": {},
    "MultinomialNB": {},
    "DecisionTreeClassifier": SEEDED,
    "RandomForestClassifier": SEEDED,
    "AdaBoostClassifier": SEEDED,
    "SVC": {},
    "MLPClassifier": SEEDED | {"max_iter": 50},
    "DummyClassifier": {},
    "KMeans": SEEDED | {"n_init": 10},
    "PCA": {"n_components": 2},
    "KNeighborsRegressor": {},
    "LinearRegression": {},
    "Ridge": {},
    "DecisionTreeRegressor": SEEDED,
    "RandomForestRegressor": SEEDED,
    "MLPRegressor": SEEDED | {"max_iter": 50},
    "DummyRegressor": {},
}


def seconds(kind, options, X, y, new):
    """The best of as many runs as fit in half a second, and at least two."""
    times = []
    while len(times) < 2 or (sum(times) < 0.5 and len(times) < 30):
        began = time.process_time()
        model = kind(**options).fit(X, y)
        (model.predict if hasattr(model, "predict") else model.transform)(new)
        times.append(time.process_time() - began)
    return min(times)


def geometric_mean(values):
    return float(np.exp(np.mean(np.log(values))))


def run():
    warnings.simplefilter("ignore")
    theirs, means, worst = dict(all_estimators()), [], 0
    for name, options in MODELS.items():
        ratios = []
        for table in (
            ["houses"] if name.endswith(("Regressor", "LinearRegression", "Ridge")) else CLASSES
        ):
            data = load_problem(table)
            scaler = (ml.MinMaxScaler if name == "MultinomialNB" else ml.StandardScaler)().fit(
                data.X_train
            )
            rows = scaler.transform(data.X_train), data.y_train, scaler.transform(data.X_validation)
            ratios.append(
                seconds(getattr(ml, name), options, *rows) / seconds(theirs[name], options, *rows)
            )
        means.append(geometric_mean(ratios))
        worst = max(worst, *ratios)
        report(f"{name} (worst table {max(ratios):.2f})", means[-1], "x", at_most=5)
    report("geometric mean over the models", geometric_mean(means), "x", at_most=1)
    report("worst model on its worst table", worst, "x", at_most=5)
