"""Seattle's daily high: its seasons, and forecasts of it. The last year is for validation."""

import numpy as np

from lab import ml
from lab.data.bundled import load_table
from lab.experiments.controls import Choice, Number, Toggle
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.marks import Line, Points
from lab.figures.plot import Plot
from lab.figures.tables import Sheet
from lab.figures.theme import Tone
from lab.ml.arrays import Matrix, Vector
from lab.ml.lags import lag_rows, persistence, season_features
from lab.ml.model_selection.train_test import row_order
from lab.ml.signals import moving_average

YEAR = 365
YEAR_LENGTH = 365.25
MOST_LAGS = 14
HOTTEST_DAY = 205  # late July
BAND = 2  # naive Bayes needs classes, so it predicts a band this many degrees wide
FIRST_SHOWN = 120  # only a few validation days are drawn, so that they can be told apart
YEARS = Axis("year", 0, 1461, ticks={0: "2012", 366: "2013", 731: "2014", 1096: "2015"})
HIGH = Axis("daily high, °C", -2, 36)
MODELS = {
    "line": ml.LinearRegression,
    "kNN": ml.KNeighborsRegressor,
    "naive Bayes": ml.GaussianNB,
}
MODEL_CHOICE = Choice("model", "line", ("mean", "persistence", *MODELS), {"line": "AR"})


@memo
def highs(city: str = "Seattle") -> Vector:
    weather = load_table("weather")
    return weather.take(weather["city"] == city)["temp_max_c"]


@experiment(width=Number("days in the window", 1, (1, 7, 31, 91, 181, 271, 365)))
def smoothed(width: int) -> Result:
    average = moving_average(highs(), width)
    known = average[~np.isnan(average)]
    days = np.arange(len(average))
    layers = [Line(days, highs(), "each day", 0, thin=True)]
    if width > 1:
        layers.append(Line(days, average, "moving average", 1))
    readings = {"swing": np.ptp(known), "rise": known[-1] - known[0]}
    years = np.split(average, [366, 731, 1096])
    spoken = "Seattle's daily high, averaged over the window. " + " ".join(
        f"In {year} it lies between {np.nanmin(part):.1f} and {np.nanmax(part):.1f} °C."
        for year, part in enumerate(years, 2012)
    )
    plot = Plot(YEARS, HIGH, layers, "Seattle", spoken=spoken)
    return Result({"series": plot}, readings, [moving_average])


@experiment(
    amplitude=Number("amplitude", 3, range(17), unit="°C"),
    period=Number("period", 305, range(245, 486, 20), unit="days"),
)
def wave(amplitude: int, period: int) -> Result:
    days = np.arange(len(highs()))
    curve = highs().mean() + amplitude * season_features(days - HOTTEST_DAY, period)[:, 1]
    layers = [
        Points(days[::7], highs()[::7], "one day a week", 0, "•"),
        Line(days, curve, "your wave", 1),
    ]
    readings = {"mae": ml.mean_absolute_error(highs(), curve)}
    return Result({"wave": Plot(YEARS, HIGH, layers)}, readings, [season_features])


@experiment(lags=Number("lags", 1, range(1, 6)))
def table(lags: int) -> Result:
    week = highs()[:8]
    X, y = lag_rows(week, lags)
    header = ["day", *(f"lag {lag}" for lag in range(lags, 0, -1)), "target"]
    rows = [
        [str(day), *(f"{value:.1f}" for value in [*past[::-1], label])]
        for day, (past, label) in enumerate(zip(X, y), lags + 1)
    ]
    sheet = Sheet(header, rows, title=f"The first {len(week)} days, °C")
    return Result({"rows": sheet}, {"rows": len(y)}, [lag_rows])


@memo
def features() -> dict[str, Matrix]:
    """Every forecast uses the same days, however few lags it reads."""
    return {
        "Seattle": lag_rows(highs(), MOST_LAGS)[0],
        "New York": lag_rows(highs("New York"), MOST_LAGS)[0],
        "season": season_features(np.arange(MOST_LAGS, len(highs())), YEAR_LENGTH),
    }


def last_year(model: str, X: Matrix) -> Vector:
    """Learn from the earlier years, then forecast each day of the last from its own past."""
    y = highs()[MOST_LAGS:-YEAR]
    if model == "mean":
        return np.full(YEAR, y.mean())
    if model == "persistence":
        return persistence(X[-YEAR:])
    if model == "naive Bayes":
        y = np.round(y / BAND) * BAND
    pipeline = ml.make_pipeline(ml.StandardScaler(), MODELS[model]())
    return pipeline.fit(X[:-YEAR], y).predict(X[-YEAR:])


def forecast_code(model: str, season: bool) -> list[object]:
    if model == "mean":
        return [ml.mean_absolute_error, persistence]
    if model == "persistence":
        return [persistence, lag_rows]
    code: list[object] = [MODELS[model], lag_rows]
    return [season_features, *code] if season else code


def mae_of(forecasts: Vector) -> float:
    return ml.mean_absolute_error(highs()[-YEAR:], forecasts)


@experiment(
    model=MODEL_CHOICE,
    lags=Number("lags", 1, (1, 2, 3, 5, 7, MOST_LAGS)),
    season=Toggle("season", False),
    new_york=Toggle("New York", False),
    span=Number("days drawn", 40, (14, 40)),
)
def tomorrow(model: str, lags: int, season: bool, new_york: bool, span: int) -> Result:
    columns = [features()["Seattle"][:, :lags]]
    if season:
        columns.append(features()["season"])
    if new_york:
        columns.append(features()["New York"][:, :lags])
    X, shown = np.hstack(columns), slice(FIRST_SHOWN, FIRST_SHOWN + span)
    forecasts, days = last_year(model, X), np.arange(1, YEAR + 1)[shown]
    layers = [
        Line(days, forecasts[shown], "forecast", 1),
        Points(days, highs()[-YEAR:][shown], "real high", 0),
    ]
    errors = {name: mae_of(last_year(name, X)) for name in ("mean", "persistence")}
    errors[model] = mae_of(forecasts)  # if the model is a baseline, this adds no bar
    tones: list[Tone] = ["validation" if name == model else "muted" for name in errors]
    names = [MODEL_CHOICE.spell(name) for name in errors]
    figures = {
        "days": Plot(Axis("day of 2015"), Axis(HIGH.label, 10, 32), layers),
        "errors": Bars("validation MAE, °C", names, list(errors.values()), tones, ".2f", 6.5),
    }
    readings = {f"{name}_mae": errors[name] for name in ("mean", "persistence")}
    readings["mae"] = errors[model]
    return Result(figures, readings, forecast_code(model, season))


@experiment(use=Choice("each group is", "alone", ("alone", "left out")))
def what_matters(use: str) -> Result:
    seattle = features()["Seattle"]
    groups = {
        "Seattle, lag 1": seattle[:, :1],
        "Seattle, lags 2-7": seattle[:, 1:7],
        "New York, lag 1": features()["New York"][:, :1],
        "season": features()["season"],
    }

    def error(names: list[str]) -> float:
        return mae_of(last_year("line", np.hstack([groups[name] for name in names])))

    errors = [
        error([name] if use == "alone" else [other for other in groups if other != name])
        for name in groups
    ]
    readings = dict(zip(("latest", "older", "new_york", "season"), errors))
    readings |= {"everything": error(list(groups)), "mean": mae_of(last_year("mean", seattle))}
    tones: list[Tone] = ["validation"] * len(groups)
    bars = Bars(
        "validation MAE, °C",
        [*(f"{'only' if use == 'alone' else 'without'} {name}" for name in groups), "all four"],
        [*errors, readings["everything"]],
        [*tones, "muted"],
        ".2f",
        5,
    )
    return Result({"errors": bars}, readings, [ml.LinearRegression])


@experiment(split=Choice("split", "shuffled", ("shuffled", "by time")))
def leak(split: str) -> Result:
    days = np.arange(len(highs()))[:, None]
    X_train, X_held, y_train, y_held = ml.train_test_split(
        days, highs(), test_size=YEAR, shuffle=split == "shuffled", random_state=0
    )
    forecasts = ml.KNeighborsRegressor(2).fit(X_train, y_train).predict(X_held)
    layers = [
        Points(days[::3, 0], highs()[::3], "real high", 0, small=True),
        Points(X_held[::6, 0], forecasts[::6], "forecast", 1, "x"),
    ]
    readings = {"mae": ml.mean_absolute_error(y_held, forecasts), "swing": np.ptp(forecasts)}
    code = [row_order, ml.KNeighborsRegressor]
    return Result({"days": Plot(YEARS, HIGH, layers)}, readings, code)
