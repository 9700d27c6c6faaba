"""Scoring a regression: a line's residuals on eight made-up deliveries."""

from dataclasses import replace

import numpy as np

from lab import ml
from lab.experiments.controls import Choice, Number, steps
from lab.experiments.experiment import Result, experiment
from lab.figures.axis import Axis
from lab.figures.canvas import Canvas
from lab.figures.legend import LegendEntry
from lab.figures.marks import Label, Line, Points, Rule, key_entry, segments
from lab.figures.plot import Layer, Plot, cells
from lab.figures.tables import Sheet, Span, Words
from lab.figures.theme import Theme
from lab.ml.arrays import Vector
from lab.text import number

SCORERS = {
    "MAE": ml.mean_absolute_error,
    "RMSE": ml.root_mean_squared_error,
    "MSE": ml.mean_squared_error,
    "R²": ml.r2_score,
}
# Chosen so that the starting line's residuals are whole minutes that add up to zero.
KM = np.arange(1.0, 9.0)
MINUTES = np.array([16.0, 11, 23, 20, 21, 34, 26, 37])
SLOPE = 3.0
LONGEST_DELAY = 32
MINUTES_SHOWN = (5, 50)
CLOSE_UP = (9, 46)  # leaves no room for a delay
MINUTE_TICKS = (10, 20, 30, 40, 50)
PER_MINUTE = {"minutes": 1.0, "seconds": 60.0, "hours": 1 / 60}


class ResidualLines(Line):
    """Residuals as solid vertical lines. A short dotted one would be hard to see."""

    def draw(self, canvas: Canvas, x: Axis, y: Axis) -> None:
        columns = cells(x.position(self.x)[:, 0], canvas.width)
        ends = np.sort(cells(np.clip(y.position(self.y), 0, 1), canvas.height))
        for column, (low, high) in zip(columns, ends):
            for row in range(low, high + 1):
                canvas.write(column, canvas.height - 1 - row, "│", self.tone, bold=True)

    def key(self, theme: Theme) -> list[LegendEntry]:
        return key_entry("│", self.label, self.tone, theme)


def _line(km: Vector, slope: float = SLOPE, shift: float = 0) -> Vector:
    """It turns about the mean delivery, so that at slope 0 it predicts the mean time."""
    minutes: Vector = MINUTES.mean() + slope * (km - KM.mean()) + shift
    return minutes


def _picture(
    true: Vector, predicted: Vector, unit: str, minutes: tuple[int, int], *under: Layer
) -> Plot:
    strokes = segments(np.column_stack([KM, true]), np.column_stack([KM, predicted]))
    residuals = ResidualLines(strokes.x, strokes.y, "residual", "ink")
    low, high = (limit * PER_MINUTE[unit] for limit in minutes)
    layers = [
        *under,
        Line(KM, predicted, "model", 1),
        residuals,
        Points(KM, true, "delivery", 0),
    ]
    time = Axis(unit, low, high, ticks=MINUTE_TICKS if unit == "minutes" else None)
    return Plot(Axis("km", 0.5, 8.5, whole=True), time, layers, "synthetic")


def _with_numbers(true: Vector, predicted: Vector, unit: str) -> Plot:
    """A closer view, with each residual written beside its point, away from the line."""
    numbers, clearance = [], 2 * PER_MINUTE[unit]
    for km, time, residual in zip(KM, true, true - predicted):
        if residual > 0:
            across, up = km - 0.4, time + max(clearance - residual, 0)
        else:
            across, up = km + 0.45, time - max(clearance + residual, 0)
        numbers.append(Label(across, up, f"{residual:+g}" if residual else "0"))
    rows = zip(KM, true, predicted, true - predicted)
    table = [[number(value) for value in row] for row in rows]
    told = Sheet(["km", "true", "predicted", "residual"], table, title="synthetic deliveries")
    picture = _picture(true, predicted, unit, CLOSE_UP)
    return replace(
        picture,
        x=replace(picture.x, low=0.3, high=8.7),
        layers=[*picture.layers, *numbers],
        spoken=told.describe(),
    )


@experiment(
    slope=Number("slope", SLOPE, steps(-3, 4, 0.5)),
    shift=Number("raise the line", 0, range(-4, 13), unit="min"),
    delay=Number("delay", 0, range(0, LONGEST_DELAY + 1, 4), unit="min"),
    unit=Choice("unit", "minutes", list(PER_MINUTE)),
    first_code=Choice("open the code on", "MAE", list(SCORERS)),
)
def deliveries(slope: float, shift: int, delay: int, unit: str, first_code: str) -> Result:
    """`delay` holds up the first delivery. The model is only scored, and never refitted."""
    true = np.where(KM[0] == KM, MINUTES + delay, MINUTES) * PER_MINUTE[unit]
    predicted = _line(KM, slope, shift) * PER_MINUTE[unit]
    mae = ml.mean_absolute_error(true, predicted)
    rmse = ml.root_mean_squared_error(true, predicted)
    readings = {
        "mean_miss": float(np.mean(true - predicted)),
        "mae": mae,
        "rmse": rmse,
        "mse": ml.mean_squared_error(true, predicted),
        "baseline_mse": ml.mean_squared_error(true, np.full(len(true), true.mean())),
        "r2": ml.r2_score(true, predicted),
    }
    mean_time = Rule("y", true.mean(), f"mean, {number(true.mean())}")
    figures = {
        "misses": _picture(true, predicted, unit, MINUTES_SHOWN),
        "numbered": _with_numbers(true, predicted, unit),
        "baseline": _picture(true, predicted, unit, CLOSE_UP, mean_time),
    }
    return Result(figures, readings, [SCORERS[first_code], *SCORERS.values()])


@experiment(stage=Number("stage", 0, range(4), playable=True))
def square_mean_root(stage: int) -> Result:
    """RMSE, worked one line at a time."""
    predicted = _line(KM)
    residuals = MINUTES - predicted
    mse = ml.mean_squared_error(MINUTES, predicted)
    rmse = ml.root_mean_squared_error(MINUTES, predicted)
    working = {
        "   residuals": "".join(f"{residual:4g}" for residual in residuals) + "   minutes",
        "1. square": "".join(f"{residual**2:4g}" for residual in residuals) + "   minutes²",
        "2. mean": f"   MSE = {np.sum(residuals**2):g} / {len(residuals)} = {mse:g} minutes²",
        "3. root": f"   RMSE = √{mse:g} = {number(rmse)} minutes",
    }
    lines: list[Span | list[Span]] = []
    for index, (name, sums) in enumerate(working.items()):
        shown: Span = (sums, "accent" if index == stage else "ink") if index <= stage else "   ?"
        lines += [[(name.ljust(11), "muted"), shown], ""]
    code = [ml.root_mean_squared_error, ml.mean_squared_error]
    return Result({"working": Words(lines[:-1], width=58)}, {"mse": mse, "rmse": rmse}, code)
