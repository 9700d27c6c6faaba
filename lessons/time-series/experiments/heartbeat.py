"""A real ECG: its noise, its beats, and beats that look alike."""

import numpy as np

from lab.data.bundled import load_table
from lab.experiments.controls import Number, Toggle, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.figures.axis import Axis
from lab.figures.marks import Label, Line, Points, Rule
from lab.figures.plot import Layer, Plot
from lab.ml.arrays import Array, Matrix, Vector
from lab.ml.signals import (
    beats_per_minute,
    cut_segments,
    find_peaks,
    most_similar,
    moving_average,
    peak_width,
    remove_drift,
)

RATE = 360  # samples a second
DRIFT_WIDTH = 181  # half a second: about one whole beat
JITTER_WIDTH = 5
BEAT_THRESHOLD = 0.6
BEFORE, AFTER = 65, 110  # samples kept on each side of a spike
# Stretches of the recording, in seconds, that each show one thing well.
CALM, JITTERY, DRIFTING, MIXED = (30.1, 34.6), (28.8, 29.95), (4.45, 9.9), (16.5, 28.3)
BEAT_TIMES = np.arange(-BEFORE, AFTER) / RATE
BEAT_AXIS = Axis("seconds", BEAT_TIMES[0], BEAT_TIMES[-1])


def recording() -> Vector:
    return load_table("ecg")["millivolts"]


def samples(stretch: tuple[float, float]) -> Array:
    return np.arange(round(stretch[0] * RATE), round(stretch[1] * RATE))


@memo
def cleaned() -> Vector:
    return remove_drift(moving_average(recording(), JITTER_WIDTH), DRIFT_WIDTH)


@memo
def beats_in(stretch: tuple[float, float]) -> tuple[Array, Matrix]:
    """Where the spikes are, and a segment round each."""
    at = samples(stretch)
    peaks = at[find_peaks(cleaned()[at], BEAT_THRESHOLD)]
    return peaks, cut_segments(cleaned(), peaks, BEFORE, AFTER)


@experiment()
def waves() -> Result:
    peaks, segments = beats_in(CALM)
    beat = segments.mean(axis=0)
    spans = {"P": (0, BEFORE - 25), "QRS": (0, len(beat)), "T": (BEFORE + 40, len(beat))}
    tops = {name: start + beat[start:end].argmax() for name, (start, end) in spans.items()}
    layers: list[Layer] = [Line(BEAT_TIMES, beat, tone=0)]
    layers += [Label(BEAT_TIMES[top], beat[top] + 0.3, name) for name, top in tops.items()]
    at = samples(CALM)[: 2 * RATE]
    figures = {
        "strip": Plot(
            Axis("seconds"),
            Axis("millivolts"),
            [Line(at / RATE, recording()[at], tone=0, thin=True)],
        ),
        "beat": Plot(BEAT_AXIS, Axis("millivolts", -0.4, 1.7), layers, "average beat"),
    }
    return Result(figures, {"rate": RATE, "beats": len(peaks)}, [cut_segments])


@experiment(width=Number("samples in the window", 1, (1, 3, 5, 9, 15, 31, 61)))
def jitter(width: int) -> Result:
    at = samples(JITTERY)
    smooth = moving_average(recording(), width)[at]
    plot = Plot(
        Axis("seconds"), Axis("millivolts", -1, 1.6), [Line(at / RATE, smooth, tone=0, thin=True)]
    )
    readings = {"jitter": np.median(np.abs(np.diff(smooth))), "spike": smooth.max()}
    return Result({"signal": plot}, readings, [moving_average])


@experiment(
    threshold=Number("threshold", 0.2, steps(0, 1.5, 0.1), ".1f", "mV", axis="millivolts"),
    level=Toggle("remove drift", False),
    search=Toggle("find beats", True),
)
def find(threshold: float, level: bool, search: bool) -> Result:
    at, smooth = samples(DRIFTING), moving_average(recording(), JITTER_WIDTH)
    signal = cleaned()[at] if level else smooth[at]
    peaks, true = at[find_peaks(signal, threshold)], beats_in(DRIFTING)[0]
    axes = Axis("seconds", *DRIFTING), Axis("millivolts", -1.2, 2.4)
    if search:
        marks = Points(peaks / RATE, np.full(len(peaks), 2.3), "beat found", 1, "▼")
        layers = [
            Rule("y", threshold, "threshold"),
            Line(at / RATE, signal, "ECG", 0, thin=True),
            marks,
        ]
        figures = {"signal": Plot(*axes, layers)}
    else:
        # Drawn over the ECG, the average would be lost among its dots.
        drift = Line(at / RATE, moving_average(recording(), DRIFT_WIDTH)[at], tone=1)
        title = "ECG − wide average" if level else "ECG"
        figures = {
            "signal": Plot(*axes, [Line(at / RATE, signal, tone=0, thin=True)], title),
            "drift": Plot(*axes, [drift], "wide average"),
        }
    hits = sum(bool(np.any(np.abs(peaks - spike) < RATE / 20)) for spike in true)
    readings = {
        "found": len(peaks),
        "missed": len(true) - hits,
        "false": len(peaks) - hits,
        "drift": np.ptp(moving_average(signal, DRIFT_WIDTH)[DRIFT_WIDTH:-DRIFT_WIDTH]),
        "pulse": beats_per_minute(true / RATE),
    }
    code = [remove_drift, moving_average]
    return Result(figures, readings, [find_peaks, *code] if search else code)


@experiment(beat=lambda _: Number("beat", 1, range(1, len(beats_in(MIXED)[0]) + 1)))
def search(beat: int) -> Result:
    peaks, segments = beats_in(MIXED)
    query = beat - 1
    order, distances = most_similar(segments, query)
    nearest, others = order[:3], order[3:]
    widths = np.array([peak_width(segment, BEFORE) for segment in segments]) * 1000 / RATE
    dips = segments[:, BEFORE:].min(axis=1)
    height = Axis("millivolts", -1.2, 2.4)
    marks = [
        Points(widths[others], dips[others], "other beats", "muted", "o"),
        Points(widths[nearest], dips[nearest], "3 matches", 0, "x"),
        Points(widths[[query]], dips[[query]], "query", 1, "★"),
    ]
    figures = {
        "query": Plot(BEAT_AXIS, height, [Line(BEAT_TIMES, segments[query], "", 1)], "query"),
        "matches": Plot(BEAT_AXIS, height, [Line(BEAT_TIMES, segments[nearest], "", 0)], "matches"),
        "features": Plot(Axis("spike width, ms"), Axis("lowest after, mV"), marks),
    }
    readings = {
        "beats": len(peaks),
        "matches": ", ".join(str(row + 1) for row in nearest),
        "distance": distances[0],
        "width": widths[query],
        "match_width": widths[nearest].mean(),
        "dip": dips[query],
        "samples": segments.shape[1],
    }
    return Result(figures, readings, [most_similar, peak_width, cut_segments])
