"""Seattle's daily high again: its differences, its autocorrelation, and walk-forward folds."""

import numpy as np

from lab import ml
from lab.experiments.controls import Number, Toggle
from lab.experiments.experiment import Result, experiment
from lab.figures.axis import Axis
from lab.figures.marks import Line, Points
from lab.figures.plot import Layer, Plot
from lab.figures.tables import Sheet
from lab.ml.arrays import Array
from lab.ml.lags import autocorrelation, persistence
from lab.ml.signals import moving_average

from .forecasting import HIGH, MOST_LAGS, YEARS, features, highs

THREE_MONTHS = 91


@experiment(difference=Toggle("differencing", False))
def differenced(difference: bool) -> Result:
    series = np.diff(highs()) if difference else highs()
    days, average = np.arange(len(series)), moving_average(series, THREE_MONTHS)
    layers = [
        Points(days[::7], series[::7], "one day a week", 0, "•"),
        Line(days[::7], average[::7], "3-month mean", 1),
    ]
    axis = Axis("daily change, °C", -12, 12) if difference else HIGH
    readings = {"swing": np.nanmax(average) - np.nanmin(average)}
    return Result({"series": Plot(YEARS, axis, layers)}, readings, [moving_average])


@experiment(lag=Number("lag in days", 1, (1, 7, 30, 91, 182, 274, 365)))
def lagged(lag: int) -> Result:
    pairs = Points(highs()[:-lag:5], highs()[lag::5], "", 0, small=True)
    plot = Plot(Axis(f"high at lag {lag}, °C", -2, 36), HIGH, [pairs])
    readings = {
        "r": autocorrelation(highs(), lag),
        "of_pairs": np.corrcoef(highs()[:-lag], highs()[lag:])[0, 1],
    }
    return Result({"pairs": plot}, readings, [autocorrelation])


def fold_timeline(splits: list[tuple[Array, Array]]) -> Plot:
    """A row for each fold's training days and validation days, with the first fold at the top."""
    layers: list[Layer] = []
    sentences = []
    for fold, (train, held) in enumerate(splits, 1):
        before, after = train[::4], held[::4]  # still more than one for each column
        first, second = ("training", "validation") if fold == 1 else ("", "")  # one legend for all
        layers.append(Points(before, np.full(len(before), -fold), first, "train", "▒"))
        layers.append(Points(after, np.full(len(after), -fold), second, "validation", "█"))
        sentences.append(
            f"Fold {fold} trains on days {train[0]} to {train[-1]}, "
            f"and validates on days {held[0]} to {held[-1]}."
        )
    ticks = {-float(fold): str(fold) for fold in range(1, len(splits) + 1)}
    folds = Axis("fold", -len(splits) - 0.5, -0.5, ticks=ticks)
    return Plot(YEARS, folds, layers, spoken="\n".join(sentences))


@experiment(folds=Number("folds", 3, range(2, 6)))
def walk_forward(folds: int) -> Result:
    X = np.hstack([features()["Seattle"][:, :7], features()["season"]])
    y, days = highs()[MOST_LAGS:], np.arange(MOST_LAGS, len(highs())) + 1
    splits, rows, errors = list(ml.TimeSeriesSplit(folds).split(X)), [], []
    for fold, (train, held) in enumerate(splits, 1):
        forecasts = ml.LinearRegression().fit(X[train], y[train]).predict(X[held])
        pair = [ml.mean_absolute_error(y[held], f) for f in (forecasts, persistence(X[held]))]
        rows.append([str(fold), *(f"{error:.2f}" for error in pair)])
        errors.append(pair)
    readings = dict(zip(("mae", "persistence_mae"), np.mean(errors, axis=0)))
    sheet = Sheet(["fold", "AR", "persistence"], rows, title="validation MAE, °C")
    timeline = fold_timeline([(days[train], days[held]) for train, held in splits])
    return Result({"days": timeline, "folds": sheet}, readings, [ml.TimeSeriesSplit])
