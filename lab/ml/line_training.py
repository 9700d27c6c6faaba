"""Train a straight line by nudging it, again and again, to a lower loss."""

from collections.abc import Iterator

import numpy as np

from lab.ml.arrays import Vector


def line_steps(
    x: Vector, y: Vector, height: float, tilt: float, rate: float = 0.1
) -> Iterator[tuple[float, float]]:
    """Yield the line's (height, tilt) at the start and after each nudge.

    The line is height + tilt * x, and x must have a mean of 0. Each
    nudge goes downhill on the mean squared miss. It never stops by
    itself: take as many steps as you want.
    """
    while True:
        yield height, tilt
        misses = height + tilt * x - y
        # Too high on average? Come down.
        height -= rate * float(np.mean(misses))
        # Too high on the right and too low on the left? Tilt less.
        # Dividing by the spread of x lets one rate suit any units.
        tilt -= rate * float(np.mean(misses * x) / np.mean(x**2))
