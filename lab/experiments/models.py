"""The one table of models: their names, their controls, and how each is built."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from lab import ml
from lab.experiments.controls import Choice, Control, Number, Settings, Toggle, Value
from lab.experiments.experiment import Group
from lab.experiments.problems import problem_at
from lab.ml.base import Estimator
from lab.ml.neighbors import METRICS

# From a model's settings to its steps: any transformers, then the model.
Builder = Callable[..., list[Estimator]]

NEIGHBOUR_COUNTS = (1, 3, 5, 7, 9, 11, 15, 21, 31, 41, 51, 75, 101, 151, 201, 301, 501, 1001)
PENALTIES = (0, 1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 1, 10, 100, 1000)


@dataclass(frozen=True)
class Model:
    title: str
    controls: Callable[[int], Mapping[str, Control]]  # given the number of training rows
    classifier: Builder | None = None
    regressor: Builder | None = None


def _knn_controls(rows: int) -> dict[str, Control]:
    return {
        "k": Number("k", min(5, rows), [k for k in NEIGHBOUR_COUNTS if k < rows] + [rows]),
        "metric": Choice("distance", "euclidean", METRICS),
        "weights": Choice("weights", "uniform", ("uniform", "distance")),
    }


def _polynomial(degree: int, alpha: float) -> list[Estimator]:
    # Powers of numbers between -1 and 1 stay small, which keeps the fit accurate.
    return [ml.MinMaxScaler((-1, 1)), ml.PolynomialFeatures(degree), ml.Ridge(alpha)]


MODELS = {
    "knn": Model(
        "k-nearest neighbours",
        _knn_controls,
        lambda k, **rest: [ml.KNeighborsClassifier(k, **rest)],
        lambda k, **rest: [ml.KNeighborsRegressor(k, **rest)],
    ),
    "linear": Model("linear regression", lambda _: {}, regressor=lambda: [ml.LinearRegression()]),
    "polynomial": Model(
        "polynomial regression",
        lambda _: {
            "degree": Number("degree", 2, range(15)),
            "alpha": Number("penalty", 0.0, PENALTIES),
        },
        regressor=_polynomial,
    ),
}


def models_for(classifies: bool) -> list[str]:
    return [name for name, m in MODELS.items() if (m.classifier if classifies else m.regressor)]


@dataclass(frozen=True)
class Recipe:
    """A model and its settings, not yet fitted. It can be the key of a memo."""

    name: str
    settings: tuple[tuple[str, Value], ...]
    scale: bool = False

    def __getitem__(self, setting: str) -> Value:
        return dict(self.settings)[setting]

    def but(self, **changes: Value) -> "Recipe":
        return Recipe(self.name, tuple((dict(self.settings) | changes).items()), self.scale)

    def build(self, classifies: bool) -> ml.Pipeline:
        model = MODELS[self.name]
        builder = model.classifier if classifies else model.regressor
        assert builder, f"{self.name} does not do this task"
        scaling = [ml.StandardScaler()] if self.scale else []
        return ml.make_pipeline(*scaling, *builder(**dict(self.settings)))


def recipe(name: str, scale: bool = False, **settings: Value) -> Recipe:
    """A recipe with the default for each setting that is not given."""
    controls = MODELS[name].controls(NEIGHBOUR_COUNTS[-1])
    chosen = {key: settings.get(key, control.default) for key, control in controls.items()}
    return Recipe(name, tuple(chosen.items()), scale)


def _controls(settings: Settings) -> Iterator[tuple[str, Control]]:
    problem = problem_at(settings)
    yield "model", Choice("model", "knn", models_for(bool(problem.classes)))
    yield "scale", Toggle("scale features", False)
    yield from MODELS[settings["model"]].controls(len(problem.y_train)).items()


MODEL = Group(_controls, lambda settings: recipe(settings["model"], **settings))
