"""Deskewing: stand slanted handwriting upright.

Fit a straight line through the ink. Then slide each row of pixels
sideways, until that line is upright and in the middle of the image.
"""

import numpy as np

from lab.ml.arrays import Array, Matrix, Vector


def deskew(images: Array) -> Array:
    """Upright, centred copies of images (n, height, width).

    Each image is changed by its own pixels alone. Nothing is learned, so
    nothing can leak from one row of a dataset to another.
    """
    _, height, width = images.shape
    row, column, slant = ink_line(images)
    # Which row each new row is copied from, and where the line crosses it.
    down = row - (height - 1) / 2
    rows = np.arange(height) + down[:, None]  # (n, height)
    crossing = column[:, None] + slant[:, None] * (rows - row[:, None])
    level = slide(images.swapaxes(1, 2), down[:, None]).swapaxes(1, 2)
    return slide(level, crossing - (width - 1) / 2)


def ink_line(images: Array) -> tuple[Vector, Vector, Vector]:
    """The ink's mean row and column (n,), and its slant (n,).

    The slant is the least-squares slope: how many columns the ink moves
    to the right for each row down. A blank image has none.
    """
    _, height, width = images.shape
    total = images.sum(axis=(1, 2), keepdims=True, dtype=float)
    ink = images / np.where(total > 0, total, 1)  # shares that sum to 1
    by_row, by_column = ink.sum(axis=2), ink.sum(axis=1)
    row, column = by_row @ np.arange(height), by_column @ np.arange(width)
    down = np.arange(height) - row[:, None]
    across = np.arange(width) - column[:, None]
    covariance = (down[:, None] @ ink @ across[:, :, None]).ravel()
    variance = (by_row * down**2).sum(axis=1)
    return row, column, covariance / np.maximum(variance, 1e-6)


def slide(images: Array, by: Matrix) -> Array:
    """Move each row of pixels to the left, by (n, height) pixels.

    Part of a pixel blends two neighbours. Blank paper comes in behind.
    """
    count, height, width = images.shape
    whole = np.floor(by).astype(int)[:, :, None]
    part = by[:, :, None] - whole
    padded = np.pad(images, ((0, 0), (0, 0), (1, 1)))
    sources = np.clip(np.arange(width + 1) + whole + 1, 0, width + 1)
    starts = np.arange(count * height).reshape(count, height, 1)
    moved = padded.ravel()[starts * (width + 2) + sources]
    blend: Array = (1 - part) * moved[:, :, :-1] + part * moved[:, :, 1:]
    return blend
