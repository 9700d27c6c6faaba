"""Real house sales: the gain from more features, and the limits of their coefficients."""

import numpy as np

from lab import ml
from lab.data.bundled import load_table
from lab.experiments.controls import Choice, Toggle
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.marks import Line, Points
from lab.figures.plot import Layer, Plot
from lab.ml.arrays import Array, Matrix, Vector

PRICE = "price_usd"
FEW = {
    "area": "living_area_sqft",
    "basement": "basement_sqft",
    "bedrooms": "bedrooms",
    "garage spaces": "garage_cars",
    "year built": "year_built",
}
AREA_UNITS = {"sq ft": 1, "1,000 sq ft": 1000}
MEASURES = ("coefficient", "per standard deviation", "R² lost without it")
DRAWN = 250
BEDROOMS = np.arange(1, 6)
AREAS, NEAR = (1000, 2000), 200  # in sq ft: two sizes of house, and how far from them one may be
FEWEST_SALES = 5  # for a mean price that is worth drawing


def columns_for(features: str) -> list[str]:
    everything = [name for name in load_table("houses").columns if name != PRICE]
    return {"area": [FEW["area"]], "five": list(FEW.values()), "all": everything}[features]


@memo
def split() -> tuple[Array, Array]:
    """The positions of the training set, and of the validation set."""
    train, validation = ml.train_test_split(np.arange(len(load_table("houses"))), random_state=0)
    return train, validation


def encoded(columns: list[str]) -> Matrix:
    """Every house as numbers. The one-hot encoder is fitted to the training set alone."""
    table, parts = load_table("houses"), []
    for name in columns:
        column = table[name][:, None]
        if not table.is_numeric(name):
            encoder = ml.OneHotEncoder(handle_unknown="ignore").fit(column[split()[0]])
            column = encoder.transform(column)
        parts.append(column)
    return np.hstack(parts)


def fit(X: Matrix) -> tuple[Vector, Vector, float]:
    """The coefficients, the predictions for the validation set, and their R²."""
    price, (train, validation) = load_table("houses")[PRICE], split()
    model = ml.LinearRegression().fit(X[train], price[train])
    predicted = model.predict(X[validation])
    return model.coef_, predicted, ml.r2_score(price[validation], predicted)


@memo
def fit_on(features: str) -> tuple[Vector, Vector, float]:
    return fit(encoded(columns_for(features)))


@experiment(features=Choice("features", "area", ("area", "five", "all")))
def prices(features: str) -> Result:
    _, predicted, r2 = fit_on(features)
    price, ends = load_table("houses")[PRICE][split()[1]], (0, 500)
    layers = [
        Line(ends, ends, "ŷ = y", 1, thin=True),  # a bold line would hide the best predictions
        Points(predicted[:DRAWN] / 1000, price[:DRAWN] / 1000, "a sale", small=True),
    ]
    plot = Plot(Axis("predicted, $1,000s", *ends), Axis("sold for, $1,000s", *ends), layers)
    readings = {"r2": r2, "columns": len(columns_for(features))}
    return Result({"fit": plot}, readings, [ml.LinearRegression])


@experiment(
    unit=Choice("area in", "sq ft", list(AREA_UNITS)),
    measure=Choice("importance", MEASURES[0], MEASURES),
)
def importance(unit: str, measure: str) -> Result:
    X = encoded(columns_for("five"))
    X[:, 0] /= AREA_UNITS[unit]
    values, _, r2 = fit(X)
    title, format_spec = "$ for one more unit", ",.0f"
    if measure == MEASURES[1]:
        values, title = values * X[split()[0]].std(axis=0), "$ for one more standard deviation"
    elif measure == MEASURES[2]:
        values = np.array([r2 - fit(np.delete(X, i, axis=1))[2] for i in range(len(FEW))])
        title, format_spec = "validation R² lost by refitting without it", ".3f"
    names, sizes = list(FEW), np.abs(values)
    readings = {
        "area": values[0],
        "garage": values[names.index("garage spaces")],
        "largest": names[sizes.argmax()],
        "r2": r2,
    }
    return Result(
        {"bars": Bars(title, names, values, format=format_spec)}, readings, [ml.LinearRegression]
    )


def bedroom_layers(name: str, tone: int, among: Array, predicted: Vector) -> list[Layer]:
    """The model's line for some of the training set, and their mean price by bedrooms."""
    table = load_table("houses")
    counts, price = table[FEW["bedrooms"]][among], table[PRICE][among] / 1000
    common = [count for count in BEDROOMS if np.sum(counts == count) >= FEWEST_SALES]
    means = [price[counts == count].mean() for count in common]
    return [Line(BEDROOMS, predicted / 1000, name, tone), Points(common, means, "mean price", tone)]


def bedroom_plot(model: ml.LinearRegression, X: Matrix) -> Plot:
    """One line if the model has only bedrooms. If it has area too, a line for each of AREAS."""
    train = split()[0]
    if X.shape[1] == 1:
        layers = bedroom_layers("any area", 0, train, model.predict(BEDROOMS[:, None]))
    else:
        layers = []
        for tone, area in enumerate(AREAS, 1):
            predicted = model.predict(np.column_stack([BEDROOMS, np.full(len(BEDROOMS), area)]))
            similar = train[np.abs(X[:, 1] - area) <= NEAR]
            layers += bedroom_layers(f"{area:,} sq ft", tone, similar, predicted)
    return Plot(Axis("bedrooms", 0.8, 5.2, whole=True), Axis("price, $1,000s", 0, 370), layers)


@experiment(
    with_area=Toggle("area in the model", False), show=Choice("show", "bars", ("bars", "lines"))
)
def bedrooms(with_area: bool, show: str) -> Result:
    names, train = ["bedrooms", "area"][: 1 + with_area], split()[0]
    X = encoded([FEW[name] for name in names])[train]
    model = ml.LinearRegression().fit(X, load_table("houses")[PRICE][train])
    labels = ["bedroom", "square foot"][: len(names)]
    bars = Bars("$ for one more", labels, model.coef_, format="+,.0f", limit=35_000)
    figure = bars if show == "bars" else bedroom_plot(model, X)
    return Result({show: figure}, {"bedroom": model.coef_[0]}, [ml.LinearRegression])
