"""Smoothing a signal, finding its beats, and comparing them."""

import numpy as np

from lab.ml.arrays import Array, ArrayLike, Matrix, Vector


def find_peaks(signal: Vector, threshold: float) -> Array:
    """The highest position in each stretch that is above the threshold."""
    above = np.concatenate([[0], signal > threshold, [0]])
    stretches = np.flatnonzero(np.diff(above)).reshape(-1, 2)
    tops = [start + signal[start:end].argmax() for start, end in stretches]
    return np.array(tops, dtype=int)


def moving_average(signal: ArrayLike, width: int) -> Vector:
    """The mean of the `width` values centred on each one.

    It is NaN where the window would overhang an end. It reads later values
    too, so it must never be a feature of a forecast.
    """
    values = np.asarray(signal, dtype=float)
    if width % 2 == 0 or not 0 < width <= len(values):
        raise ValueError(f"width must be odd, from 1 to {len(values)}.")
    totals = np.convolve(values, np.ones(width), "valid")  # one per window
    means = totals / width
    return np.pad(means, width // 2, constant_values=np.nan)


def remove_drift(signal: Vector, width: int) -> Vector:
    """A wide average keeps only the slow changes. Take those away."""
    return signal - moving_average(signal, width)


def cut_segments(
    signal: Vector, peaks: Array, before: int, after: int
) -> Matrix:
    """A row (peaks, before + after) for each peak, lined up on its top."""
    if np.any(peaks < before) or np.any(peaks + after > len(signal)):
        raise ValueError("A segment would overhang an end of the signal.")
    return signal[peaks[:, None] + np.arange(-before, after)]


def peak_width(segment: Vector, top: int) -> int:
    """How many values in a row, round `top`, are over half its height."""
    low = np.flatnonzero(segment <= segment[top] / 2)
    left = low[low < top].max(initial=-1)
    right = low[low > top].min(initial=len(segment))
    return int(right - left - 1)


def beats_per_minute(seconds: ArrayLike) -> float:
    """The rate of beats at these times: 60 / the mean interval."""
    return float(60 / np.mean(np.diff(seconds)))


def most_similar(segments: Matrix, query: int) -> tuple[Array, Vector]:
    """The other rows, nearest to row `query` first, and their distances.

    Each row loses its own mean, so that shape counts and level does not.
    """
    shapes = segments - segments.mean(axis=1, keepdims=True)
    distances = np.sqrt(((shapes - shapes[query]) ** 2).sum(axis=1))
    order = np.argsort(distances, kind="stable")
    order = order[order != query]  # it would always match itself
    return order, distances[order]
